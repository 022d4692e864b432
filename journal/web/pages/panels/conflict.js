// Whose turn it is, and passing the turn on.

import { h } from "../core/dom.js";
import { isOwn, may } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { cast, entry, npcsInScene, pcs, table } from "../core/table.js";
import { act, button, select } from "../ui/buttons.js";
import { closeDrawers, openDrawer } from "../ui/drawer.js";
import { inConflict, named, stress } from "../ui/things.js";

function play(values, label) {
  closeDrawers();
  send({ command: "turn", values }, { label, isQuiet: true });
}

const giveTurn = ({ id, name }) => play({ end: false, who: id }, `The turn of ${name}`);

function fighter(each) {
  const [style, word] = inConflict(each);
  const verb = table.now.runs_game ? "Give the turn" : "Take the turn";
  const canTake = may("turn", each.id) && table.now.turn?.who !== each.id;
  return h(
    `li.row.fighter${style}`,
    { key: each.id },
    h("div.grow", h("p", h("b", named(each.name)), " ", h("small.standing", word)), stress(each)),
    canTake && act("", word ? "" : ".primary", verb, () => giveTurn(each), { "aria-label": `${verb}: ${each.name}` }),
  );
}

function turns() {
  const { turn, runs_game } = table.now;
  const fighters = [...pcs(), ...npcsInScene()];
  const others = cast().filter((each) => !fighters.includes(each) && !each.is_secret && may("turn", each.id));
  const choices = others.reverse().map((each) => [each.id, each.name]);
  return [
    h("p.quiet", turn ? `Exchange ${turn.exchange}. When someone acts again, the next begins.` : "Who goes first?"),
    h("ul.stack", fighters.map(fighter)),
    choices.length > 0 &&
      select("Someone else", null, [[null, "Someone else…"], ...choices], (id) => id && giveTurn(entry(id))),
    turn && runs_game && act("", ".danger", "End the conflict", () => play({ end: true }, "End the conflict")),
  ];
}

export const openTurns = () => openDrawer("The conflict", turns);

export function turnBar() {
  const { turn, runs_game } = table.now;
  const whose = turn && entry(turn.who);
  if (!turn) return null;
  const isOurs = whose && isOwn(whose);
  const saying =
    isOurs && !runs_game ? ["Your turn, ", named(whose.name)] : [named(whose?.name ?? "Nobody"), "'s turn"];
  return h(
    `div.row.call${isOurs ? ".ours" : ""}`,
    { key: "turn", role: "status" },
    h("p.grow", h("b", saying), h("small.quiet", ` · exchange\u00a0${turn.exchange}`)),
    button("", runs_game ? "Next turn" : "Turns", openTurns),
  );
}
