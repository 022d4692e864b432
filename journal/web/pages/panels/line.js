// Any move or view, typed as at the prompt, with its completion.

import { h } from "../core/dom.js";
import { drop, letters, onAnswer, send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { call } from "../core/server.js";
import { table } from "../core/table.js";
import { button, field } from "../ui/buttons.js";

const LABEL = "Type any move";

export class Line extends Panel {
  choices = [];
  chosen = 0;
  history = [];

  constructor() {
    super();
    // A line with no fix on offer comes back, to be mended.
    onAnswer(
      ({ move }, { error }) => error && !error.fix && move.line && !this.draft.text && this.change({ text: move.line }),
    );
    addEventListener("keydown", (event) => {
      const isFree = !event.target.closest("input, textarea, select, dialog") && !event.ctrlKey && !event.metaKey;
      if (event.key !== "/" || !isFree || !this.offsetParent) return;
      event.preventDefault();
      this.querySelector("input").focus();
    });
  }

  typed(text) {
    this.choices = [];
    this.change({ text });
    this.completing = text.trim() ? this.complete(text) : null;
  }

  async complete(line) {
    const { data } = await call(table.seat.key, "complete", { body: { line }, patience: 3000 });
    if (line !== this.draft.text) return;
    Object.assign(this, { choices: data.choices ?? [], chosen: 0, completing: null });
    this.draw();
  }

  take(choice) {
    if (choice) this.typed(this.draft.text.replace(/\S*$/, () => choice.word));
    this.querySelector("input").focus();
  }

  async pressed(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Tab" && !event.shiftKey && (this.completing || this.choices.length > 0)) {
      event.preventDefault();
      await this.completing;
      this.take(this.choices[this.chosen]);
    } else if (step && this.choices.length > 0) {
      event.preventDefault();
      this.chosen = (this.chosen + step + this.choices.length) % this.choices.length;
      this.draw();
    } else if (step) {
      event.preventDefault();
      this.change({ text: this.history[this.history.indexOf(this.draft.text) - step] ?? "" });
    } else if (event.key === "Escape") {
      this.choices = [];
      this.draw();
    }
  }

  /** As at the prompt, Enter on an empty line plays the fix that was just offered. */
  playFix() {
    const letter = letters().at(-1);
    if (letter?.from !== "line" || !letter.refusal?.fix) return;
    drop(letter);
    send({ line: letter.refusal.fix }, { label: letter.refusal.fix, from: "line" });
  }

  submit() {
    const line = this.draft.text?.trim();
    if (!line) return this.playFix();
    this.history = [line, ...this.history.filter((each) => each !== line)];
    this.typed("");
    send({ line }, { label: line, from: "line" });
  }

  view() {
    const option = (choice, at) =>
      h(
        "li",
        { role: "option", id: `choice-${at}`, "aria-selected": at === this.chosen, onclick: () => this.take(choice) },
        h("code", choice.word),
        h("small.quiet", choice.about),
      );
    const isOpen = this.choices.length > 0;
    return [
      h("ul.scrolls", { role: "listbox", id: "choices", "aria-label": "Completions" }, this.choices.map(option)),
      h(
        "div.row",
        field("input.grow", LABEL, this.draft.text, (text) => this.typed(text), {
          placeholder: matchMedia("(pointer: fine)").matches ? "Press / to type any move. Tab completes." : LABEL,
          role: "combobox",
          "aria-controls": "choices",
          "aria-expanded": isOpen,
          "aria-activedescendant": isOpen ? `choice-${this.chosen}` : null,
          autocapitalize: "off",
          spellcheck: "false",
          onkeydown: (event) => this.pressed(event),
          onEnter: () => this.submit(),
        }),
        button("", "Play", () => this.submit(), { "aria-label": "Play the line" }),
      ),
    ];
  }
}
define("table-line", Line);
