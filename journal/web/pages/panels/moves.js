// A button for every move that the seat can make, from their declarations.

import { h } from "../core/dom.js";
import { whyNot } from "../core/offers.js";
import { define, Panel } from "../core/panel.js";
import { table } from "../core/table.js";
import { unless } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { openSheet } from "../ui/sheet.js";
import { Prep } from "./prep.js";

/** `open` gets the command and its declaration, and `offOf` says why a command is off. */
export function moveButtons(open, offOf) {
  const declared = Object.entries(table.forms).filter(([command]) => command !== "new");
  const control = ([command, form]) =>
    unless(offOf(command), "", form.label, () => open(command, form), { key: command });
  const topics = new Set(declared.map(([, form]) => form.topic));
  return h(
    "div.stack",
    [...topics].map((topic) => [
      h("h3.caption", topic),
      h("div.buttons", declared.filter(([, form]) => form.topic === topic).map(control)),
    ]),
  );
}

export class Moves extends Panel {
  view() {
    // A reveal starts from the list of secrets, and shows what the table would see.
    const open = (command) => (command === "reveal" ? openSheet("Reveal", new Prep()) : openForm(command));
    return moveButtons(open, (command) => (command === "reveal" ? "" : whyNot(command)));
  }
}
define("table-moves", Moves);
