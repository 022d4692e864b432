// Clocks and counters, each changed with one click.

import { h } from "../core/dom.js";
import { may } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { clocks, table } from "../core/table.js";
import { button, unless } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { amount, named, secretMark, segments, signed } from "../ui/things.js";
import { openEntry } from "./entry.js";

/** A minus and a plus. Tapping one twice does mean two. */
const steppers = (name, moveBy, offBy) =>
  [-1, 1].map((by) => {
    const label = `${name} ${signed(by)}`;
    return unless(offBy(by), ".step", by < 0 ? "−" : "+", () => send(moveBy(by), { label, isQuiet: true }), {
      "aria-label": label,
    });
  });

/** `owner` is a character, or null for the party. */
export function counters(owner, kept = []) {
  const who = owner?.id ?? "party";
  const isOurs = owner ? may("count", who) : may("count");
  const row = (counter) => {
    const { name, value, max } = counter;
    const move = (by) => ({ command: "count", values: { who, name, how: "add", amount: by } });
    const off = (by) => max && (by < 0 ? value <= 0 : value >= max) && `It stays between 0 and ${max}.`;
    const set = () => openForm("count", { title: name, fixed: { who, name }, values: { how: "add" } });
    const shown = [named(name), h("b", amount(counter))];
    return h(
      "li.row.tally",
      { key: name },
      isOurs
        ? [button(".plain.grow", shown, set), steppers(`${owner?.name ?? "The party"}'s ${name}`, move, off)]
        : h("p.grow", shown),
    );
  };
  return kept.length > 0 && h("ul", kept.map(row));
}

function clock(each) {
  const move = (by) => ({ command: "tick", values: { who: each.id, by }, is_secret: !!each.is_secret });
  const off = (by) => (by < 0 ? !each.filled && "It is empty." : each.filled === each.size && "It is full.");
  return h(
    `li.row.tally.clock${each.is_secret ? ".secret" : ""}`,
    { key: each.id },
    button(".plain.grow", [h("span", named(each.name), each.is_secret && secretMark()), segments(each)], () =>
      openEntry(each),
    ),
    steppers(each.name, move, off),
  );
}

export class Tallies extends Panel {
  view() {
    return [
      h(
        "div.row",
        h("h2.caption.grow", "Clocks"),
        button(".plain", "+ Clock", () => openForm("clock"), { "aria-label": "New clock" }),
        button(".plain", "+ Counter", () => openForm("count"), { "aria-label": "New counter" }),
      ),
      h("ul", { "aria-label": "Clocks" }, clocks().map(clock)),
      counters(null, table.now.counters),
    ];
  }
}
define("table-tallies", Tallies);
