// Taking a hit: how large it is, and which way it is absorbed.

import { h } from "../core/dom.js";
import { send } from "../core/outbox.js";
import { define } from "../core/panel.js";
import { entry, table } from "../core/table.js";
import { act, button, chip, field, group, stepper } from "../ui/buttons.js";
import { closeDrawers, Lookup, openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { capitalized, count, stress } from "../ui/things.js";

/** The roll that the character lost, and whose hit they could take. */
export const lostRoll = (who) =>
  table.now.rolls.find((roll) => roll.sides.some((side) => side.who === who && side.may_be_hit));

/** The hit is that of a `roll`, or else starts at `shifts`. `words` were typed for that roll, and go with the hit. */
export const openHit = (target, about = {}) => openDrawer(`A hit on ${target.name}`, new Hit(target, about));

function wayInWords({ consequences, stress: shifts }) {
  const taken = consequences.length > 0 && `a ${consequences.join(" and a ")} consequence`.replace("a ext", "an ext");
  return capitalized([taken, shifts > 0 && `${shifts} stress`].filter(Boolean).join(", and ") || "no harm");
}

class Hit extends Lookup {
  names = [];

  constructor(target, { roll, shifts = 1, isMental = false, words, onTaken }) {
    super();
    const isProvoked = roll?.sides.some((side) => side.who !== target.id && side.skill === "Provoke");
    Object.assign(this, { target, words, onTaken, roll: roll?.id, added: roll ? 0 : shifts });
    this.isMental = target.stress?.length > 1 && (isMental || !!isProvoked);
  }

  /** An invoke may change the roll while this is open. */
  get rolled() {
    return this.roll ? Math.abs(table.now.rolls.find((each) => each.id === this.roll)?.shifts ?? 0) : 0;
  }

  get shifts() {
    return Math.max(0, this.rolled + this.added);
  }

  isStale() {
    return this.seq !== table.now.seq;
  }

  query() {
    this.seq = table.now.seq;
    return ["ways", { move: this.target.id, shifts: this.shifts, is_mental: this.isMental }];
  }

  adjust(changes) {
    Object.assign(this, changes, { chosen: null, found: null }).load();
    this.draw();
  }

  take(more) {
    const size = this.roll ? { more: this.added } : { stated: this.shifts };
    closeDrawers();
    this.onTaken?.();
    const values = { who: this.target.id, mental: this.isMental, words: this.words, ...size, ...more };
    send({ command: "hit", values }, { label: "Take a hit" });
  }

  naming({ consequences }) {
    const named = consequences.map((severity, at) => [severity, this.names[at]?.trim()]);
    const mild = named.filter(([severity]) => severity === "mild").map(([, name]) => name);
    const off = named.some(([, name]) => !name) && "Name the consequence first.";
    const take = () => off || this.take({ ...Object.fromEntries(named), mild });
    const typed = (at) => (text) => {
      this.names[at] = text;
      this.draw();
    };
    return [
      consequences.map((severity, at) =>
        field("input", `Name the ${severity} consequence`, this.names[at], typed(at), {
          key: at,
          maxlength: 200,
          onEnter: take,
        }),
      ),
      act(off, ".primary", "Take it", take),
    ];
  }

  ways({ ways }) {
    const way = (each) => {
      const label = wayInWords(each);
      if (each.consequences.length === 0)
        return act("", ".primary", `Take it: ${label.toLowerCase()}`, () => this.take({}));
      const choose = () => Object.assign(this, { chosen: label }).draw();
      return h(
        "div.stack",
        { key: label },
        chip(label, label === this.chosen, choose),
        label === this.chosen && this.naming(each),
      );
    };
    return ways.length > 0 ? ways.map(way) : h("p.trouble", "Nothing can absorb it.");
  }

  view() {
    const target = entry(this.target.id) ?? this.target;
    if (this.roll && lostRoll(target.id)?.id !== this.roll) return h("p", "That roll is no longer a hit on them.");
    const step = (by) => this.shifts + by >= (this.roll ? 0 : 1) && this.adjust({ added: this.added + by });
    const kind = (label, isMental) => chip(label, this.isMental === isMental, () => this.adjust({ isMental }));
    const concede = () =>
      openForm("concede", {
        title: `${target.name} concedes`,
        lead: "They are out of the conflict, on their own terms, and earn fate points for it.",
        fixed: { who: target.id },
        values: { words: this.words },
        verb: "Concede",
      });
    return h(
      "div.stack",
      h("div.wrap", stepper("Shifts", count(this.shifts, "shift"), step), stress(target)),
      target.stress?.length > 1 && group(".row.even", "Kind of hit", kind("Physical", false), kind("Mental", true)),
      field("input", "What happens?", this.words, (words) => Object.assign(this, { words }), { key: "words" }),
      h("h3.caption", "Ways to absorb it"),
      this.whenFound((found) => this.ways(found)),
      h(
        "div.row.even",
        button("", "Concede", concede),
        act("", ".danger", "Be taken out", () => this.take({ out: true })),
      ),
    );
  }
}
define("drawer-hit", Hit);
