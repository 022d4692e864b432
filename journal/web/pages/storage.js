// What a browser remembers, for each campaign apart. One that may store nothing still plays, until a reload.

const table = document.querySelector("meta[name=table]").content;

const shelf = (kind) => ({
  get(name) {
    try {
      return JSON.parse(window[kind].getItem(`${table} ${name}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      window[kind].setItem(`${table} ${name}`, JSON.stringify(value));
    } catch {}
  },
});

export const inBrowser = shelf("localStorage");
export const inTab = shelf("sessionStorage");
