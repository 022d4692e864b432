// The one passing message that a page shows.

const listeners = new Set();
let timer;

export const notices = { shown: null };

export function onNotice(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** `content` gives what to draw, or is null to clear it. One that `stays` waits to be dismissed. */
export function tell(content, { stays = false } = {}) {
  notices.shown = content;
  clearTimeout(timer);
  if (content && !stays) timer = setTimeout(tell, 7000, null);
  for (const listener of listeners) listener();
}
