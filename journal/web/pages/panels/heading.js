// Where the story is, whose page this is, and Undo.

import { h } from "../core/dom.js";
import { actingPc, isGm } from "../core/offers.js";
import { isBusy, isWaiting, send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { table } from "../core/table.js";
import { act } from "../ui/buttons.js";
import { closeDrawers, openDrawer } from "../ui/drawer.js";
import { passage } from "../ui/prose.js";
import { named, points, sessionName } from "../ui/things.js";

const plainly = (parts) => parts.map((part) => (typeof part === "string" ? part : part[1])).join("");

/** It names the move that the page showed, so the server refuses if another has come since. */
function takeBack({ command, move }, told) {
  closeDrawers();
  const sent = command === "undo" ? { values: { move } } : { move, saw: { version: told?.version } };
  send({ command, ...sent }, { label: "Undo", from: "history" });
}

/** Someone else may have played just before the tap, so their move is shown first. */
function confirm(undo, told) {
  openDrawer(`Undo ${told?.author ? `${told.author}'s` : "this"} move?`, () => [
    h("div.quoted", told ? passage(told) : `Move ${undo.move}`),
    act("", ".danger", "Take it back", () => takeBack(undo, told)),
    h("p.quiet", "To take out an earlier move of your own, tap ⋯ beside it."),
  ]);
}

function undoButton() {
  const { undo, story } = table.now;
  const told = undo && story.find((each) => each.move === undo.move);
  const off =
    ((isBusy("history") || isWaiting()) && "The last move is still being sent.") ||
    (!undo && "Undo takes back the latest move, and that is not yours. Tap ⋯ beside one that is.");
  // A phone lies face up on the table, and so may a desk.
  const what = told && (told.is_hidden ? `move ${told.move}` : plainly(told.parts).slice(0, 80));
  const onclick = () => (undo.is_own ? takeBack : confirm)(undo, told);
  return act(off, ".undo", ["Undo", h("small", { dir: "auto" }, what)], onclick, {
    key: "undo",
    "aria-label": "Undo",
    title: what && `Take back: ${what}`,
  });
}

export class Heading extends Panel {
  view() {
    const { now, trouble, seat } = table;
    const own = actingPc();
    const known = now.scene?.aspects.filter((each) => !each.is_secret).map((each) => each.name);
    const busy = isBusy("history") && "The last one is still being sent.";
    const redo = () => send({ command: "redo" }, { label: "Redo", from: "history" });
    return [
      h(
        "div.where",
        h("h1", { dir: "auto" }, now.scene?.title ?? now.title),
        h(
          trouble ? "p.trouble" : "p.quiet",
          { role: "status" },
          trouble || [...(known ?? []), sessionName(now)].join(" · "),
        ),
      ),
      h("div.who", named(isGm() ? "GM" : (own?.name ?? seat.name)), own && now.allowance > 0 && points(own.points)),
      now.may_redo && act(busy, "", "Redo", redo, { key: "redo" }),
      undoButton(),
    ];
  }
}
define("table-heading", Heading);
