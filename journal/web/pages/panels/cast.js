// The scene and the cast.

import { h } from "../core/dom.js";
import { isOwn, may } from "../core/offers.js";
import { define, Panel } from "../core/panel.js";
import { cast, isFate, npcsInScene, pcs, table } from "../core/table.js";
import { button } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { portrait } from "../ui/picture.js";
import { amount, aspects, count, inConflict, nameAndSecrecy, named, points, secretMark, stress } from "../ui/things.js";
import { openScene } from "./aspects.js";
import { openTurns } from "./conflict.js";
import { counters } from "./counters.js";
import { openEntry } from "./entry.js";
import { openWho } from "./reading.js";
import { openWelcome } from "./seats.js";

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

function character(each, held = [], isInScene = true) {
  const [style, word] = inConflict(each);
  // A player steps their own counters here. With everyone's, five PCs would not fit.
  const hasSteps = table.now.pcs.includes(each.id);
  const counts = hasSteps ? [] : (each.counters ?? []).map((counter) => `${counter.name} ${amount(counter)}`);
  const has = [...counts, held.length > 0 && holds(held)].filter(Boolean);
  const about = h(
    "span.grow",
    h(
      "span.row",
      h("b.grow", named(each.name), each.is_secret && secretMark(), " ", h("small.quiet", each.player)),
      word && h("small.standing", word),
      each.kind === "pc" && table.now.allowance > 0 && points(each.points),
    ),
    isInScene && stress(each),
    aspects(each),
    has.length > 0 && h("small.quiet", { dir: "auto" }, has.join(" · ")),
  );
  return h(
    `li.character.${each.kind}${each.is_secret ? ".secret" : ""}${style}`,
    { key: each.id },
    button(".plain.row", [portrait(each), about], () => openEntry(each)),
    hasSteps && counters(each),
  );
}

function setting() {
  const { scene, aspects: ofTheGame } = table.now;
  const every = { aspects: [...(scene?.aspects ?? []), ...ofTheGame] };
  if (!scene && ofTheGame.length === 0) return h("p.quiet", "No scene yet.");
  return h(
    "div.character",
    button(".plain", [scene && h("b", named(scene.title)), aspects(every)], openScene, {
      "aria-label": "The scene and its aspects",
    }),
  );
}

export class Cast extends Panel {
  view() {
    const { pool, gm_points, allowance, turn, has_more_entries } = table.now;
    const held = itemsByHolder();
    const cards = (label, characters, isInScene) =>
      h(
        "ul",
        { "aria-label": label },
        characters.map((each) => character(each, held.get(each.id), isInScene)),
      );
    const inScene = npcsInScene();
    // In a long campaign the newest matter most.
    const others = cast()
      .filter((each) => each.kind === "npc" && !inScene.includes(each))
      .reverse();
    const purse = isFate() ? `the GM has ${count(gm_points, "point")}` : `the pool has ${count(pool, "point")}`;
    return [
      h(
        "div.row",
        h("h2.caption.grow", "The scene"),
        isFate() &&
          !turn &&
          may("turn") &&
          button(".plain", "+ Conflict", openTurns, { "aria-label": "Start a conflict" }),
        adder("scene", "Scene"),
      ),
      setting(),
      h(
        "div.row",
        h("h2.caption.grow", "PCs", allowance > 0 && ` · ${purse}`),
        table.seat.kind === "player"
          ? button(table.now.pcs.length > 0 ? ".plain" : ".primary", "+ PC", openWelcome, {
              "aria-label": "Choose a character",
            })
          : adder("pc", "PC"),
      ),
      cards(
        "PCs",
        pcs().sort((a, b) => isOwn(b) - isOwn(a)),
        true,
      ),
      h("div.row", h("h2.caption.grow", inScene.length > 0 ? "NPCs in the scene" : "NPCs"), adder("npc", "NPC")),
      inScene.length > 0 && [
        cards("NPCs in the scene", inScene, true),
        others.length > 0 && h("h2.caption", "Other NPCs"),
      ],
      cards("NPCs", others, false),
      has_more_entries && button(".plain", "Find someone else", openWho),
    ];
  }
}
define("table-cast", Cast);
