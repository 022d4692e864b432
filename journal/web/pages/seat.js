// What a playing page knows: its seat, the table, what is half typed, and the line that is on its way.

import { button, h } from "./dom.js";
import { call, newId, pause } from "./server.js";
import { inTab } from "./storage.js";

// A second tap within this time is the same tap, whatever button has come under it.
const DOUBLE_TAP = 450;

export const state = { seat: null, now: null, trouble: "", notice: null, sending: false, settling: false, draw() {} };
/** Everything chosen or typed and not yet sent. It outlasts a reload. */
export const draft = {};

const draftName = () => `draft ${state.seat.kind} ${state.seat.name}`;

export function sit(seat, draw) {
  Object.assign(state, { seat, draw });
  Object.assign(draft, inTab.get(draftName()));
}

export function change(changes) {
  Object.assign(draft, changes);
  inTab.set(draftName(), draft);
  state.draw();
}

export function tell(notice) {
  state.notice = notice;
  state.draw();
}

/** What the core says that this seat may do. */
export const offers = (command, about = {}) =>
  state.now.offers.filter(
    (offer) => offer.command === command && Object.entries(about).every(([name, value]) => offer[name] === value),
  );
export const may = (command, about) => offers(command, about).length > 0;
export const keepsSecrets = () => state.seat.kind === "gm";
export const characterCalled = (name) => state.now.table.characters.find((each) => each.name === name && !each.secret);

/** The characters that the seat may make this move for: its own first or, for the GM, the NPCs. */
export function actors(command, about) {
  const near = (name) => (keepsSecrets() ? characterCalled(name).npc : state.now.pcs.includes(name));
  return offers(command, about)
    .flatMap((offer) => offer.who ?? [])
    .sort((a, b) => near(b) - near(a));
}

/**
 * Play a line, trying until an answer comes. If it is taken, the drafts named in `used` are emptied,
 * unless they have been changed since, and `taken` gets the answer.
 */
export async function send(line, { used = [], taken } = {}) {
  if (state.sending) return;
  const id = draft.unanswered?.line === line ? draft.unanswered.id : newId();
  const sent = used.map((name) => [name, draft[name]]);
  Object.assign(state, { sending: true, settling: true, notice: null });
  change({ unanswered: { line, id, used, live: true } });
  pause(DOUBLE_TAP).then(() => {
    state.settling = false;
    state.draw();
  });
  const answer = await deliver({ line, id, exact: true });
  state.sending = false;
  if (!answer) return change({ unanswered: { line, id } });
  const { error, notices = [], warning } = answer;
  if (error) {
    const fix = error.fix && { line: error.fix, play: () => send(error.fix, { used, taken }) };
    state.notice = { text: error.message, refused: true, fix };
    // After a fault of the disk the move may be saved, so the same line must keep its id.
    return change({ unanswered: error.kind === "storage" ? { line, id } : null });
  }
  for (const [name, was] of sent) if (draft[name] === was) delete draft[name];
  const text = [...notices, warning].filter(Boolean).join(" ");
  state.notice = text ? { text } : null;
  taken?.(answer);
  change({ unanswered: null });
}

async function deliver(body) {
  let wanted = true;
  const stop = () => {
    wanted = false;
  };
  while (wanted) {
    const { status, data } = await call(state.seat.key, "line", body, { patience: 30_000 });
    if (status !== 0) return data;
    tell({ text: "Out of touch. This will be sent as soon as the table answers.", stop });
    await pause(1000);
  }
  state.notice = { text: "That may not have arrived. Look at the story before you change it." };
  return null;
}

/** After a reload, for a line whose answer never came. */
export function resume() {
  const { line, used, live } = draft.unanswered ?? {};
  if (live) send(line, { used });
}

/** A button that sends. Without `allowed` it stays in its place, so that nothing moves under a thumb. */
export function act(style, label, allowed, onclick, more = {}) {
  const idle = () => allowed && !state.sending && !state.settling;
  const look = allowed ? style : `${style}.off`;
  return button(look, label, () => idle() && onclick(), { "aria-disabled": !idle(), ...more });
}

/** A field that holds one of the drafts. */
export const field = (tag, name, label, more = {}) =>
  h(tag, {
    key: name,
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    dir: "auto",
    value: draft[name] ?? "",
    oninput: (event) => change({ [name]: event.target.value }),
    ...more,
  });

export function notice() {
  const { text, refused, fix, stop } = state.notice ?? {};
  const shown = text?.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", part) : part));
  return h(
    `div.notice${refused ? ".refused" : ""}`,
    { role: "alert", key: "notice" },
    text && [
      h("p", refused && h("b", "Not played. "), shown),
      stop ? button("", "Stop trying", stop) : button(".plain", "×", () => tell(null), { "aria-label": "Dismiss" }),
      fix && act(".primary.fix", ["Play ", h("code", fix.line)], true, fix.play),
    ],
  );
}
