// What a browser remembers, for each campaign apart. One that may store nothing still plays, until a reload.

/** It is empty on a page that was loaded before the campaign began. */
export const campaign = document.querySelector("meta[name=table]").content;

function shelf(kind) {
  const unsaved = new Map();
  const attempt = (work) => {
    try {
      return work(window[kind]);
    } catch {
      return null;
    }
  };
  return {
    get: (name) => unsaved.get(name) || attempt((store) => JSON.parse(store.getItem(`${campaign} ${name}`))),
    /** Null removes it. */
    set(name, value) {
      const isSaved = attempt((store) => {
        if (value === null) store.removeItem(`${campaign} ${name}`);
        else store.setItem(`${campaign} ${name}`, JSON.stringify(value));
        return true;
      });
      if (isSaved || value === null) unsaved.delete(name);
      else unsaved.set(name, value);
    },
    namesFrom(start) {
      const saved = (attempt(Object.keys) || []).filter((key) => key.startsWith(campaign));
      const names = new Set([...saved.map((key) => key.slice(campaign.length + 1)), ...unsaved.keys()]);
      return [...names].filter((name) => name.startsWith(start));
    },
  };
}

export const inBrowser = shelf("localStorage");
export const inTab = shelf("sessionStorage");
