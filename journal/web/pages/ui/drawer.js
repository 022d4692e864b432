// The drawer that lies over a page. Drawers pile up, and Back returns to the one beneath.

import { h, patch } from "../core/dom.js";
import { tell } from "../core/notices.js";
import { define, Panel } from "../core/panel.js";
import { look, table } from "../core/table.js";
import { button } from "./buttons.js";

const dialog = h("dialog.drawer", { "aria-labelledby": "drawer-title" });
const heading = h("header");
const body = h("div.body.scrolls", { tabindex: -1 });
let pile = [];

/** `banner` is shown at the top of every drawer, since the page beneath cannot be reached. */
export function layDrawers(banner) {
  dialog.append(heading, banner, body);
  document.body.append(dialog);
  // A tap beside the drawer puts it away. A drag that only ends there does not.
  let pressed = null;
  dialog.addEventListener("pointerdown", (event) => (pressed = event.target));
  dialog.addEventListener("click", (event) => event.target === dialog && pressed === dialog && closeDrawers());
  addEventListener("popstate", () => dialog.open && back());
  dialog.onclose = () => dialog.open || closeDrawers();
}

function draw() {
  const { title, content, scrolled = 0 } = pile.at(-1);
  patch(
    heading,
    pile.length > 1 && button(".plain", "‹ Back", back, { key: "back" }),
    h("h2", { id: "drawer-title", dir: "auto" }, title),
    button(".plain", "×", closeDrawers, { "aria-label": "Close", key: "close" }),
  );
  body.replaceChildren(content);
  if (!dialog.open) dialog.showModal();
  // So that the browser's Back closes it, and does not leave the game.
  if (!history.state?.hasDrawer) history.pushState({ hasDrawer: true }, "");
  body.scrollTop = scrolled;
  // A phone's keyboard would cover what the drawer has to say.
  const first = matchMedia("(pointer: fine)").matches && body.querySelector("input, textarea, select");
  (first || body).focus({ preventScroll: true });
}

export function openDrawer(title, content) {
  tell(null);
  if (pile.length > 0) pile.at(-1).scrolled = body.scrollTop;
  pile.push({ title, content: typeof content === "function" ? new Drawn(content) : content });
  draw();
}

export function back() {
  pile.pop()?.content.closed?.();
  if (pile.length > 0) draw();
  else closeDrawers();
}

export function closeDrawers() {
  for (const { content } of pile) content.closed?.();
  pile = [];
  body.replaceChildren();
  dialog.close();
}

/** A drawer that is only a view of the table. */
class Drawn extends Panel {
  constructor(view) {
    super();
    this.view = view;
  }
}
define("drawer-view", Drawn);

/** A panel that shows what it looks up. It looks again when a correction may have changed the answer. */
export class Lookup extends Panel {
  tableChanged() {
    if (this.isStale()) this.load();
    this.draw();
  }

  isStale() {
    return this.rewrites !== table.rewrites;
  }

  /** A subclass gives `query()`, a route and its parameters, or a `fetch` of its own. */
  fetch() {
    return look(...this.query());
  }

  async load() {
    this.rewrites = table.rewrites;
    const asked = this.fetch();
    this.asked = asked;
    const found = await asked;
    if (asked !== this.asked) return;
    this.found = found;
    this.draw();
  }

  /** Draws the answer with `view`, or says that it is on its way or has failed. */
  whenFound(view) {
    if (!this.found) return h("p.quiet", { role: "status" }, "Looking…");
    if (!this.found.error) return view(this.found);
    return h(
      "div.stack",
      h("p.trouble", { role: "alert" }, this.found.error.message),
      button("", "Try again", () => this.load()),
    );
  }
}
