// Counters: money, arrows and the like.

import { h } from "../core/dom.js";
import { may } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { countersOf, entry, table } from "../core/table.js";
import { act, button, field } from "../ui/buttons.js";
import { closeDrawers, openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { amount, figure, named, secretMark } from "../ui/things.js";
import { steps } from "./steps.js";

const change = (owner, { name, is_secret }, by, words) => ({
  command: "count",
  values: { who: owner?.id ?? "party", name, how: "add", amount: by, words },
  is_secret: !!is_secret,
});
const titleOf = (owner, name) => `${owner?.name ?? "The party"}'s ${name}`;

class Balance extends Panel {
  typed = "";

  constructor(owner, { name, is_secret }) {
    super();
    Object.assign(this, { owner, name, is_secret });
  }

  view() {
    const { owner, name, is_secret } = this;
    const kept = countersOf(owner ? (entry(owner.id) ?? owner) : table.now);
    const counter = kept.find((each) => each.name === name && each.is_secret === is_secret);
    if (!counter) return h("p", "That counter is gone.");
    const by = /^\d+$/.test(this.typed) ? Number(this.typed) : 0;
    const off = !by && "Type how many first, as a whole number.";
    const isShort = by > 0 && by > counter.value;
    const play = (sign, label) => () => {
      closeDrawers();
      send(change(owner, counter, sign * by, this.words), { label });
    };
    const other = () =>
      openForm("count", {
        title: name,
        is_secret,
        fixed: { who: owner?.id ?? "party", name },
        entries: owner ? [owner] : [],
      });
    const warning = counter.max ? "It stops at 0." : `To spend that leaves ${figure(counter.value - by)}.`;
    return h(
      "div.stack",
      h("p.balance", amount(counter), is_secret && secretMark()),
      field("input", "How many", this.typed, (typed) => Object.assign(this, { typed: typed.trim() }).draw(), {
        inputmode: "numeric",
      }),
      field("input", "What for", this.words, (words) => Object.assign(this, { words })),
      h("p.hint.trouble", { role: "status" }, isShort ? warning : "\u00a0"),
      h(
        "div.row.even",
        act(off, isShort ? ".danger" : ".primary", isShort ? "Spend anyway" : "Spend", play(-1, "Spend")),
        act(off, ".primary", "Gain", play(1, "Gain")),
      ),
      button(".plain", "Set it, or remove it", other),
    );
  }
}
define("drawer-balance", Balance);

/** `owner` is a character, or null for the party. */
export function counters(owner) {
  const kept = countersOf(owner ?? table.now);
  const isOurs = owner ? owner.is_secret || may("count", owner.id) : may("count");
  const row = (counter) => {
    const { name, value, max, is_secret } = counter;
    const off = (by) => {
      if (max) return (value + by < 0 || value + by > max) && `It stays between 0 and ${max}.`;
      return value >= 0 && value + by < 0 && "That would go below 0. To do so, tap the counter's name.";
    };
    const title = titleOf(owner, name) + (is_secret ? " (secret)" : "");
    const shown = [h("span", named(name), is_secret && secretMark()), h("b", amount(counter))];
    return h(
      `li.row.tally${is_secret ? ".secret" : ""}`,
      { key: title },
      isOurs
        ? [
            button(".plain.grow", shown, () => openDrawer(title, new Balance(owner, counter))),
            steps(`${owner?.id} ${title}`, title, (by) => change(owner, counter, by), off),
          ]
        : h("p.grow", shown),
    );
  };
  return kept.length > 0 && h("ul", kept.map(row));
}
