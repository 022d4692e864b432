// The server's phrases, passages and blocks. Every part is text, and none is parsed.

import { h } from "../core/dom.js";
import { picture } from "./picture.js";
import { dice, diceMark, named } from "./things.js";

const STRESSES = { bold: "b", italic: "i", crossed: "s" };
const PARTS = {
  strong: (text) => h("strong", named(text)),
  emphasis: (text) => h("em", named(text)),
  label: (text) => h("i", text),
  words: (text) => h("span.words", text),
  name: named,
  quiet: (text) => h("span.quiet", text),
  command: (text) => h("code", text),
  match: (text) => h("mark", text),
  red: (text) => h("b.red", `${text}\ufe0e`),
  black: (text) => h("b", `${text}\ufe0e`),
  dice: (text) => (/^(4dF|total)/.test(text) ? text : dice(text.replace(/ /g, ""))),
};

function part(given) {
  if (typeof given === "string") return given;
  const [kind, text, ...stresses] = given;
  return stresses.reduce((inner, stress) => h(STRESSES[stress], inner), PARTS[kind](text));
}

export const phrase = (parts) => parts.map(part);

const sender = ({ type, author = "gm" }) =>
  type === "table_talked" && h("b.sender", named(author === "gm" ? "GM" : author), " ");

/** One move of the story. `frame` is given its picture, to wrap it. */
export const passage = (move, frame = (shown) => shown) => [
  h(`p.passage.${move.type}`, { dir: "auto" }, sender(move), phrase(move.parts), diceMark(move)),
  move.picture && frame(picture(move.picture)),
];

const joined = ({ passages }) => passages.map((parts, at) => [at > 0 && " ", phrase(parts)]);
const figure = (block) => h(`figure.${block.kind}`, picture(block.picture), h("figcaption", joined(block)));
const item = (parts, [depth, sign]) =>
  h(`li.depth-${Math.min(depth, 3)}`, h("span.sign", sign === "-" ? "•" : sign), h("span", phrase(parts)));
const BLOCKS = {
  title: (block) => h("h2", joined(block)),
  part: (block) => h("h3", joined(block)),
  scene: (block) => h("h4", joined(block)),
  contents: () => null,
  list: (block) =>
    h(
      "ul",
      block.passages.map((parts, at) => item(parts, block.bullets[at])),
    ),
  row: (block) => h("p.row", h("span.quiet", block.gutter.trim()), h("span", joined(block))),
  picture: figure,
  portrait: figure,
};
const paragraph = (block) => h(`p.${block.kind}${block.secret ? ".secret" : ""}`, { dir: "auto" }, joined(block));

export const blocks = (given) =>
  h(
    "div.prose",
    given.map((block) => (BLOCKS[block.kind] || paragraph)(block)),
  );
