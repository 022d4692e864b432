// Every move goes through here. It is stored before it is sent, and sent in order until the server answers.
// The server plays an id only once, so a lost answer, a reload or a second tab cannot repeat a move.

import { call, newId, pause } from "./server.js";
import { inBrowser } from "./storage.js";
import { changed, table } from "./table.js";

// Another tab's move is left to that tab for this long.
const COURTESY = 3000;
const thisPage = newId();
const listeners = new Set();
// By what sent it, the record that a move made. Its controls stay off until the page shows that record.
const awaited = new Map();
let isSending = false;

const shelfName = (id = "") => `outbox ${JSON.stringify(table.seat.name)} ${id}`;
const keep = (letter) => inBrowser.set(shelfName(letter.id), letter);

/** Oldest first. Each has the `move`, a `label`, and its `refusal` or any `trouble` in sending it. */
export const letters = () =>
  inBrowser
    .namesFrom(shelfName())
    .map(inBrowser.get)
    .filter(Boolean)
    .sort((a, b) => a.at - b.at);

const waiting = () => letters().filter((letter) => !letter.refusal);

export const isWaiting = () => waiting().length > 0;

export const isBusy = (from) => awaited.get(from) > table.now.seq || waiting().some((letter) => letter.from === from);

/** The listener gets each letter that is answered, and its answer. Returns the way to stop listening. */
export function onAnswer(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function drop({ id }) {
  inBrowser.set(shelfName(id), null);
  changed();
}

/**
 * `from` names the control that sent it, and `isQuiet` says that its result is in plain sight there.
 * `draft` is given back to that control if the move is undone.
 */
export function send(move, { label, from = "", isQuiet = false, draft = null }) {
  const { seq, sight } = table.now;
  const id = newId();
  const at = Math.max(Date.now(), ...letters().map((letter) => letter.at + 1));
  keep({
    id,
    at,
    label,
    from,
    isQuiet,
    draft,
    move: { ...move, id, page: thisPage, saw: { seq, sight, ...move.saw } },
  });
  changed();
  sendAll();
  return id;
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  for (let [next] = waiting(); next; [next] = waiting()) {
    if (next.move.page !== thisPage && Math.abs(Date.now() - next.at) < COURTESY) await pause(200);
    else if (!(await deliver(next))) break;
  }
  isSending = false;
}

/** False if the seat is gone. Its letters stay, in case it is given back. */
async function deliver(letter) {
  const { status, data } = await call(table.seat.key, "move", { body: { ...letter.move, run: table.now.run } });
  const isStillWanted = inBrowser.get(shelfName(letter.id)) !== null;
  if (status === 401) return false;
  // After a fault of the disk the move may be saved, so that is no refusal.
  if (![200, 400, 413].includes(status) || data.error?.kind === "storage") {
    if (isStillWanted) keep({ ...letter, trouble: status === 0 ? "Out of touch." : data.error.message });
    changed();
    await pause(1000);
    return true;
  }
  if (!data.error) awaited.set(letter.from, data.seq);
  if (data.error && isStillWanted) keep({ ...letter, refusal: data.error });
  else inBrowser.set(shelfName(letter.id), null);
  for (const listener of [...listeners]) listener(letter, data);
  changed();
  return true;
}

export function open() {
  addEventListener("storage", () => {
    changed();
    sendAll();
  });
  sendAll();
}

/** A view's answer, as blocks. It changes nothing, so it need not wait its turn. */
export async function read(command, values = {}, more = {}) {
  return (await call(table.seat.key, "move", { body: { command, values, ...more }, patience: 120_000 })).data;
}
