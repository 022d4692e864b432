// One roll, and what can be done about it. Every move from here names that roll, and its words are kept with it.

import { h } from "../core/dom.js";
import { isOwn, may, plays } from "../core/offers.js";
import { isBusy, send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { cast, entry, table } from "../core/table.js";
import { act, button, chip, field, group, keypad, select } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { closeSheets, openSheet } from "../ui/sheet.js";
import { groupResult, named, thrown, verdict } from "../ui/things.js";

/** The aspects in play, the nearest first: the actor's own, the other side's, the scene's, and anyone's. */
function aspectsFor(actor, roll) {
  const scene = { name: "the scene", ...table.now.scene };
  const owners = new Set([actor, ...roll.sides.map((side) => entry(side.who)), scene, ...cast()]);
  return [...owners]
    .filter((owner) => owner && !owner.is_secret)
    .flatMap((owner) =>
      (owner.aspects ?? [])
        .filter((each) => !each.is_secret)
        .map((each) => [each.id, owner === actor ? each.name : `${each.name} (${owner.name})`]),
    );
}

class Reroll extends Panel {
  faces = "";

  constructor(reroll) {
    super();
    this.reroll = (dice) => {
      closeSheets();
      reroll(dice);
    };
  }

  view() {
    const set = (faces) => Object.assign(this, { faces }).draw();
    return h(
      "div.stack",
      keypad(this.faces, 4, set),
      act(this.faces.length < 4 && "Tap the four faces first.", ".primary", "Reroll with these", () =>
        this.reroll(this.faces),
      ),
      act("", "", "Roll for me", () => this.reroll("4dF")),
    );
  }
}
define("roll-again", Reroll);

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

export function result(panel) {
  const { shown, actor: chosen, isFree } = panel.draft;
  const roll = table.now.rolls.find((each) => each.id === shown);
  const words = panel.draft.words?.[shown] ?? "";
  const setWords = (text) => {
    const kept = table.now.rolls.map(({ id }) => [id, panel.draft.words?.[id]]);
    panel.change({ words: { ...Object.fromEntries(kept), [shown]: text } });
  };
  if (!roll?.waits)
    return [
      roll &&
        h(
          "div.result",
          roll.sides.map((side) => h("div.side", thrown(side))),
          verdict(roll),
        ),
      over(words, () => setWords("")),
    ];

  const play = (command, label, values) => {
    setWords("");
    send({ command, values: { roll: roll.id, words, ...values } }, { label, from: "roll", isQuiet: true });
  };
  const tried = (command, about) => plays(command, { roll: roll.id, ...about });
  const able = [
    ...new Set(["invoke", "compel", "outcome"].flatMap((command) => tried(command).map((each) => each.who))),
  ]
    .map(entry)
    .filter(Boolean);
  // Whoever can do something comes first, so that nobody acts for a side by default that only another can pay for.
  const rank = (each) => 2 * isOwn(each) + tried("invoke", { who: each.id }).some((offer) => !offer.off);
  const actor = able.find((each) => each.id === chosen) ?? [...able].sort((a, b) => rank(b) - rank(a))[0];
  const side = roll.sides.find((each) => each.who === actor?.id || each.helpers.includes(actor?.id));
  const together = table.now.rolls.filter((each) => each.move === roll.move);
  const board = h(
    "div.result.scrolls",
    together.length > 1
      ? groupResult(together)
      : roll.sides.map((each) =>
          h(`div.side${each === side && able.length > 1 ? ".acting" : ""}`, { key: each.faces }, thrown(each)),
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
  const others = group(
    ".wrap",
    "Who acts",
    able.length > 1 && [
      h("span.caption", "Act for"),
      able.map((each) => chip(named(each.name), each === actor, () => panel.change({ actor: each.id, aspect: null }))),
    ],
    assists(roll, play),
    everyone,
  );
  if (!actor) return [board, others];

  const aspects = aspectsFor(actor, roll);
  const [aspect] = aspects.find(([id]) => id === panel.draft.aspect) ?? aspects[0] ?? [];
  const busy = isBusy("roll") && "The last move is on its way.";
  const offOf = (command, about) => {
    const [offer] = tried(command, { who: actor.id, ...about });
    return (
      busy ||
      (!aspect && "There is no aspect to use.") ||
      (offer ? offer.off : `${actor.name} cannot do that in this roll.`)
    );
  };
  const invokeOff = offOf("invoke", { free: isFree || undefined });
  const invoke = (label, more) => play("invoke", label, { who: actor.id, aspect, free: !!isFree, ...more });
  const reroll = (dice) => invoke("Reroll", { reroll: true, dice });
  const askForDice = side?.is_typed || table.now.types_dice;
  const compel = (label, isRefused) =>
    act(offOf("compel"), "", label, () => play("compel", "Compel", { who: actor.id, aspect, accepted: isRefused }));
  const canBeCompelled = actor.kind === "pc" && table.now.gm && table.now.allowance > 0;
  const [teller] = [...tried("outcome", { who: actor.id }), ...(roll.result === "tie" ? [] : tried("outcome"))];
  const outcomeOff = busy || (teller ? teller.off : "Someone in the roll tells its outcome.");
  const close = () => play("outcome", "Outcome", { who: teller.who });
  const cost = isFree
    ? "A free invoke costs nothing."
    : `An invoke costs ${actor.kind === "pc" ? actor.name : "the GM"} a fate point${canBeCompelled ? ", and a compel earns one" : ""}.`;
  return [
    board,
    others,
    h(
      "div.row",
      select("Aspect", aspect, aspect ? aspects : [[null, "No aspect to use"]], (id) => panel.change({ aspect: id }), {
        class: "grow",
      }),
      chip("Free", isFree, () => panel.change({ isFree: !isFree }), {
        title: "An invoke that the table grants for nothing.",
      }),
    ),
    h(
      "div.row.even.spending",
      act(invokeOff, "", "Invoke +2", () => invoke("Invoke")),
      act(invokeOff, "", "Reroll", () => (askForDice ? openSheet("Reroll", new Reroll(reroll)) : reroll())),
      canBeCompelled && [compel("Compel −2", false), compel("Refuse compel", true)],
    ),
    h("p.hint", !busy && invokeOff ? h("span.trouble", invokeOff) : cost),
    h(
      "div.row",
      { key: "outcome" },
      field("input.grow", "What happens?", words, setWords, { onEnter: () => outcomeOff || close() }),
      act(outcomeOff, ".primary.go", "Outcome", close),
    ),
  ];
}
