// The card game.

import { card, cardName, count, problem, secretMark, standing } from "./board.js";
import { button, group, h } from "./dom.js";
import { poseDilemma } from "./forms.js";
import { line, saying } from "./lines.js";
import { act, change, draft, field, keepsSecrets, may, offers, send, state } from "./seat.js";
import { choice, moveForm, openSheet, pick } from "./sheet.js";

const USED = ["cards", "target", "telling"];
const play = (...parts) => send(saying(line(...parts), draft.telling), { used: USED });

export function cardsPanel() {
  const game = state.now.table.dilemma;
  const heading = game && h("h2.goal", h("bdi", game.goal), h("small", { role: "status" }, standing(game)));
  if (game?.status !== "playing") {
    return [
      h("div.row", heading),
      h(
        "div.empty",
        h("p", "No Dilemma is being played."),
        may("dilemma") && button(".primary", "Pose a Dilemma", poseDilemma),
      ),
    ];
  }
  const concede = () =>
    openSheet("Give the Dilemma up?", () => h("div.pair", choice("Concede", saying("concede", draft.telling), USED)));
  const standingCards = game.complications.map((each) => each.card);
  const target = standingCards.includes(draft.target) ? draft.target : (standingCards[0] ?? "layer");
  const [hand, buttons] = may("complicate") ? complicating(game) : playing(game, target);
  return [
    h("div.row", heading, act(".plain", "Concede", may("concede"), concede)),
    group(
      ".strip.problems",
      "Complications and layers",
      game.complications.map((each) =>
        button(".problem", problem(each), () => change({ target: each.card }), {
          key: each.card,
          "aria-pressed": each.card === target,
        }),
      ),
      game.layers.map((each) => h("span.problem", problem(each))),
    ),
    h("div.grow", hand),
    h("div.row", field("input", "telling", "What happens?")),
    // Keyed, so that a press meant for one turn cannot land on the next turn's button.
    h("div.row.even", { key: may("complicate") }, buttons),
  ];
}

function handOf(label, cards, chosen, choose) {
  const held = (code) =>
    button(".held", card(code), () => choose(code), { key: code, "aria-pressed": chosen.includes(code) });
  return group(cards.length > 6 ? ".wrap.many" : ".strip.hand", label, cards.map(held));
}

function complicating(game) {
  const cards = offers("complicate").flatMap((offer) => offer.card ?? []);
  const chosen = cards.filter((code) => draft.cards?.includes(code));
  const real = game.hand === null;
  const go = () =>
    real ? nameCards("Complicate", ["The GM's card"], (code) => ["complicate", code]) : play("complicate", chosen[0]);
  const label = chosen[0]
    ? `Complicate with the ${cardName(chosen[0])}`
    : real
      ? "Complicate"
      : "Complicate with the highest";
  return [
    [
      h(
        "p.caption",
        "The GM's hand",
        cards.length > 0 && keepsSecrets() ? secretMark() : `: ${count(game.gm_hand_size, "card")}`,
      ),
      handOf("The GM's hand", cards, chosen, (code) => change({ cards: chosen[0] === code ? [] : [code] })),
    ],
    act(".primary", label, true, go),
  ];
}

function playing(game, target) {
  const accept = act("", "Accept", may("accept", { card: target }), () => play("accept", target));
  const piles = `deck ${game.deck_size}, discards ${game.discard_size}`;
  if (game.hand === null) {
    const playReal = () => nameCards("Play", ["The card"], (code) => ["play", code, progressOn(code, target, game)]);
    const flipReal = () =>
      nameCards("Flip", ["The red Ace", "The card that turned up"], (...codes) => ["flip", ...codes]);
    return [
      h("p.caption", `A real deck: ${count(game.hand_size, "card")} in hand, ${piles}`),
      [accept, act("", "Flip", may("flip"), flipReal), act(".primary", "Play", may("play"), playReal)],
    ];
  }
  const chosen = game.hand.filter((code) => draft.cards?.includes(code));
  const progresses = (code) => may("play", { card: code, on: target });
  const draws = chosen.length === 1 && may("play", { card: chosen[0], on: undefined });
  const choose = (code) => {
    const others = chosen.filter((each) => each !== code && progresses(each) && progresses(code));
    change({ cards: chosen.includes(code) ? others : [...others, code] });
  };
  const playable = draws || (chosen.length > 0 && chosen.every(progresses));
  const gms = game.gm_hand?.length > 0 && [" · yours ", game.gm_hand.map(card), secretMark()];
  return [
    [h("p.caption", "The Player's hand", gms || ` · ${piles}`), handOf("The Player's hand", game.hand, chosen, choose)],
    [
      accept,
      act("", "Flip", chosen.length === 1 && may("flip", { card: chosen[0] }), () => play("flip", chosen)),
      act(".primary", draws ? "Play to draw" : "Play", playable, () => play("play", chosen, !draws && `on ${target}`)),
    ],
  ];
}

/** With a real deck the core knows no card beforehand. It needs a target only where there is a choice. */
const progressOn = (code, target, game) =>
  game.complications.length > 1 && (game.exhausted || "HD".includes(code[1])) && `on ${target}`;

function nameCards(verb, labels, write) {
  const deck = [..."HDSC"].flatMap((suit) => [..."A2345678"].map((rank) => [rank + suit, cardName(rank + suit)]));
  const fields = labels.map((label, at) => pick(`card${at}`, label, deck));
  openSheet(verb, () =>
    moveForm(verb, fields, (sent) => saying(line(write(...Object.values(sent))), draft.telling), USED),
  );
}
