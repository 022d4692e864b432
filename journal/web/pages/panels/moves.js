// A button for every move that the seat can make, from their declarations.

import { h } from "../core/dom.js";
import { whyNot } from "../core/offers.js";
import { define, Panel } from "../core/panel.js";
import { signal } from "../core/signals.js";
import { cast, isFate, table } from "../core/table.js";
import { unless } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";

/** A table that plays the light rules can type these, and then gets their buttons. */
function unusedByTheRules() {
  if (isFate()) return [];
  const hasSheets = cast().some((each) => each.skills || each.stunts);
  return ["hit", ...(hasSheets ? [] : ["sheet", "stunt"]), ...(table.now.turn ? [] : ["turn"])];
}

/** `open` gets the command and its declaration, and `offOf` says why a command is off. */
export function moveButtons(open, offOf) {
  const unused = ["new", ...unusedByTheRules()];
  const declared = Object.entries(table.forms).filter(([command]) => !unused.includes(command));
  const control = ([command, form]) =>
    unless(offOf(command), "", form.label, () => open(command, form), { key: command });
  const activities = new Set(declared.map(([, form]) => form.activity));
  return h(
    "div.stack",
    [...activities].map((activity) => [
      h("h3.caption", activity),
      h("div.buttons", declared.filter(([, form]) => form.activity === activity).map(control)),
    ]),
  );
}

export class Moves extends Panel {
  view() {
    // A reveal starts from the list of secrets, and shows what the table would see.
    const open = (command) => (command === "reveal" ? signal("show", "Prep") : openForm(command));
    return moveButtons(open, (command) => (command === "reveal" ? "" : whyNot(command)));
  }
}
define("table-moves", Moves);
