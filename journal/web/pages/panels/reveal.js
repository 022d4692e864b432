// Showing the table a secret, after a look at exactly what they will see.

import { h } from "../core/dom.js";
import { send } from "../core/outbox.js";
import { define } from "../core/panel.js";
import { table } from "../core/table.js";
import { act, field } from "../ui/buttons.js";
import { CONTROLS } from "../ui/controls.js";
import { closeDrawers, Lookup, openDrawer } from "../ui/drawer.js";
import { picture } from "../ui/picture.js";
import { passage } from "../ui/prose.js";

/** `aspect` is one aspect of that move, to be shown alone. */
export const openReveal = (move, aspect) => openDrawer("Reveal", new Reveal(move, aspect));

class Reveal extends Lookup {
  bringsPortrait = false;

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
    return this.whenFound(({ portrait, ...shown }) => {
      const reveal = () => {
        closeDrawers();
        send({ command: "reveal", values: this.values, saw: { version: shown.version } }, { label: "Reveal" });
        if (portrait && this.bringsPortrait)
          send(
            { command: "reveal", values: { secret: portrait.move } },
            { label: "Reveal the portrait", isQuiet: true },
          );
      };
      const typed = (words) => Object.assign(this.values, { words });
      const bring = (bringsPortrait) => Object.assign(this, { bringsPortrait }).draw();
      return h(
        "div.stack",
        h("p.quiet", "The table will see exactly this:"),
        h(
          "div.quoted",
          passage(shown),
          portrait &&
            this.bringsPortrait && [picture(portrait.picture), h("p.passage", { dir: "auto" }, portrait.caption)],
        ),
        portrait && CONTROLS.flag({ name: "portrait", label: "Show the portrait too" }, this.bringsPortrait, bring),
        field("textarea", "How it comes out, if you like", this.values.words, typed, { rows: 2 }),
        act("", ".primary", "Show the table", reveal),
      );
    });
  }
}
define("drawer-reveal", Reveal);
