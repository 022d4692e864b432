// The story, with earlier moves loaded as they are scrolled to.

import { h, patch } from "../core/dom.js";
import { define, Panel } from "../core/panel.js";
import { look, table } from "../core/table.js";
import { button } from "../ui/buttons.js";
import { moveItem } from "./corrections.js";

const AT_A_TIME = 50;
const MOST_KEPT = 300; // while nobody is reading them

/** Players need not be told of the GM's notes and corrections. They do see each other's corrections. */
const isQuiet = ({ type, is_correction, author = "gm" }) =>
  table.seat.kind !== "gm" && (type === "note_made" || (is_correction && author === "gm"));

export class Story extends Panel {
  earlier = [];
  latest = [];
  correctable = new Set();
  items = new Map(); // by what each draws, since a long story is mostly the same from one move to the next
  isAtEnd = true;
  list = h("ol", { "aria-label": "The story", tabindex: 0, onscroll: () => this.scrolled() });

  connectedCallback() {
    super.connectedCallback();
    this.resizing = new ResizeObserver(() => this.keepEnd());
    this.resizing.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.resizing.disconnect();
  }

  tableChanged() {
    const { story, correctable } = table.now;
    if (story !== this.latest) {
      const every = [...this.earlier, ...this.latest];
      const at = every.findIndex((each) => each.move === story[0].move);
      const isRewritten = this.rewrites !== table.rewrites;
      this.earlier =
        at < 0 || (isRewritten && this.isAtEnd) ? [] : every.slice(this.isAtEnd ? Math.max(0, at - MOST_KEPT) : 0, at);
      for (const { move } of story) this.correctable.delete(move);
      for (const move of correctable) this.correctable.add(move);
      Object.assign(this, { latest: story, rewrites: table.rewrites });
      if (isRewritten && this.earlier.length > 0) this.load([], Math.min(this.earlier.length, 2000));
    }
    this.draw();
  }

  /** Fetches the moves before `kept`, in place of any others. */
  async load(kept = this.earlier, most = AT_A_TIME) {
    const { move } = kept[0] ?? this.latest[0];
    const asked = look("story", { move, most });
    this.loading = asked;
    this.draw();
    const { passages, correctable = [], error } = await asked;
    if (asked !== this.loading) return;
    const at = this.earlier.findIndex((each) => each.move === move);
    const isStillNext = at >= 0 || move === this.latest[0].move;
    // If the others cannot be read again, they may no longer be true.
    if (error) this.earlier = kept;
    else if (isStillNext) this.earlier = [...passages, ...(at < 0 ? [] : this.earlier.slice(at))];
    for (const each of correctable) this.correctable.add(each);
    Object.assign(this, { loading: null, problem: error?.message });
    this.draw();
  }

  get hasStart() {
    return (this.earlier[0] ?? this.latest[0]).move === 1;
  }

  keepEnd() {
    if (this.isAtEnd) this.list.scrollTop = this.list.scrollHeight;
  }

  scrolled() {
    const { scrollHeight, scrollTop, clientHeight } = this.list;
    // A list that has just changed its size was not scrolled by its reader.
    const isResized = clientHeight !== this.height;
    this.height = clientHeight;
    if (clientHeight === 0 || (isResized && this.isAtEnd && scrollTop > 0)) return this.keepEnd();
    const isAtEnd = scrollHeight - scrollTop - clientHeight < 40;
    if (isAtEnd !== this.isAtEnd) {
      this.isAtEnd = isAtEnd;
      this.draw();
    }
    if (!isAtEnd && scrollTop < 300 && !this.hasStart && !this.loading && !this.problem) this.load();
  }

  /** Keeps the move that is being read where it is. Safari would not. */
  draw() {
    const top = this.list.scrollTop;
    const read = !this.isAtEnd && [...this.list.querySelectorAll(".move")].find((each) => each.offsetTop >= top);
    const offset = read && read.offsetTop - top;
    const toEnd = () => {
      this.isAtEnd = true;
      this.draw();
    };
    patch(this, this.list, !this.isAtEnd && button(".chip.to-end", "Latest ↓", toEnd));
    patch(this.list, this.view());
    const again = read && this.list.querySelector(`.move[data-key="${read.dataset.key}"]`);
    if (again && again.offsetTop - offset !== top) this.list.scrollTop = again.offsetTop - offset;
    this.keepEnd();
  }

  view() {
    const items = new Map();
    const item = (told) => {
      const isCorrectable = this.correctable.has(told.move);
      const key = JSON.stringify([told, isCorrectable]);
      items.set(key, this.items.get(key) ?? Object.assign(moveItem(told, isCorrectable), { isKept: true }));
      return items.get(key);
    };
    const after = (move) =>
      table.now.taken_back.filter((each) => each.after === move).map(({ text }) => h("li.aside", text));
    const moves = [...this.earlier, ...this.latest].map((told) => [!isQuiet(told) && item(told), after(told.move)]);
    this.items = items;
    const earlier = button("", this.loading ? "Loading…" : "Earlier moves", () => this.load());
    return [!this.hasStart && h("li.aside", { key: "earlier" }, this.problem, earlier), moves];
  }
}
define("table-story", Story);
