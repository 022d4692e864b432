// What a form points out before its move is made.

import { h } from "../core/dom.js";
import { countersOf, isCharacter } from "../core/table.js";
import { button } from "./buttons.js";
import { amount, named } from "./things.js";

const isCalled = (each, name) => each.name.toLowerCase() === name?.trim().toLowerCase();

/** Someone who has left is likelier to be back than to have a namesake. */
function departed(form) {
  const gone = form.entries.find((each) => each.left && isCharacter(each) && isCalled(each, form.values.name));
  return (
    gone && [
      h("p.grow", named(gone.name), ` is ${gone.left}. This would make a second.`),
      button("", "Bring them back", () => form.giveWayTo("return", { values: { who: gone.id } })),
    ]
  );
}

/** The counters that a `count` form's name could mean, any public one first. */
export function countersNamed(form) {
  const { who, name } = form.values;
  const isOwner = (each) => each.id === who || (who === "everyone" && each.kind === "pc" && !each.left);
  const owners = who === "party" ? [form.table] : form.entries.filter(isOwner);
  return form.command === "count" ? owners.flatMap(countersOf).filter((each) => isCalled(each, name)) : [];
}

function counted(form) {
  const [counter] = form.values.how === "set" ? countersNamed(form) : [];
  return (
    counter && [
      h("p.grow.trouble", named(counter.name), ` exists, and is ${amount(counter)}. This would replace that.`),
      button("", "Change it instead", () => form.set("how", "add")),
    ]
  );
}

const CAUTIONS = { pc: departed, npc: departed, count: counted };

export function caution(form) {
  const said = !form.isCorrection && CAUTIONS[form.command]?.(form);
  return said && h("div.row", { role: "status", key: "caution" }, said);
}
