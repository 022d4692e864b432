// The clocks, and the party's counters.

import { h } from "../core/dom.js";
import { define, Panel } from "../core/panel.js";
import { clocks } from "../core/table.js";
import { button } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { named, secretMark, segments } from "../ui/things.js";
import { counters } from "./counters.js";
import { openEntry } from "./entry.js";
import { steps } from "./steps.js";

function clock(each) {
  const move = (by) => ({ command: "tick", values: { who: each.id, by }, is_secret: !!each.is_secret });
  const off = (by) => {
    const filled = (each.filled ?? 0) + by;
    return filled < 0 ? "It is empty." : filled > each.size && "It is full.";
  };
  return h(
    `li.row.tally.clock${each.is_secret ? ".secret" : ""}`,
    { key: each.id },
    button(".plain.grow", [h("span", named(each.name), each.is_secret && secretMark()), segments(each)], () =>
      openEntry(each),
    ),
    steps(each.id, each.name, move, off),
  );
}

export class Tallies extends Panel {
  view() {
    return [
      h(
        "div.row",
        h("h2.caption.grow", "Clocks"),
        button(".plain", "+ Clock", () => openForm("clock"), { "aria-label": "New clock" }),
        button(".plain", "+ Counter", () => openForm("count", { defaults: { who: "party" } }), {
          "aria-label": "New counter",
        }),
      ),
      h("ul", { "aria-label": "Clocks" }, clocks().map(clock)),
      counters(null),
    ];
  }
}
define("table-tallies", Tallies);
