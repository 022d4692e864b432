// Shows one of several panes. Each has a `label`, `calls` if it can be waiting for the seat, and `isUsed` if not always.

import { h } from "../core/dom.js";
import { define, Panel } from "../core/panel.js";
import { onSignal } from "../core/signals.js";
import { button } from "../ui/buttons.js";

export class Tabs extends Panel {
  constructor(panes, onShow = () => {}) {
    super();
    Object.assign(this, { panes, onShow });
  }

  connectedCallback() {
    super.connectedCallback();
    this.stopSignals = onSignal("show", (label) => {
      if (this.panes.some((each) => each.label === label)) this.change({ shown: label });
    });
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.stopSignals();
  }

  view() {
    const used = this.panes.filter((each) => each.isUsed?.() ?? true);
    const shown = used.find((each) => each.label === this.draft.shown) ?? used[0];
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
        { "aria-current": label === shown.label, "aria-label": label, key: label },
      );
    return used.length > 1 && h("nav", { "aria-label": this.label }, used.map(tab));
  }

  get label() {
    return "Controls";
  }
}
define("layout-tabs", Tabs);

/** A second set on one page, which remembers its own choice. */
export class MiddleTabs extends Tabs {
  get label() {
    return "The middle of the desk";
  }
}
define("middle-tabs", MiddleTabs);
