// The scene and the cast, and the GM's secrets.

import { aspects, character, count, secretMark, sessionName } from "./board.js";
import { button, h } from "./dom.js";
import { addAspect, addNpc, givePoint, retire, setScene } from "./forms.js";
import { holder, known, line, saying } from "./lines.js";
import { lookUp } from "./reading.js";
import { may, offers, state } from "./seat.js";
import { ask, choice, openSheet, words } from "./sheet.js";

/** All that the seat may do with a character or, for null, the scene's aspects. */
function actions(owner) {
  const who = owner?.name;
  const held = owner ?? state.now.table.scene;
  const [gift] = owner && !owner.secret ? offers("give", { who, on: undefined }) : [];
  const editable = owner?.secret || may("aspect", { who });
  const droppable = editable && (owner || may("scene")) ? held.aspects : [];
  const drop = (name) =>
    line("aspect --drop", held.secret_aspects?.includes(name) && "--secret", holder(who), "/", known(name));
  const fromGm = owner && !owner.npc && may("give", { on: "gm" });
  const leaves = owner && !owner.secret && may("retire", { who });
  openSheet(who ?? held.title, () =>
    h(
      "div.stack",
      fromGm && choice("Award a fate point", `give gm ${known(who)} 1`),
      gift && button("", "Pass a fate point on", () => givePoint(gift)),
      editable && button("", "Add an aspect", () => addAspect(owner)),
      droppable.map((name) => choice(["Drop ", h("em", name)], drop(name))),
      owner && button("", "What we know", () => lookUp(who)),
      leaves && button("", "Leave the story", () => retire(who)),
    ),
  );
}

const opener = (owner) =>
  button(".plain.mend", "⋯", () => actions(owner), { "aria-label": `Options for ${owner?.name ?? "the scene"}` });

function secret({ move, kind, name, of }) {
  const what = `${kind === "npc" ? "NPC" : kind}${of ? ` of ${of}` : ""}`;
  // One move may have prepared several aspects.
  const alone = kind !== "aspect" || state.now.secrets.filter((each) => each.move === move).length === 1;
  const start = alone ? `reveal ${move}` : line("reveal", holder(of), known(name));
  const reveal = () =>
    ask(`Reveal the ${what}`, "Reveal", [h("p.prose", name), words("words", "How it comes out")], (sent) =>
      saying(start, sent.words),
    );
  return h(
    "li.row.secret",
    { key: `${move} ${name}` },
    h("p", h("bdi", name), " ", h("small.quiet", what)),
    button("", "Reveal", reveal, { "aria-label": `Reveal ${name}` }),
  );
}

export function tablePanel() {
  const { table, pcs, secrets } = state.now;
  const rank = (each) => (each.npc ? 2 : pcs.includes(each.name) ? 0 : 1);
  const [pool] = offers("give", { on: "pool" });
  return [
    h(
      "div.character.scene",
      h("p.caption", sessionName(table)),
      h("h3", { dir: "auto" }, table.scene?.title ?? "No scene yet"),
      table.scene && [aspects(table.scene), may("aspect", { who: undefined }) && opener(null)],
    ),
    h("div.pair", may("scene") && button("", "New scene", setScene), may("npc") && button("", "New NPC", addNpc)),
    h(
      "ul.cast",
      { "aria-label": "The cast" },
      [...table.characters].sort((a, b) => rank(a) - rank(b)).map((each) => character(table, each, opener(each))),
    ),
    table.allowance > 0 &&
      h(
        "div.row",
        h("p.quiet", `The pool holds ${count(table.pool, "fate point")}.`),
        pool && button("", "Give one", () => givePoint(pool)),
      ),
    secrets.length > 0 && [h("h2.caption", "Not yet revealed", secretMark()), h("ul.stack", secrets.map(secret))],
  ];
}
