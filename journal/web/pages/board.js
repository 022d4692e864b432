// The things on the table, as every page draws them.

import { h } from "./dom.js";

const FACES = { "+": ["+", "plus"], "-": ["−", "minus"], 0: ["", "blank"], "?": ["", "unthrown"] };
const SUITS = { H: ["♥", "hearts"], D: ["♦", "diamonds"], S: ["♠", "spades"], C: ["♣", "clubs"] };
const ENDINGS = { solved: "Solved", too_complex: "Too complex", conceded: "Conceded" };

export const figure = (number) => String(number).replace("-", "−");
export const signed = (number) => (number < 0 ? figure(number) : `+${number}`);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const secretMark = (label = "Secret") => h("span.mark", label);
const picture = (selector, label, ...children) => h(selector, { role: "img", "aria-label": label }, children);

export const faceName = (face) => FACES[face][1];
export const die = (face) => h(`span.die.${faceName(face)}`, FACES[face][0]);
export const dice = (faces) => picture("span.dice", [...faces].map(faceName).join(", "), [...faces].map(die));

export const cardName = (code) => `${code[0] === "A" ? "Ace" : code[0]} of ${SUITS[code[1]][1]}`;
export const card = (code) =>
  picture(`span.card.${SUITS[code[1]][1]}`, cardName(code), h("b", code[0]), `${SUITS[code[1]][0]}\ufe0e`);

export const points = (held) =>
  picture("span.points", count(held, "fate point"), held > 0 && held <= 5 ? "◆".repeat(held) : "◇", h("b", held));

export const aspects = (owner) =>
  h(
    "ul.aspects",
    owner.aspects?.map((name) => h("li", h("bdi", name), owner.secret_aspects?.includes(name) && secretMark())),
  );

export function sessionName({ session, cliffhanger }) {
  const ended = session.open ? "" : cliffhanger ? " · ended on a cliffhanger" : " · ended";
  return `Session ${session.number}${session.title ? `: ${session.title}` : ""}${ended}`;
}

export const character = (table, each, ...more) =>
  h(
    `li.character${each.npc ? ".npc" : ""}${each.secret ? ".secret" : ""}`,
    { key: `${each.secret} ${each.name}` },
    h(
      "div.heading",
      h("h3", h("bdi", each.name), " ", h("small", each.npc ? "NPC" : each.player), each.secret && secretMark()),
      !each.npc && table.allowance > 0 && points(each.fate_points),
    ),
    aspects(each),
    more,
  );

/** One side of a roll: its dice, what is added, and the total. */
export const thrown = (side) => [
  h("bdi.name", side.name),
  side.faces ? dice(side.faces) : h("span.quiet", `dice ${signed(side.total - side.modifier)}`),
  h("span.added", side.modifier !== 0 && signed(side.modifier)),
  h("b.total", figure(side.total)),
];

export const verdict = (roll) =>
  h(
    `p.verdict.${roll.difficulty === null ? "opposed" : roll.result}`,
    h("b", { dir: "auto" }, roll.verdict),
    roll.difficulty !== null && ` against ${figure(roll.difficulty)}`,
    roll.open && h("span.quiet", " so far"),
  );

/** A layer or a Complication, and how far it is solved. */
export function problem({ card: code, cost = Number(code[0]) || 1, progress }) {
  return [code ? card(code) : picture("span.card.back", "Layer"), h("small", `${progress} of ${cost}`)];
}

export const standing = (game) =>
  ENDINGS[game.status] ??
  `${game.turn === "gm" ? "The GM" : "The Player"}'s turn${game.exhausted ? ", exhausted" : ""}`;

const PARTS = {
  strong: (text) => h("strong", h("bdi", text)),
  emphasis: (text) => h("em", h("bdi", text)),
  words: (text) => h("span.words", { dir: "auto" }, text),
  name: (text) => h("bdi", text),
  quiet: (text) => h("span.quiet", text),
  red: (text) => h("b.red", `${text}\ufe0e`),
  black: (text) => h("b", `${text}\ufe0e`),
  dice: (text) => (text.startsWith("4dF") ? text : dice(text.replaceAll(" ", ""))),
};

/** One move of the feed. */
export const passage = (move, ...more) =>
  h(
    `li.passage.${move.type}`,
    { key: move.move },
    h(
      "p",
      move.parts.map(([kind, text]) => PARTS[kind]?.(text) ?? text),
    ),
    more,
  );
