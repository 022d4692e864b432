// The GM's notes and secrets, grouped by what they are about. Whatever is made here is secret.

import { h } from "../core/dom.js";
import { send } from "../core/outbox.js";
import { define } from "../core/panel.js";
import { isCharacter, isFate, table } from "../core/table.js";
import { act, button, chip, field, group } from "../ui/buttons.js";
import { Lookup, openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { picture } from "../ui/picture.js";
import { phrase } from "../ui/prose.js";
import { named } from "../ui/things.js";
import { correct } from "./corrections.js";
import { KINDS } from "./entry.js";
import { openRatings } from "./ratings.js";
import { openReveal } from "./reveal.js";

const NEW = {
  scene: "Scene",
  note: "Note",
  npc: "NPC",
  place: "Place",
  item: "Item",
  clock: "Clock",
  picture: "Picture",
};
const CHANGES_PREP = /^(secret_revealed|scene_set|session_started|character_(renamed|retired)|entry_returned)$/;
const PAUSE = 350; // in typing, before the search starts

function additions(entry) {
  const { id: who, kind, name } = entry;
  const adder = (label, command, fixed) =>
    button(
      ".plain",
      `+ ${label}`,
      () => openForm(command, { is_secret: true, title: `${label}, in secret: ${name}`, fixed, entries: [entry] }),
      {
        "aria-label": `${label} for ${name}`,
      },
    );
  const rename = () =>
    openForm("rename", { is_secret: true, fixed: { who, aspect: null }, values: { name }, entries: [entry] });
  return [
    (isCharacter(entry) || kind === "scene") && adder("Aspect", "aspect", { who, drop: false }),
    adder("Fact", "about", { who }),
    adder("Picture", "picture", { who }),
    isCharacter(entry) &&
      isFate() &&
      button(".plain", "+ Skills", () => openRatings(entry, { is_secret: true }), {
        "aria-label": `Skills for ${name}`,
      }),
    entry.is_secret && button(".plain", "Rename", rename, { "aria-label": `Rename ${name}` }),
  ];
}

function waiting({ move, parts, picture: id, waits }) {
  const done = () => send({ command: "resolve", values: { move } }, { label: "Mark as done" });
  const enlarge = () => openDrawer("Picture", () => picture(id, "The picture", ".whole"));
  const about = (verb) => ({ "aria-label": `${verb} move ${move}` });
  return h(
    "li.wrap.waiting",
    { key: move },
    id && button(".framed.thumbnail", picture(id), enlarge, about("Enlarge the picture of")),
    h("p.passage.grow", { dir: "auto" }, phrase(parts)),
    h(
      "div.row",
      button(".plain", "Change", () => correct({ move }), about("Change")),
      act("", ".plain", "Done", done, about("Done with")),
      !waits && button("", "Reveal", () => openReveal(move), about("Reveal")),
    ),
  );
}

function subject({ title, entry, secrets }) {
  const kind =
    entry && [entry.kind === "scene" ? "Staged scene" : KINDS[entry.kind], entry.left].filter(Boolean).join(", ");
  return h(
    "section.subject.secret",
    { key: entry?.id ?? title, "aria-label": title },
    h("div.wrap", h("h3", named(title), " ", h("small.quiet", kind)), entry && !entry.left && additions(entry)),
    h("ul", secrets.map(waiting)),
  );
}

export class Prep extends Lookup {
  most = 60;
  text = "";
  isAll = false;
  hasNews = true;

  connectedCallback() {
    super.connectedCallback();
    // It is looked up only while it can be seen.
    this.resizing = new ResizeObserver(() => this.tableChanged());
    this.resizing.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.resizing.disconnect();
  }

  isStale() {
    const isNews = (told) => told.move > this.head && (told.is_hidden || CHANGES_PREP.test(told.type));
    this.hasNews ||= super.isStale() || table.now.story.some(isNews);
    return this.hasNews && !!this.offsetParent;
  }

  query() {
    Object.assign(this, { head: table.now.head, hasNews: false });
    return ["prep", { most: this.most, text: this.text.trim(), is_all: this.isAll }];
  }

  typed(text) {
    clearTimeout(this.timer);
    Object.assign(this, { text, timer: setTimeout(() => this.load(), PAUSE) });
  }

  view() {
    const maker = ([command, label]) =>
      chip(`+ ${label}`, false, () => openForm(command, { is_secret: true }), {
        "aria-label": `Prepare: ${label}`,
        "aria-pressed": null,
      });
    const more = () => Object.assign(this, { most: Math.min(2000, this.most + 100), isAll: true }).load();
    return [
      group(".wrap", "Prepare in secret", Object.entries(NEW).map(maker)),
      field("input", "Find in the prep", this.text, (text) => this.typed(text), { type: "search", maxlength: 500 }),
      this.whenFound(({ groups, left_out }) => [
        groups.length > 0
          ? groups.map(subject)
          : h(
              "p.quiet",
              this.text.trim()
                ? "No secret holds that."
                : "What you prepare in secret waits here, until you reveal it.",
            ),
        left_out > 0 && button("", `Show older ones: ${left_out}`, more),
      ]),
    ];
  }
}
define("table-prep", Prep);
