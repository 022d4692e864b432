// The little Markdown that a recap is written in, as elements. It makes no link, and takes no HTML.

import { h } from "./dom.js";

const MARKS = { "**": "strong", "*": "em" };

/** Marks never nest there, so each run of stars closes the open one, opens another, or both. */
function inline(text) {
  const runs = [["", []]];
  for (const [token] of text.matchAll(/\\[\s\S]|`[^`]*`|\]\(#[^()\s]*\)|\*+|[^\\`*[\]]+|[\s\S]/g)) {
    const [mark, children] = runs.at(-1);
    if (token[0] === "*") runs.push([token.slice(mark.length), []]);
    else if (token[0] === "\\") children.push(token.slice(1));
    else if (token[0] === "`") children.push(h("code", token.slice(1, -1)));
    else if (!"[]".includes(token[0])) children.push(token);
  }
  return runs.map(([mark, children]) => (MARKS[mark] ? h(MARKS[mark], children) : children));
}

function block(text) {
  const [, heading, title] = text.match(/^(#{1,4}) (.*)/) ?? [];
  if (heading) return h(`h${heading.length + 2}`, { dir: "auto" }, inline(title));
  if (text.startsWith(">")) return h("blockquote", markdown(text.replace(/^> ?/gm, "")));
  if (!text.startsWith("- ")) return h("p", { dir: "auto" }, inline(text));
  const items = text.slice(2).split("\n- ");
  return h(
    "ul",
    items.map((item) => h("li", inline(item.replaceAll("\n  ", "\n")))),
  );
}

export const markdown = (text) => text.trim().split("\n\n").map(block);
