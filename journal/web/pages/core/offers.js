// What the rules let this seat do now. The server works it out, and the pages only ask.

import { inTab } from "./storage.js";
import { cast, changed, entry, isNear, table } from "./table.js";

export const isGm = () => table.seat.kind === "gm";

/** With `who`, for that character. Nothing is worked out for an NPC who is not at hand, so the GM may try. */
export const may = (command, who) =>
  command in table.now.may && (!who || table.now.may[command].includes(who) || (table.now.runs_game && !isNear(who)));

/** Why the seat cannot make that move now, or "" if it can. */
export const whyNot = (command) =>
  may(command) ? "" : (table.now.off[command] ?? "There is nothing to use it on just now.");

/** The moves in a roll or with a card that the seat may try. One that the rules would refuse is `off`. */
export const plays = (command, about = {}) =>
  table.now.plays.filter(
    (play) => play.command === command && Object.entries(about).every(([name, value]) => play[name] === value),
  );

/** The seat's own characters or, for the GM, the NPCs. */
export const isOwn = (character) => (isGm() ? character.kind === "npc" : table.now.pcs.includes(character.id));

/** Those whom the seat may make this move for: its own first, and of those, whoever is in the scene. */
export function actors(command) {
  const rank = (each) => 2 * isOwn(each) + (table.now.in_scene.includes(each.id) && !each.out);
  return cast()
    .filter((each) => may(command, each.id))
    .sort((a, b) => rank(b) - rank(a));
}

const actingName = () => `acting ${table.seat.name}`;

/** Of a player's own PCs, the one whom they last chose. */
export const actingPc = () => entry(table.now.pcs.find((id) => id === inTab.get(actingName())) ?? table.now.pcs[0]);

export function actAs(id) {
  if (!table.now.pcs.includes(id) || actingPc().id === id) return;
  inTab.set(actingName(), id);
  queueMicrotask(changed);
}
