// One character, place, item, thread or clock: what is known of it, and what can be done with it.

import { h } from "../core/dom.js";
import { isGm, may } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { define } from "../core/panel.js";
import { entry, isCharacter, isNear, keepAtHand, table } from "../core/table.js";
import { act, button } from "../ui/buttons.js";
import { closeDrawers, Lookup, openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { picture } from "../ui/picture.js";
import { nameAndSecrecy, points, secretMark, segments } from "../ui/things.js";
import { aspectRows } from "./aspects.js";
import { moveItem } from "./corrections.js";
import { openReveal } from "./reveal.js";
import { openSearch } from "./search.js";
import { pointButtons, sheetOf } from "./sheet.js";

export const KINDS = { pc: "PC", npc: "NPC", place: "Place", item: "Item", thread: "Thread", clock: "Clock" };

export function openEntry(shown) {
  if (isCharacter(shown)) keepAtHand(shown);
  openDrawer(shown.name, new Entry(shown));
}

function actions(shown) {
  const { id: who, kind, name, left, is_secret } = shown;
  const { runs_game, allowance, gm, pcs } = table.now;
  const isPerson = isCharacter(shown) && !left;
  const isOurs = runs_game || pcs.includes(who);
  const isPublic = !is_secret;
  const opener = (isOn, label, command, fixed = { who }, values) =>
    isOn && button("", label, () => openForm(command, { title: `${label}: ${name}`, fixed, values, entries: [shown] }));
  const award = () => {
    closeDrawers();
    send({ command: "give", values: { source: "gm", target: who, points: 1 } }, { label: "Award a fate point" });
  };
  const hasPoints = kind === "pc" && isPerson && allowance > 0;
  return h(
    "div.buttons",
    is_secret && button(".primary", "Reveal", () => openReveal(who)),
    hasPoints && isGm() && gm && act("", "", "Award a fate point", award),
    hasPoints && pointButtons(shown),
    opener(
      kind === "item" && !left && isPublic && (runs_game || !shown.holder || pcs.includes(shown.holder)),
      "Hand it over",
      "give",
      { what: "item", item: who },
    ),
    opener(true, "Add a fact", "about"),
    opener(isOurs || ["place", "item"].includes(kind), "Add a portrait", "picture"),
    opener(!left && ["thread", "clock"].includes(kind), "Resolve", "resolve"),
    opener(isOurs && !left, "Rename", "rename", { who, aspect: null }, { name }),
    opener(isOurs && !left && isPublic, "Nickname", "alias"),
    opener(isPerson && may("player", who), "Say who plays", "player"),
    opener(isOurs && !left, "Leave the story", "retire"),
    opener(left && isPublic && (runs_game || may("return", who)), "Bring back", "return"),
  );
}

class Entry extends Lookup {
  most = 10;

  constructor(shown) {
    super();
    this.shown = shown;
  }

  /** A move brings no news of someone who is not at hand. */
  isStale() {
    return super.isStale() || (!isNear(this.shown.id) && this.seq !== table.now.seq);
  }

  async fetch() {
    this.seq = table.now.seq;
    const found = await super.fetch();
    if (found.entry && isCharacter(found.entry)) keepAtHand(found.entry);
    return found;
  }

  query() {
    return ["entry", { move: this.shown.id, most: this.most }];
  }

  view() {
    const shown = entry(this.shown.id) ?? this.found?.entry ?? this.shown;
    const holder = entry(shown.holder);
    const about = [
      KINDS[shown.kind],
      shown.left,
      shown.player && `played by ${shown.player}`,
      holder && `held by ${holder.name}`,
      this.found?.names?.length && `also ${this.found.names.join(", ")}`,
    ];
    const held = table.now.entries.filter((item) => item.holder === shown.id && !item.left);
    const more = () => Object.assign(this, { most: this.most + 40 }).load();
    return h(
      "div.stack",
      h(
        "div.row",
        shown.picture && picture(shown.picture, shown.name, ".sitter"),
        h(
          "p.quiet.grow",
          { dir: "auto" },
          about.filter(Boolean).join(", "),
          shown.is_secret && secretMark(),
          shown.is_picture_secret && secretMark("Secret portrait"),
        ),
        shown.size && segments(shown),
        shown.kind === "pc" && !shown.left && table.now.allowance > 0 && points(shown.points),
      ),
      isCharacter(shown) && !shown.left ? sheetOf(shown) : aspectRows(shown, shown.id, false),
      actions(shown),
      held.length > 0 && h("p.quiet", { dir: "auto" }, `Holds ${held.map(nameAndSecrecy).join(", ")}`),
      this.whenFound(({ facts, passages, correctable, has_more }) => [
        facts.length > 0 && [
          h("h3.caption", "What is known"),
          h(
            "ul.facts",
            facts.map(({ text, secret }) => h("li", { dir: "auto" }, text, secret && secretMark())),
          ),
        ],
        h(
          "div.row",
          h("h3.caption.grow", "In the story, latest first"),
          button(".plain", "Search", () => openSearch(shown.name)),
        ),
        h(
          "ol",
          passages.map((told) => moveItem(told, correctable.includes(told.move))),
        ),
        has_more && button("", "Earlier", more),
      ]),
    );
  }
}
define("drawer-entry", Entry);
