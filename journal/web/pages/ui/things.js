// The things on the table, as every page draws them.

import { h } from "../core/dom.js";
import { table } from "../core/table.js";

const FACES = { "+": ["+", "plus"], "-": ["−", "minus"], 0: ["", "blank"], "?": ["", "unthrown"] };
const SUITS = { H: ["♥", "hearts"], D: ["♦", "diamonds"], S: ["♠", "spades"], C: ["♣", "clubs"] };
const ENDINGS = { solved: "Solved!", too_complex: "Too complex", conceded: "Conceded" };
const MOST_PIPS = 12;

export const figure = (number) => number.toLocaleString("en").replace("-", "−");
export const signed = (number) => (number < 0 ? figure(number) : `+${number}`);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
export const named = (text) => h("bdi", text);
export const secretMark = (label = "Secret") => h("span.mark", label);
export const nameAndSecrecy = (entry) => entry.name + (entry.is_secret ? " (secret)" : "");
const image = (selector, label, ...children) => h(selector, { role: "img", "aria-label": label }, children);

export const faceName = (face) => FACES[face][1];
export const die = (face) => h(`span.die.${faceName(face)}`, FACES[face][0]);
export const dice = (faces) => image("span.dice", [...faces].map(faceName).join(", "), [...faces].map(die));

export const cardName = (code) => `${code[0] === "A" ? "Ace" : code[0]} of ${SUITS[code[1]][1]}`;
export const card = (code) =>
  image(`span.card.${SUITS[code[1]][1]}`, cardName(code), h("b", code[0]), `${SUITS[code[1]][0]}\ufe0e`);

export const points = (held = 0) =>
  image("span.points", count(held, "fate point"), held > 5 ? "◆×" : "◆".repeat(held) || "◇", h("b", `${held}`));

/** A large clock is drawn in proportion. */
export function segments({ size, filled = 0 }) {
  const pips = Math.min(size, MOST_PIPS);
  const full = Math.floor((filled / size) * pips);
  const drawn = Array.from({ length: pips }, (_, at) => h(at < full ? "i.full" : "i"));
  return image(
    `span.segments${filled === size ? ".run-out" : ""}`,
    `${filled} of ${size}`,
    drawn,
    h("b", `${filled}/${size}`),
  );
}

export const amount = ({ value, max }) => figure(value) + (max ? `/${max}` : "");

/** Marks an aspect that has free invokes, or is a boost. */
export function freeMark(id) {
  const free = table.now.free_invokes[id];
  return free && h("span.free", free.is_boost ? "boost" : `${free.count} free`);
}

export const consequenceOf = (owner, id) => (owner.consequences || []).find((each) => each.aspect === id);

export const traitLines = (owner) =>
  (owner.traits || []).map((each) => h("li", `${each.label}: `, named(each.text), each.is_secret && secretMark()));

export const aspects = (owner) =>
  h(
    "ul.aspects",
    (owner.aspects || []).map((each) =>
      h(
        consequenceOf(owner, each.id) ? "li.consequence" : "li",
        named(each.name),
        freeMark(each.id),
        each.is_secret && !owner.is_secret && secretMark(),
      ),
    ),
    traitLines(owner),
  );

export const box = ({ value, marked }) => h(marked ? "i.box.marked" : "i.box", marked ? "✕" : `${value}`);

/** Each of a character's tracks, as a row of boxes. */
export function stress({ stress: tracks = [] }) {
  const track = ({ name, boxes }) =>
    image(
      `span.track.${name}`,
      `${capitalized(name)} stress: ${boxes.filter((each) => each.marked).length} of ${boxes.length} marked`,
      tracks.length > 1 && h("small", name[0].toUpperCase()),
      boxes.map(box),
    );
  return tracks.length > 0 && h("span.stress", tracks.filter((each) => each.boxes.length > 0).map(track));
}

/** How a character stands in the conflict: a class for their row, and a word. */
export function inConflict({ id, out }) {
  const { turn } = table.now;
  if (out) return [".out", "out"];
  if (turn && turn.who === id) return [".has-turn", "▶ turn"];
  return turn && turn.acted.includes(id) ? [".acted", "✓ acted"] : ["", ""];
}

export function sessionName({ session }) {
  const ended = session.open ? "" : session.cliffhanger ? " · ended on a cliffhanger" : " · ended";
  return `Session ${session.number}${session.title ? `: ${session.title}` : ""}${ended}`;
}

/** Says of a move that its dice are not simply those that fatelog threw. */
export const diceMark = ({ has_typed_dice, has_corrected_dice }) =>
  (has_corrected_dice || has_typed_dice) && h("span.dice-mark", has_corrected_dice ? "dice corrected" : "typed");

/** One side of a roll: its dice, what is added, and the total. */
export function thrown(side, roll) {
  const told = table.now.story.find((each) => each.move === roll.move) || {};
  const called = side.is_total ? "a total" : `dice ${signed(side.total - side.modifier)}`;
  return [
    h(
      "span.name",
      named(side.name),
      " ",
      side.skill && h("small.quiet", named(side.skill)),
      diceMark({ has_typed_dice: side.is_typed, has_corrected_dice: told.has_corrected_dice }),
    ),
    side.faces ? dice(side.faces) : h("span.quiet", called),
    h("span.added", side.modifier !== 0 && signed(side.modifier)),
    h("b.total", figure(side.total)),
  ];
}

export const mayChange = (roll) => roll.is_open && !roll.is_hit;

export const verdict = (roll) =>
  h(
    `p.verdict.${roll.difficulty === null ? "opposed" : roll.result}`,
    h("b", { dir: "auto" }, roll.verdict),
    roll.difficulty !== null && ` against ${figure(roll.difficulty)}`,
    mayChange(roll) && h("span.quiet", " so far"),
  );

/** The rolls that one move made for several PCs, a line to each. */
export const groupResult = (rolls) =>
  rolls.map((roll) =>
    h(
      `div.side.${roll.result}`,
      { key: roll.id },
      thrown(roll.sides[0], roll),
      h("b.added", { success: "✓", tie: "=", failure: "✗" }[roll.result]),
    ),
  );

/** A layer or a Complication, and how far it is solved. */
export function problem({ card: code, cost = Number(code[0]) || 1, progress }) {
  return [code ? card(code) : image("span.card.back", "A layer"), h("small", `${progress} of ${cost}`)];
}

export const standing = (game) =>
  ENDINGS[game.status] ||
  `${game.turn === "gm" ? "The GM" : game.player || "The Player"}'s turn${game.exhausted ? ", exhausted" : ""}`;
