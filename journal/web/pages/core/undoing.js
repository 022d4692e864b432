// When one of this page's latest moves is undone, the control that made it gets its draft back.

import { onAnswer } from "./outbox.js";
import { inTab } from "./storage.js";
import { onChange, table } from "./table.js";

const MOST = 3;
const listeners = new Set();
const shelfName = () => `played ${table.seat.name}`;
const played = () => inTab.get(shelfName()) ?? [];

/** The listener gets `{from, draft, move, isUndone}`, once when it is undone and again if it is redone. */
export const onUndoOrRedo = (listener) => listeners.add(listener);

function stands(move) {
  const numbers = table.now.story.map((each) => each.move);
  return numbers.includes(move) || move < Math.min(...numbers);
}

export function watchUndoing() {
  onAnswer(({ from, draft }, { move, seq }) => {
    if (draft && move) inTab.set(shelfName(), [...played(), { from, draft, move, seq, isUndone: false }].slice(-MOST));
  });
  onChange(() => {
    const every = played();
    const turned = every.filter((each) => table.now.seq >= each.seq && stands(each.move) === each.isUndone);
    if (turned.length === 0) return;
    for (const each of turned) each.isUndone = !each.isUndone;
    inTab.set(shelfName(), every);
    for (const each of turned) for (const listener of listeners) listener(each);
  });
}

/** What a box of words should hold after that. Whatever was typed there since is left alone. */
export function wordsAfter({ draft, isUndone }, typed = "") {
  if (isUndone) return typed || draft.words || "";
  return typed === draft.words ? "" : typed;
}
