// How one panel calls on another, without either importing the other.

/** "show" takes a tab's label, "roll" what a new roll starts with, and "result" a roll's id. */
export const signal = (name, detail) => dispatchEvent(new CustomEvent(`table-${name}`, { detail }));

/** Returns the way to stop listening. */
export function onSignal(name, listener) {
  const heard = (event) => listener(event.detail);
  addEventListener(`table-${name}`, heard);
  return () => removeEventListener(`table-${name}`, heard);
}
