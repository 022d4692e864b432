// The scene and the cast.

import { h } from "../core/dom.js";
import { isOwn, may } from "../core/offers.js";
import { define, Panel } from "../core/panel.js";
import { cast, table } from "../core/table.js";
import { button } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { portrait } from "../ui/picture.js";
import { aspects, count, nameAndSecrecy, named, points, secretMark } from "../ui/things.js";
import { openEntry, openScene } from "./entry.js";
import { openWelcome } from "./seats.js";
import { counters } from "./tallies.js";

const adder = (command, label) =>
  may(command) && button(".plain", `+ ${label}`, () => openForm(command), { "aria-label": table.forms[command].label });

const MOST_HELD = 8;

/** The latest of a character's items. Their own sheet lists them all. */
function holds(items) {
  const names = items.slice(-MOST_HELD).map(nameAndSecrecy);
  return `Holds ${names.join(", ")}${items.length > MOST_HELD ? `, and ${items.length - MOST_HELD} more` : ""}`;
}

function itemsByHolder() {
  const held = new Map();
  for (const item of table.now.entries.filter((each) => each.holder && !each.left)) {
    if (!held.has(item.holder)) held.set(item.holder, []);
    held.get(item.holder).push(item);
  }
  return held;
}

function character(each, held = []) {
  const isPc = each.kind === "pc";
  const about = h(
    "span.grow",
    h(
      "span.row",
      h("b.grow", named(each.name), each.is_secret && secretMark(), " ", h("small.quiet", each.player)),
      isPc && table.now.allowance > 0 && points(each.points),
    ),
    aspects(each),
    held.length > 0 && h("small.quiet", holds(held)),
  );
  return h(
    `li.character.${each.kind}${each.is_secret ? ".secret" : ""}`,
    { key: each.id },
    button(".plain.row", [portrait(each), about], () => openEntry(each)),
    counters(each, each.counters),
  );
}

export class Cast extends Panel {
  view() {
    const { scene, pool, allowance, pcs } = table.now;
    const of = (kind) => cast().filter((each) => each.kind === kind);
    const held = itemsByHolder();
    const card = (each) => character(each, held.get(each.id));
    const isPlayer = table.seat.kind === "player";
    return [
      h("div.row", h("h2.caption.grow", "The scene"), adder("scene", "Scene")),
      scene
        ? h(
            "div.character",
            button(".plain", [h("b", named(scene.title)), aspects(scene)], openScene, {
              "aria-label": "The scene and its aspects",
            }),
          )
        : h("p.quiet", "No scene yet."),
      h(
        "div.row",
        h("h2.caption.grow", "PCs", allowance > 0 && ` · the pool has ${count(pool, "point")}`),
        isPlayer
          ? button(pcs.length > 0 ? ".plain" : ".primary", "+ PC", openWelcome, { "aria-label": "Choose a character" })
          : adder("pc", "PC"),
      ),
      h(
        "ul",
        { "aria-label": "PCs" },
        of("pc")
          .sort((a, b) => isOwn(b) - isOwn(a))
          .map(card),
      ),
      h("div.row", h("h2.caption.grow", "NPCs"), adder("npc", "NPC")),
      // In a long campaign the newest matter most.
      h("ul", { "aria-label": "NPCs" }, of("npc").reverse().map(card)),
    ];
  }
}
define("table-cast", Cast);
