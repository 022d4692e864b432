// The card game.

import { h } from "../core/dom.js";
import { isGm, may, plays, whyNot } from "../core/offers.js";
import { isBusy, send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { entry, table } from "../core/table.js";
import { onUndoOrRedo, wordsAfter } from "../core/undoing.js";
import { act, button, field, group, unless } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { card, cardName, count, named, problem, secretMark, standing } from "../ui/things.js";

const ENDINGS = {
  solved: "The last layer is solved.",
  too_complex: "The hand is empty. What tools are missing, and where? That is the next quest.",
  conceded: "The Player gave it up.",
};

export const isOurTurn = () => may(isGm() ? "complicate" : "play");

function notOurs() {
  const { game, pcs, runs_game } = table.now;
  const isOthers = !runs_game && game.player && !pcs.some((id) => entry(id).name === game.player);
  return isOthers && `This is ${game.player}'s Dilemma.`;
}

/** After a loss: a quest for better tools, or another try. */
function lostOne({ move, goal }) {
  const quest = () =>
    openForm("dilemma", {
      title: "A quest",
      lead: `What would help with “${goal}”?`,
      fixed: { quest_for: move },
      defaults: { extra: 1 },
      verb: "Deal",
    });
  const again = () =>
    openForm("dilemma", {
      title: goal,
      lead: "Each solved quest gives it one more card.",
      fixed: { again: move, goal: null },
      verb: "Deal",
    });
  return h(
    "div.wrap.lost",
    { key: move },
    h("em", named(goal)),
    unless(whyNot("dilemma"), "", "Go on a quest", quest, { "aria-label": `Go on a quest for ${goal}` }),
    unless(whyNot("dilemma"), "", "Try again", again, { "aria-label": `Try again: ${goal}` }),
  );
}

export class Cards extends Panel {
  constructor() {
    super();
    onUndoOrRedo((played) => played.from === "cards" && this.change({ words: wordsAfter(played, this.draft.words) }));
  }

  play(command, label, values) {
    const { words } = this.draft;
    this.change({ cards: [], target: null, words: "" });
    send({ command, values: { ...values, words } }, { label, from: "cards", isQuiet: true, draft: { words } });
  }

  /** With a real deck, the cards are named in the move's form. */
  name(command, values) {
    const { words } = this.draft;
    this.change({ words: "" });
    openForm(command, { values: { ...values, words }, lead: "Name what is on the table." });
  }

  off(command, otherwise) {
    const why = whyNot(command) && (notOurs() || whyNot(command));
    return (isBusy("cards") && "The last move is on its way.") || why || otherwise;
  }

  hand(label, cards, choose) {
    const held = (code) =>
      button(".held", card(code), () => choose(code), {
        key: code,
        "aria-pressed": !!this.draft.cards?.includes(code),
      });
    return group(`.wrap.hand.scrolls${cards.length > 7 ? ".many" : ""}`, label, cards.map(held));
  }

  complicating(game) {
    const cards = plays("complicate").map((each) => each.card);
    const chosen = cards.find((code) => this.draft.cards?.includes(code));
    const isReal = game.hand === null;
    const go = () => (isReal ? this.name("complicate") : this.play("complicate", "Complicate", { card: chosen }));
    return [
      h("h3.caption", `The GM's hand: ${count(game.gm_hand_size, "card")}`, cards.length > 0 && isGm() && secretMark()),
      this.hand("The GM's hand", cards, (code) => this.change({ cards: chosen === code ? [] : [code] })),
      "A higher card is a worse Complication, and costs more to resolve.",
      act(
        this.off("complicate"),
        ".primary",
        isReal ? "Complicate" : `Complicate with the ${chosen ? cardName(chosen) : "highest"}`,
        go,
      ),
    ];
  }

  playing(game, target) {
    const hand = game.hand ?? [];
    const chosen = hand.filter((code) => this.draft.cards?.includes(code));
    const progresses = (code) => plays("play", { card: code, on: target ?? "layer" }).length > 0;
    const draws = chosen.length === 1 && plays("play", { card: chosen[0], on: undefined }).length > 0;
    const choose = (code) => {
      const others = chosen.filter((each) => each !== code && progresses(each) && progresses(code));
      this.change({ cards: chosen.includes(code) ? others : [...others, code] });
    };
    const isReal = game.hand === null;
    const canFlip = isReal || (chosen.length === 1 && plays("flip", { card: chosen[0] }).length > 0);
    const isLast = chosen.length > 0 && chosen.length === hand.length && !draws;
    const rule = game.exhausted
      ? "Exhausted: black cards now count as progress, at a cost."
      : "Black draws that many cards. Red makes progress.";
    const order = (title, more) => h("small", title, more);
    const onTarget = { on: game.complications.length > 1 ? target : null };
    return [
      h(
        "h3.caption",
        `The Player's hand: ${count(game.hand_size, "card")} · deck ${game.deck_size}`,
        game.gm_hand?.length > 0 && [" · yours: ", game.gm_hand.map(card), secretMark()],
      ),
      this.hand("The Player's hand", hand, choose),
      isLast
        ? h("span.trouble", "That is your whole hand. Unless it solves the last layer, the game is lost.")
        : `${rule} An empty hand loses.`,
      [
        act(this.off("accept", !target && "No Complication stands."), "", ["Accept", order("it comes true")], () =>
          this.play("accept", "Accept", { card: target }),
        ),
        act(
          this.off("flip", !canFlip && "Choose a red Ace first."),
          "",
          ["Flip", order("red Ace turns a layer")],
          () => (isReal ? this.name("flip") : this.play("flip", "Flip", { ace: chosen[0] })),
        ),
        act(
          this.off("play", !isReal && chosen.length === 0 && "Choose one black card, or any red ones."),
          ".primary",
          ["Play", order(draws ? "to draw" : chosen.length > 0 ? "for progress" : "a card")],
          () =>
            isReal ? this.name("play", onTarget) : this.play("play", "Play cards", { cards: chosen, ...onTarget }),
        ),
      ],
    ];
  }

  view() {
    const { game } = table.now;
    if (game?.status !== "playing") {
      const pose = () => openForm("dilemma", { defaults: { extra: 1 }, verb: "Deal" });
      return h(
        "div.empty",
        game
          ? [
              h(`p.ending.${game.status}`, standing(game)),
              h("h2", named(game.goal)),
              h("p.quiet", ENDINGS[game.status]),
            ]
          : h(
              "p.quiet",
              "A Dilemma is a card game about one goal. The GM plays Complications, and a Player works through them.",
            ),
        unless(whyNot("dilemma"), game ? "" : ".primary", "Pose a Dilemma", pose),
        game?.lost.map(lostOne),
      );
    }
    const cards = game.complications.map((each) => each.card);
    const target = cards.includes(this.draft.target) ? this.draft.target : cards[0];
    const isGmsTurn = may("complicate");
    const [caption, hand, hint, buttons] = isGmsTurn ? this.complicating(game) : this.playing(game, target);
    const complication = (each) =>
      button(".problem", problem(each), () => this.change({ target: each.card }), {
        key: each.card,
        "aria-pressed": each.card === target,
      });
    return [
      h(
        "div.row",
        h(
          "h2.goal.grow",
          named(game.goal),
          h("small", { role: "status" }, standing(game), game.for && [" · a quest for ", named(game.for)]),
        ),
        unless(notOurs() || whyNot("concede"), ".plain", "Concede", () =>
          openForm("concede", { fixed: { who: null }, lead: "The Player gives up this Dilemma.", verb: "Give it up" }),
        ),
      ),
      group(
        ".row.strip.problems",
        "Complications and layers",
        game.complications.map(complication),
        game.layers.map((each) => h("span.problem", problem(each))),
        h("small.quiet", "Clear each Complication, then solve the layers."),
      ),
      caption,
      hand,
      h("p.hint", hint),
      field("input", "What happens?", this.draft.words, (words) => this.change({ words }), { key: "words" }),
      // Keyed, so that a press meant for one turn cannot land on the next turn's button.
      h("div.row.even.moves", { key: isGmsTurn }, buttons),
    ];
  }
}
define("table-cards", Cards);
