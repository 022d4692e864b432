// A character's sheet. Each thing on it is changed where it is shown.

import { h } from "../core/dom.js";
import { actAs, actingPc, may } from "../core/offers.js";
import { define, Panel } from "../core/panel.js";
import { signal } from "../core/signals.js";
import { entry, isFate, table } from "../core/table.js";
import { button, chip, group, unless } from "../ui/buttons.js";
import { closeDrawers } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { portrait } from "../ui/picture.js";
import { box, capitalized, count, named, points, signed, traitLines } from "../ui/things.js";
import { aspectRow, aspectRows, openNewAspect } from "./aspects.js";
import { counters } from "./counters.js";
import { lostRoll, openHit } from "./hit.js";
import { openRatings, skillsWord } from "./ratings.js";

export const hasSheet = () => !!actingPc() && (isFate() || !!actingPc().skills);

const heading = (title, ...buttons) => h("div.row", h("h3.caption.grow", title), buttons);

function skills(owner, isOurs) {
  const rated = Object.entries(owner.skills ?? {});
  const roll = (skill) => () => {
    closeDrawers();
    signal("roll", { who: owner.id, skill });
  };
  const canRoll = !owner.is_secret && may("roll", owner.id);
  const skill = ([name]) =>
    canRoll ? chip(named(name), false, roll(name), { "aria-pressed": null }) : h("span.unrolled", named(name));
  const rung = (rating) =>
    h(
      "li.row",
      h("b.rating", signed(rating)),
      h("div.wrap.grow", rated.filter(([, each]) => each === rating).map(skill)),
    );
  const rate = () => openRatings(owner);
  if (rated.length === 0) return isOurs && isFate() && button(".primary", `Rate the ${skillsWord()}`, rate);
  return [
    heading(
      capitalized(skillsWord()) + (canRoll ? ": tap one to roll" : ""),
      isOurs && button(".plain", "Change", rate, { "aria-label": `Change the ${skillsWord()}` }),
    ),
    h("ul.ladder", [...new Set(rated.map(([, rating]) => rating))].map(rung)),
  ];
}

function harm(owner, isOurs) {
  const canBeHit = may("hit", owner.id) && !owner.is_secret;
  const whyNot = owner.out ? "They are out until the scene ends." : "Only their player or the GM can, in a session.";
  const track = ({ name, boxes }) => {
    const areOnes = boxes.every((each) => each.value === 1);
    const one = (each, at) => {
      const shifts = areOnes ? boxes.slice(0, at + 1).filter((other) => !other.marked).length : each.value;
      const off = each.marked
        ? "Stress clears when the conflict or the scene ends. Undo takes back a slip."
        : !canBeHit && whyNot;
      return unless(off, ".plain.boxed", box(each), () => openHit(owner, { shifts, isMental: name === "mental" }), {
        "aria-label": `${capitalized(name)} box ${at + 1}${each.marked ? ", marked" : ""}`,
      });
    };
    return h("div.wrap.boxes", owner.stress.length > 1 && h("span.caption", capitalized(name)), boxes.map(one));
  };
  const slot = ({ severity, shifts, aspect }) =>
    aspect
      ? aspectRow(
          owner,
          owner.id,
          isOurs,
          owner.aspects.find((each) => each.id === aspect),
        )
      : h("li.slot", `${capitalized(severity)} ${shifts}`);
  const roll = lostRoll(owner.id);
  const setBoxes = () =>
    openForm("sheet", {
      title: `Refresh and stress: ${owner.name}`,
      lead: "What is left empty stays as it is.",
      fixed: { who: owner.id, ratings: null, drop: false },
      entries: [owner],
    });
  return [
    heading(
      owner.out ? "Stress · out of the conflict" : "Stress",
      canBeHit && button(".plain", roll ? "Another hit" : "Take a hit", () => openHit(owner)),
      isOurs && button(".plain", "Change", setBoxes, { "aria-label": "Change refresh and stress" }),
    ),
    canBeHit &&
      roll &&
      button("", `Take the hit of the lost roll: ${count(Math.abs(roll.shifts), "shift")}`, () =>
        openHit(owner, { roll }),
      ),
    (owner.stress ?? []).map(track),
    owner.consequences && [heading("Consequences"), h("ul.slots", owner.consequences.map(slot))],
  ];
}

function stunts(owner, isOurs) {
  const about = { fixed: { who: owner.id }, entries: [owner], lead: "Its bonus is added when it is picked in a roll." };
  const row = ({ name, bonus, words }) => {
    const text = [
      h("b", named(name), bonus !== 0 && ` ${signed(bonus)}`),
      " ",
      h("small.quiet", { dir: "auto" }, words),
    ];
    const change = () =>
      openForm("stunt", { ...about, title: name, fixed: { who: owner.id, name }, values: { bonus, words } });
    return h(
      "li.row.aspect",
      { key: name },
      h("span.grow", text),
      isOurs && button(".plain", "Change", change, { "aria-label": `Change ${name}` }),
    );
  };
  const add = () => openForm("stunt", { ...about, title: "A new stunt", fixed: { who: owner.id, drop: false } });
  return [
    heading("Stunts", isOurs && button(".plain", "+ Stunt", add, { "aria-label": "Add a stunt" })),
    h("ul", (owner.stunts ?? []).map(row)),
  ];
}

/** Under the light rules, it has only what the character has been given. */
export function sheetOf(owner) {
  const isOurs = table.now.runs_game || table.now.pcs.includes(owner.id);
  const about = { entries: [owner] };
  const newCounter = () =>
    openForm("count", { ...about, title: `Keep a count: ${owner.name}`, fixed: { who: owner.id } });
  return h(
    "div.sheet",
    skills(owner, isOurs),
    isFate() && harm(owner, isOurs),
    heading(
      "Aspects",
      isOurs && button(".plain", "+ Aspect", () => openNewAspect(owner.id, about), { "aria-label": "Add an aspect" }),
    ),
    aspectRows(owner, owner.id, isOurs),
    (owner.stunts || (isFate() && isOurs)) && stunts(owner, isOurs),
    (owner.counters || isOurs) &&
      heading("Counters", isOurs && button(".plain", "+ Counter", newCounter, { "aria-label": "Keep a count" })),
    counters(owner),
    h("ul.quiet", traitLines(owner)),
  );
}

/** What can be done with a PC's fate points. */
export function pointButtons(pc) {
  const { id: who, name } = pc;
  const give = () => openForm("give", { title: `A fate point from ${name}`, fixed: { what: "points", source: who } });
  const compel = () =>
    openForm("compel", {
      title: `A compel: ${name}`,
      lead: `An aspect makes trouble for ${name}, who earns a fate point.${isFate() ? " To refuse costs one." : ""}`,
      fixed: { who, story: true },
    });
  return [
    may("give", who) && pc.points > 0 && button("", "Pass on a fate point", give),
    may("compel", who) && button("", isFate() ? "Compel" : "Compel the story", compel),
  ];
}

/** The player's own. */
export class Sheet extends Panel {
  view() {
    if (!hasSheet()) return null;
    const own = actingPc();
    const other = (each) => chip(named(each.name), each === own, () => actAs(each.id), { key: each.id });
    const hasPoints = table.now.allowance > 0;
    return [
      table.now.pcs.length > 1 && group(".wrap", "Whose sheet", table.now.pcs.map(entry).map(other)),
      h(
        "div.row",
        portrait(own),
        h("h2.grow", named(own.name)),
        hasPoints && [points(own.points), isFate() && h("small.quiet", `refresh ${own.refresh ?? 0}`)],
      ),
      sheetOf(own),
      hasPoints && h("div.buttons", pointButtons(own)),
    ];
  }
}
define("table-sheet", Sheet);
