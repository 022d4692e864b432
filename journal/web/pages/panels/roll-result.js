// One roll, and what can be done about it. Every move from here names that roll, and its outcome's words are kept with it.

import { h } from "../core/dom.js";
import { actAs, actors, isOwn, may, plays } from "../core/offers.js";
import { isBusy, send } from "../core/outbox.js";
import { cast, entry, isFate, table } from "../core/table.js";
import { act, button, chip, field, group } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { count, groupResult, named, thrown, verdict } from "../ui/things.js";
import { openHit } from "./hit.js";
import { invokes } from "./roll-invokes.js";

function over(words, forget) {
  const narrate = () => {
    forget();
    send({ command: "tell", values: { words } }, { label: "Narrate" });
  };
  return h(
    "div.empty",
    h("p", "That roll is over."),
    words && [h("q", { dir: "auto" }, words), may("tell") && act("", "", "Narrate those words", narrate)],
  );
}

function assists(roll, play) {
  const isIn = (id) => roll.sides.some((side) => side.who === id || side.helpers.includes(id));
  const helpers = roll.is_open ? cast().filter((each) => may("assist", each.id) && !isIn(each.id)) : [];
  const offer = (side) => {
    const label = roll.sides.length > 1 ? ["Assist ", named(side.name)] : "Assist +1";
    const values = { roller: side.who, roll: roll.id };
    const assist = () =>
      helpers.length > 1
        ? openForm("assist", { fixed: values })
        : play("assist", "Assist", { ...values, who: helpers[0].id });
    return act(isBusy("roll") && "The last move is on its way.", ".chip", label, assist, {
      title: "Adds 1 to their total, and costs nothing.",
    });
  };
  return helpers.length > 0 && roll.sides.map(offer);
}

/** Whoever lost may take it as a hit. That is likeliest for the side that was rolled against. */
function hits(roll, words, onTaken) {
  const offer = (side, at) => {
    const target = entry(side.who);
    const label = [named(side.name), ` takes the hit: ${count(Math.abs(roll.shifts), "shift")}`];
    return (
      target &&
      side.may_be_hit &&
      may("hit", side.who) &&
      button(at > 0 ? ".chip.primary" : ".chip", label, () => openHit(target, { roll, words, onTaken }), { key: "hit" })
    );
  };
  return roll.sides.map(offer);
}

/** What Fate lets a roll come to, beside its outcome, and the ways for others to take a hand in it. */
function inFate(roll, actor, side) {
  const [first] = roll.sides;
  const lead = side === first ? roll.shifts : -roll.shifts;
  const advantage = (title, values) => () =>
    openForm("aspect", {
      title,
      lead: "It lasts for the scene.",
      fixed: { drop: false, ...values },
      defaults: { who: table.now.scene ? "scene" : actor.id },
    });
  const [outsider] = actors("invoke").filter(
    (each) => !roll.sides.some(({ who, helpers }) => [who, ...helpers].includes(each.id)),
  );
  const invokeIn = (label, field) =>
    button(".chip", [label, named(first.name)], () =>
      openForm("invoke", {
        title: `${label}${first.name}`,
        lead: "It adds 2, for a fate point or a free invoke.",
        fixed: { roll: roll.id, reroll: false, helps: null, hinders: null, [field]: first.who },
        defaults: { who: outsider.id },
      }),
    );
  return [
    side &&
      !roll.is_hit &&
      lead >= 0 && [
        lead > 0 &&
          button(
            ".chip",
            "Create an advantage",
            advantage("An advantage", { boost: false, invokes: roll.has_style ? 2 : 1 }),
          ),
        (lead === 0 || roll.has_style) && button(".chip", "Take a boost", advantage("A boost", { boost: true })),
      ],
    roll.is_open &&
      !roll.is_hit &&
      outsider &&
      (!actor || table.now.runs_game) &&
      (table.now.runs_game && entry(first.who)?.kind === "pc"
        ? invokeIn("Invoke against ", "hinders")
        : [invokeIn("Invoke for ", "helps"), invokeIn("Invoke against ", "hinders")]),
  ];
}

export function result(panel) {
  const { shown, actor: chosen } = panel.draft;
  const roll = table.now.rolls.find((each) => each.id === shown);
  const words = panel.draft.words?.[shown] ?? "";
  const setWords = (text) => panel.setWords(shown, text);
  if (!roll?.waits)
    return [
      roll &&
        h(
          "div.result",
          roll.sides.map((side) => h("div.side", thrown(side, roll))),
          verdict(roll),
          h(
            "div.wrap",
            hits(roll, words, () => setWords("")),
          ),
        ),
      over(words, () => setWords("")),
    ];

  const play = (command, label, values, draft) =>
    send({ command, values: { roll: roll.id, ...values } }, { label, from: "roll", isQuiet: true, draft });
  const tried = (command, about) => plays(command, { roll: roll.id, ...about });
  const ids = new Set(["invoke", "compel", "outcome"].flatMap((command) => tried(command).map((each) => each.who)));
  const anyone = [...ids].map(entry).filter(Boolean);
  // A player may tell the other side's outcome, but does not act for them.
  const able = !table.now.runs_game && anyone.some(isOwn) ? anyone.filter(isOwn) : anyone;
  // Whoever can do something comes first, so that nobody acts for a side by default that only another can pay for.
  const rank = (each) => 2 * isOwn(each) + tried("invoke", { who: each.id }).some((offer) => !offer.off);
  const actor = able.find((each) => each.id === chosen) ?? [...able].sort((a, b) => rank(b) - rank(a))[0];
  const side = roll.sides.find((each) => each.who === actor?.id || each.helpers.includes(actor?.id));
  const together = table.now.rolls.filter((each) => each.move === roll.move);
  const board = h(
    `div.result${together.length > 1 ? ".together" : ""}`,
    together.length > 1
      ? groupResult(together)
      : roll.sides.map((each) =>
          h(`div.side${each === side && able.length > 1 ? ".acting" : ""}`, { key: each.faces }, thrown(each, roll)),
        ),
    verdict(roll),
    h("p.odds.quiet", `${side?.odds ?? roll.narration}.`),
  );
  const everyone =
    together.length > 1 &&
    table.now.runs_game &&
    button(".chip", "One outcome for all", () =>
      openForm("outcome", { fixed: { who: "everyone" }, lead: "Close every open roll, with the same words." }),
    );
  const actFor = (id) => {
    actAs(id);
    panel.change({ actor: id, aspect: null });
  };
  const others = group(
    ".wrap.acts",
    "Who acts",
    hits(roll, words, () => setWords("")),
    able.length > 1 &&
      h(
        "div.wrap",
        h("span.caption", "Act for"),
        able.map((each) => chip(named(each.name), each === actor, () => actFor(each.id))),
      ),
    assists(roll, play),
    isFate() && inFate(roll, actor, side),
    everyone,
  );
  if (!actor) return [board, others];

  const busy = isBusy("roll") && "The last move is on its way.";
  const [teller] = [...tried("outcome", { who: actor.id }), ...(roll.result === "tie" ? [] : tried("outcome"))];
  const outcomeOff = busy || (teller ? teller.off : "Someone in the roll tells its outcome.");
  const close = (more) => {
    setWords("");
    play("outcome", "Outcome", { who: teller.who, words, ...more }, { roll: roll.id, words });
  };
  const mayPay = isFate() && !roll.is_hit && side === roll.sides[0] && roll.shifts <= 0;
  return [
    board,
    others,
    !roll.is_hit && invokes(panel, roll, actor, side, play),
    h(
      "div.row.at-foot",
      { key: "outcome" },
      field("input.grow", "What happens?", words, setWords, { onEnter: () => outcomeOff || close() }),
      mayPay &&
        act(outcomeOff, "", "At a cost", () => close({ who: side.who, cost: true }), { title: "Succeed, at a cost." }),
      act(outcomeOff, ".primary.go", "Outcome", () => close()),
    ),
  ];
}
