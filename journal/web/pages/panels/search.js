// Searching the whole campaign.

import { h } from "../core/dom.js";
import { define } from "../core/panel.js";
import { button, field } from "../ui/buttons.js";
import { Lookup, openDrawer } from "../ui/drawer.js";
import { moveItem } from "./corrections.js";

const PAUSE = 350; // in typing, before the search starts

export const openSearch = (text) => openDrawer("Search", new Search(text));

class Search extends Lookup {
  most = 30;

  constructor(text) {
    super();
    this.text = typeof text === "string" ? text : "";
  }

  fetch() {
    return this.text.trim() ? super.fetch() : { passages: [], isEmpty: true };
  }

  query() {
    return ["search", { text: this.text.trim(), most: this.most }];
  }

  typed(text) {
    clearTimeout(this.timer);
    Object.assign(this, { text, most: 30, timer: setTimeout(() => this.load(), PAUSE) });
  }

  view() {
    const more = () => Object.assign(this, { most: this.most + 70 }).load();
    return h(
      "div.stack",
      field("input", "Search the whole story", this.text, (text) => this.typed(text), {
        type: "search",
        maxlength: 500,
      }),
      this.whenFound(({ passages, correctable, has_more, isEmpty }) => [
        !isEmpty && h("p.quiet", { role: "status" }, passages.length > 0 ? "Latest first." : "No move holds that."),
        h(
          "ol",
          passages.map((told) => moveItem(told, correctable.includes(told.move))),
        ),
        has_more && button("", "Earlier", more),
      ]),
    );
  }
}
define("drawer-search", Search);
