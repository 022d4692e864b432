// Where the story is, whose page this is, and Undo.

import { h } from "../core/dom.js";
import { isGm } from "../core/offers.js";
import { isBusy, send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { entry, table } from "../core/table.js";
import { act } from "../ui/buttons.js";
import { named, points, sessionName } from "../ui/things.js";

export class Heading extends Panel {
  view() {
    const { now, trouble, seat } = table;
    const own = entry(now.pcs[0]);
    const known = now.scene?.aspects.filter((each) => !each.is_secret).map((each) => each.name);
    const busy = isBusy("history") && "The last one is still being sent.";
    const step = (command, label, off) =>
      act(busy || off, "", label, () => send({ command }, { label, from: "history" }), { key: command });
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
      now.may_redo && step("redo", "Redo"),
      step(
        "undo",
        "Undo",
        !now.may_undo && "Undo takes back the latest move, and that is not yours. Tap ⋯ beside one that is.",
      ),
    ];
  }
}
define("table-heading", Heading);
