// The GM's notes and secrets that wait, and showing one to the table.

import { h } from "../core/dom.js";
import { send } from "../core/outbox.js";
import { define } from "../core/panel.js";
import { table } from "../core/table.js";
import { act, button, field } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { passage, phrase } from "../ui/prose.js";
import { closeSheets, Lookup, openSheet } from "../ui/sheet.js";

/** `aspect` is one aspect of that move, to be shown alone. */
export const openReveal = (move, aspect) => openSheet("Reveal", new Reveal(move, aspect));

class Reveal extends Lookup {
  constructor(secret, aspect) {
    super();
    this.values = { secret, aspect };
  }

  isStale() {
    return this.seq !== table.now.seq;
  }

  query() {
    this.seq = table.now.seq;
    return ["preview", { move: this.values.secret, text: this.values.aspect ?? "" }];
  }

  view() {
    return this.whenFound((shown) => {
      const reveal = () => {
        closeSheets();
        send({ command: "reveal", values: this.values, saw: { version: shown.version } }, { label: "Reveal" });
      };
      const typed = (words) => Object.assign(this.values, { words });
      return h(
        "div.stack",
        h("p.quiet", "The table will see exactly this:"),
        h("div.quoted", passage(shown)),
        field("textarea", "How it comes out, if you like", this.values.words, typed, { rows: 2 }),
        act("", ".primary", "Show the table", reveal),
      );
    });
  }
}
define("sheet-reveal", Reveal);

export class Prep extends Lookup {
  most = 20;

  isStale() {
    const isNews = (told) =>
      told.move > this.head && (told.is_hidden || told.type === "secret_revealed" || told.type === "scene_set");
    return super.isStale() || table.now.story.some(isNews);
  }

  query() {
    this.head = table.now.head;
    return ["prep", { most: this.most }];
  }

  view() {
    const secret = (command, label) =>
      button(".plain", `+ ${label}`, () => openForm(command, { is_secret: true }), {
        "aria-label": `Prepare: ${label}`,
      });
    const waiting = ({ move, parts }) =>
      h(
        "li.row.secret",
        { key: move },
        h("p.passage.grow", { dir: "auto" }, phrase(parts)),
        button("", "Reveal", () => openReveal(move), { "aria-label": `Reveal move ${move}` }),
      );
    const more = () => Object.assign(this, { most: this.most + 100 }).load();
    return [
      h(
        "div.row",
        h("h2.caption.grow", "Prep"),
        secret("note", "Note"),
        secret("npc", "NPC"),
        secret("picture", "Picture"),
      ),
      this.whenFound(({ secrets, has_more }) => [
        secrets.length > 0
          ? h("ul", { "aria-label": "Not yet revealed" }, secrets.map(waiting))
          : h("p.quiet", "What you prepare in secret waits here, until you reveal it."),
        has_more && button("", "Earlier", more),
      ]),
    ];
  }
}
define("table-prep", Prep);
