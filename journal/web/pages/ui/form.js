// The form for any move, drawn from its declaration.

import { h } from "../core/dom.js";
import { drop, onAnswer, send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { inTab } from "../core/storage.js";
import { look, table } from "../core/table.js";
import { onUndoOrRedo } from "../core/undoing.js";
import { act, form } from "./buttons.js";
import { caution, countersNamed } from "./cautions.js";
import { aspectsFor, CONTROLS, entryChoices } from "./controls.js";
import { back, closeDrawers, openDrawer } from "./drawer.js";
import { passage, phrase } from "./prose.js";
import { secretMark } from "./things.js";

// An answer that takes longer is left to the outbox.
const PATIENCE = 1500;
const shelfName = (what) => `form ${table.seat.name} ${what}`;

/**
 * Opens a move's form. `fixed` values are not asked for, and `values` fill in the others.
 * `entries` are those that it names and that may not be at hand.
 * `defaults` yield to a draft that was left there. With `is_secret`, it cannot be made public.
 * With `move` it corrects that one, whose form as the server gave it is `then`; with `is_inserted` it follows it,
 * and `after` is the table as it stood there.
 */
export function openForm(command, about = {}) {
  const label = table.forms[command].label + (about.is_secret && command !== "note" ? ", in secret" : "");
  const title = about.title ?? (about.then ? `Correct move ${about.move}` : label);
  openDrawer(title, new Form({ ...about, command, title }));
}

onUndoOrRedo(({ draft, isUndone }) => draft.shelf && inTab.set(draft.shelf, isUndone ? draft : null));

/** After a reload. */
export function reopenForm() {
  const about = inTab.get(shelfName("open"));
  if (about?.command in table.forms) openForm(about.command, about);
}

class Form extends Panel {
  constructor(about) {
    super();
    Object.assign(this, { about, command: about.command, declared: table.forms[about.command] });
    this.isCorrection = !!about.move;
    // A form that was put away half filled is as it was left. A secret one shares no draft with a public one.
    const { command, fixed, move, is_secret, then } = about;
    this.shelf = shelfName(JSON.stringify([command, fixed, move, !!is_secret, then?.passage.version]));
    const defaults = Object.fromEntries(this.declared.controls.map((each) => [each.name, each.default]));
    const left = about.values ? null : inTab.get(this.shelf);
    this.values = {
      ...defaults,
      ...about.defaults,
      ...about.then?.values,
      ...about.values,
      ...left?.values,
      ...about.fixed,
    };
    this.wantsSecret = !!is_secret || !!left?.isSecret;
    for (const control of this.declared.controls.filter((each) => each.kind === "entry" && each.required)) {
      const [only, other] = entryChoices(control, this).filter(([value]) => typeof value === "number");
      if (only && !other) this.values[control.name] ??= only[0];
    }
    const asksForEntry = (each) => each.kind === "entry" && !(each.name in (fixed ?? {}));
    if (this.table.has_more_entries && this.declared.controls.some(asksForEntry)) {
      look("notebook").then(({ entries }) => this.update({ notebook: entries }));
    }
    this.keep();
  }

  get table() {
    return this.about.then?.table ?? this.about.after ?? table.now;
  }

  get entries() {
    const every = [...this.table.entries, ...(this.about.entries ?? []), ...(this.notebook ?? [])];
    const known = new Set();
    return every.filter(({ id }) => !known.has(id) && known.add(id));
  }

  /** Those that apply, given the values of the ones before them. */
  get controls() {
    const given = {};
    const has = ([name, values]) => values.includes(given[name]);
    return this.declared.controls.filter((control) => {
      const applies = (!control.when || has(control.when)) && !(control.unless && has(control.unless));
      const value = (applies && this.values[control.name]) || null;
      given[control.name] = control.kind === "flag" ? !!value : value;
      return applies;
    });
  }

  /** A move that names a secret can only be secret. */
  get namesSecret() {
    if (countersNamed(this)[0]?.is_secret) return true;
    return this.controls.some((control) => {
      const among =
        control.kind === "entry" ? this.entries : control.kind === "aspect" ? aspectsFor(control, this) : [];
      return among.some((each) => each.id === this.values[control.name] && each.is_secret);
    });
  }

  keep() {
    inTab.set(this.shelf, { values: this.values, isSecret: this.wantsSecret });
    inTab.set(shelfName("open"), { ...this.about, values: null });
  }

  closed() {
    inTab.set(shelfName("open"), null);
  }

  update(changes) {
    Object.assign(this, changes);
    if (!this.isConnected) return;
    this.keep();
    this.draw();
  }

  set(name, value) {
    // Another owner has other aspects.
    const owned = this.declared.controls.filter((each) => each.of === name).map((each) => [each.name, null]);
    this.update({ values: { ...this.values, ...Object.fromEntries(owned), [name]: value } });
  }

  press() {
    if (this.firstChild.reportValidity()) this.submit();
  }

  submit(more = {}) {
    if (this.isSending || this.uploaded != null) return;
    const { command, move, is_inserted, then, title } = this.about;
    const values = Object.fromEntries(this.controls.map(({ name }) => [name, this.values[name] ?? null]));
    // A secret that is corrected stays one.
    const is_secret = !then?.is_secret && this.declared.can_be_secret && (this.wantsSecret || this.namesSecret);
    const saw = { version: then?.passage.version };
    const draft = move ? null : { shelf: this.shelf, values: this.values, isSecret: is_secret };
    const id = send({ command, values, move, is_inserted, is_secret, saw, ...more }, { label: title, draft });
    // The outbox has the words now, and a reload must not offer them twice.
    inTab.set(this.shelf, null);
    this.closed();
    Object.assign(this, { isSending: true, problem: null });
    this.draw();
    const timer = setTimeout(() => done(), PATIENCE);
    const stop = onAnswer((letter, { error }) => letter.id === id && done(letter, error));
    const done = (letter, error) => {
      clearTimeout(timer);
      stop();
      if (!this.isConnected) return;
      if (!error) return closeDrawers();
      drop(letter);
      this.refused(error);
    };
  }

  /** If someone else has changed the move, its newer words are shown before it can be corrected again. */
  async refused(problem) {
    const then = this.about.then && (await look("form", { move: this.about.move }));
    const isNewer = then?.passage && then.passage.version !== this.about.then.passage.version;
    this.update({ isSending: false, problem, isNewer, about: isNewer ? { ...this.about, then } : this.about });
  }

  giveWayTo(command, about) {
    back();
    openForm(command, about);
  }

  view() {
    const { then, fixed = {}, verb, lead } = this.about;
    const isLocked = this.namesSecret || !!this.about.is_secret;
    const why = this.namesSecret ? "Secret, as is what it names" : "Secret until you reveal it";
    const secret = { name: "is secret", label: isLocked ? why : "Keep it secret", isLocked };
    const isSecret =
      then?.is_secret || this.command === "note" || (this.declared.can_be_secret && (this.wantsSecret || isLocked));
    const isRevealed = then?.passage.is_revealed;
    const off = this.isSending ? "It is being sent." : this.uploaded != null ? "The picture is being sent." : "";
    return form(
      `.stack${isSecret && !isRevealed ? ".secret" : ""}`,
      () => this.submit(),
      then
        ? h(
            "div.quoted",
            h("small.quiet", this.isNewer ? "Someone has changed it. It now reads:" : "It reads:"),
            passage(then.passage),
          )
        : h("p.quiet", lead ?? this.declared.summary.replaceAll("`", "")),
      this.controls
        .filter((control) => !(control.name in fixed))
        .filter((control) => !control.is_fate || this.table.rules !== "light" || this.values[control.name])
        // Most corrections are of the words.
        .sort((a, b) => (then ? (b.kind === "words") - (a.kind === "words") : 0))
        .map((control) =>
          CONTROLS[control.kind](control, this.values[control.name], (value) => this.set(control.name, value), this),
        ),
      caution(this),
      then?.passage.is_hidden
        ? isRevealed
          ? h("p.trouble", "It was revealed, so the table will see a change to what was shown.")
          : h("p", secretMark(), "It stays secret.")
        : this.declared.can_be_secret && CONTROLS.flag(secret, isSecret, (wantsSecret) => this.update({ wantsSecret })),
      this.problem &&
        h("p.trouble", { role: "alert" }, this.problem.parts ? phrase(this.problem.parts) : this.problem.message),
      this.problem?.is_wish && act("", "", "The table may see it", () => this.submit({ is_meant: true })),
      act(
        off,
        ".primary",
        this.isSending ? "Sending…" : (verb ?? (then ? "Correct it" : isSecret ? "Keep it secret" : "Play it")),
        () => {},
        { type: "submit", key: "submit" },
      ),
    );
  }
}
define("move-form", Form);
