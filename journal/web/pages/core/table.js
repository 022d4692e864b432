// The seat, and the table as it now stands for that seat. Panels read it, and only the poll changes it.

import { call, pause } from "./server.js";

const LONGEST_POLL = 30000;
const listeners = new Set();

/** `rewrites` counts the changes that did more than add moves at the end, after which older moves may read otherwise. */
export const table = { seat: null, now: null, forms: null, trouble: "", rewrites: 0 };

/** Returns the way to stop listening. */
export function onChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function changed() {
  for (const listener of [...listeners]) listener();
}

export const entry = (id) => table.now.entries.find((each) => each.id === id);
export const isCharacter = (each) => each.kind === "pc" || each.kind === "npc";
export const cast = () => table.now.entries.filter((each) => isCharacter(each) && !each.left);
export const clocks = () => table.now.entries.filter((each) => each.kind === "clock" && !each.left);

/** The answer to one of the server's lookups, or an object with its `error`. */
export async function look(route, query = {}) {
  return (await call(table.seat.key, `${route}?${new URLSearchParams(query)}`, { patience: 60000 })).data;
}

function show(now, trouble) {
  const was = table.now;
  if (was && now.seq !== was.seq) {
    const added = now.story.filter((each) => each.move > was.head && !each.is_correction);
    if (added.length !== now.seq - was.seq) table.rewrites += 1;
  }
  Object.assign(table, { now, trouble });
  changed();
}

/** Keeps the table up to date until the key no longer opens its seat. `when` is given each change to show. */
export async function follow(when = (work) => work()) {
  let stop;
  let isAfresh = false;
  let seq = null;
  let latest = null;
  const afresh = () => {
    isAfresh = !document.hidden;
    if (isAfresh) stop.abort();
  };
  document.addEventListener("visibilitychange", afresh);
  addEventListener("online", afresh);
  addEventListener("offline", () => stop.abort());
  for (;;) {
    stop = new AbortController();
    const how = seq === null ? { stop } : { stop, patience: LONGEST_POLL };
    const { status, data } = await call(table.seat.key, seq === null ? "now" : `now?after=${seq}`, how);
    if (status === 401) return;
    seq = status === 200 ? data.seq : null;
    if (status === 200) {
      latest = data;
      when(() => show(data, ""));
    } else if (!isAfresh) {
      const why = status === 503 ? `Out of touch: ${data.error.message}` : "Out of touch. Trying again…";
      if (latest) when(() => show(latest, why));
      await pause(1000);
    }
    isAfresh = false;
  }
}
