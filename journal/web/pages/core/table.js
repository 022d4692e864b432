// The seat, and the table as it now stands for that seat. Panels read it, and only the poll changes it.

import { call, pause } from "./server.js";

const LONGEST_POLL = 30000;
const HIDDEN_POLL = 4000;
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

// NPCs who were looked up. In a large cast, the server sends only the latest and those in the scene.
let fetched = [];
const entries = () => [...table.now.entries, ...fetched.filter((each) => !isNear(each.id))];

export const isNear = (id) => table.now.entries.some((each) => each.id === id);
export function keepAtHand(character) {
  fetched = [...fetched.filter((each) => each.id !== character.id), character];
}

export const isFate = () => table.now.rule_set.is_fate;
export const entry = (id) => entries().find((each) => each.id === id);
export const isCharacter = (each) => each.kind === "pc" || each.kind === "npc";
export const cast = () => entries().filter((each) => isCharacter(each) && !each.left);
/** The rules' skills, and any others that the table has seen on a sheet. */
export const knownSkills = () => [
  ...table.now.rule_set.skills,
  ...cast().flatMap((each) => (each.is_secret ? [] : Object.keys(each.skills || {}))),
];
export const pcs = () => cast().filter((each) => each.kind === "pc");
/** Those who have taken part in this scene, the latest first. */
export const npcsInScene = () =>
  table.now.in_scene
    .map(entry)
    .filter((each) => each && each.kind === "npc" && !each.left)
    .reverse();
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
    fetched = fetched.filter((each) => !isNear(each.id) && now.sight.scene === was.sight.scene);
  }
  Object.assign(table, { now, trouble });
  changed();
}

/** Keeps the table up to date until the key no longer opens its seat. `when` is given each change to show. */
export async function follow(when = (work) => work()) {
  let stop;
  let isAfresh = false;
  let known = null;
  let latest = null;
  const afresh = () => {
    isAfresh = true;
    stop.abort();
  };
  document.addEventListener("visibilitychange", afresh);
  addEventListener("online", afresh);
  addEventListener("offline", () => stop.abort());
  for (;;) {
    stop = new AbortController();
    // A browser has six connections to the server, so a tab that is out of sight only asks now and then.
    const route = known ? `now?${known}${document.hidden ? "&briefly" : ""}` : "now";
    const { status, data } = await call(table.seat.key, route, known ? { stop, patience: LONGEST_POLL } : { stop });
    if (status === 401) return;
    if (status !== 200) known = null;
    if (data.is_same) {
      await Promise.race([pause(HIDDEN_POLL), new Promise((resume) => (stop.signal.onabort = resume))]);
    } else if (status === 200) {
      known = `after=${data.seq}&room=${data.room}`;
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

/** An owner's public counters, and then those that secret moves have made or changed. */
export function countersOf({ counters = [], secret_counters = [], is_secret }) {
  const isPublic = (counter) => counters.some((each) => JSON.stringify(each) === JSON.stringify(counter));
  const secret = secret_counters.filter((each) => !isPublic(each));
  return [...counters.map((each) => ({ ...each, is_secret })), ...secret.map((each) => ({ ...each, is_secret: true }))];
}
