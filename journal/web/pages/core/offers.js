// What the rules let this seat do now. The server works it out, and the pages only ask.

import { cast, table } from "./table.js";

export const isGm = () => table.seat.kind === "gm";

/** With `who`, for that character. */
export const may = (command, who) => command in table.now.may && (!who || table.now.may[command].includes(who));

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

/** Those whom the seat may make this move for, its own first. */
export const actors = (command) =>
  cast()
    .filter((each) => may(command, each.id))
    .sort((a, b) => isOwn(b) - isOwn(a));
