// Shows one of several panes. Each has a `label`, and `calls` if it can be waiting for the seat.

import { h } from "../core/dom.js";
import { define, Panel } from "../core/panel.js";
import { button } from "../ui/buttons.js";

export class Tabs extends Panel {
  constructor(panes, onShow = () => {}) {
    super();
    Object.assign(this, { panes, onShow });
  }

  view() {
    const shown = this.panes.find((each) => each.label === this.draft.shown) ?? this.panes[0];
    for (const each of this.panes) each.pane.hidden = each !== shown;
    this.onShow(shown);
    const tab = ({ label, sign, calls }) =>
      button(
        ".plain",
        [
          sign && h("span.sign", { "aria-hidden": true }, sign),
          label,
          calls?.() && h("span.calls", { title: "It is waiting for you." }),
        ],
        () => this.change({ shown: label }),
        { "aria-current": label === shown.label, "aria-label": label },
      );
    return h("nav", { "aria-label": "Controls" }, this.panes.map(tab));
  }
}
define("layout-tabs", Tabs);
