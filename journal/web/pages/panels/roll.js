// The dice game: which roll is shown, or else a new one.

import { h } from "../core/dom.js";
import { actAs, isGm, may, plays } from "../core/offers.js";
import { isBusy, onAnswer } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { onSignal, signal } from "../core/signals.js";
import { table } from "../core/table.js";
import { onUndoOrRedo, wordsAfter } from "../core/undoing.js";
import { button, chip, group } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { figure, mayChange, named } from "../ui/things.js";
import { builder, isPristine } from "./roll-builder.js";
import { result } from "./roll-result.js";

const isOurs = (roll) => isGm() || roll.sides.some((side) => table.now.pcs.includes(side.who));
const inReach = () => table.now.rolls.filter((roll) => roll.is_open || plays("outcome", { roll: roll.id }).length > 0);
const madeBy = (move) => table.now.rolls.find((roll) => roll.move === move)?.id;

export const hasOpenRoll = () => table.now.rolls.some((roll) => mayChange(roll) && isOurs(roll));

export class Roll extends Panel {
  constructor() {
    super();
    onAnswer(({ move, from }, answer) => {
      if (from !== "roll" || answer.error) return;
      if (move.command === "roll") this.change({ awaited: { move: answer.move, seq: answer.seq }, built: {} });
      if (move.command === "outcome") this.show(null);
    });
    onUndoOrRedo(
      (played) => played.from === "roll" && (played.draft.built ? this.rollTurned(played) : this.outcomeTurned(played)),
    );
    onSignal("result", (roll) => {
      this.show(roll);
      signal("show", "Roll");
    });
    onSignal("roll", (start) => {
      actAs(start.who);
      this.change({ built: start, roller: start.who, shown: null });
      signal("show", "Roll");
    });
  }

  /** A roll that was undone is ready to be made again, until it is redone. */
  rollTurned({ draft, move, isUndone }) {
    const { built } = this.draft;
    if (isUndone) this.change({ shown: null, built: isPristine(built) ? draft.built : built });
    else if (JSON.stringify(built) === JSON.stringify(draft.built)) {
      this.change({ built: {} });
      this.show(madeBy(move));
    }
  }

  outcomeTurned(played) {
    const { roll } = played.draft;
    if (!table.now.rolls.some((each) => each.id === roll)) return;
    this.setWords(roll, wordsAfter(played, this.draft.words?.[roll]));
    if (isPristine(this.draft.built)) this.show(played.isUndone ? roll : null);
  }

  setWords(roll, text) {
    const kept = table.now.rolls.map(({ id }) => [id, this.draft.words?.[id]]);
    this.change({ words: { ...Object.fromEntries(kept), [roll]: text } });
  }

  show(shown) {
    const own = table.now.rolls.find((each) => each.id === shown)?.sides.find(({ who }) => table.now.pcs.includes(who));
    if (own) actAs(own.who);
    this.change({ shown, awaited: null, actor: null, aspect: null, isFree: false });
  }

  /** Another roll must not take the place of what a finger is about to tap, or of words that were typed. */
  get isFree() {
    const { shown, words } = this.draft;
    const roll = table.now.rolls.find((each) => each.id === shown);
    const isInSight = this.offsetParent && this.firstChild;
    return !(roll && mayChange(roll)) && !words?.[shown] && (!isInSight || (shown && (!roll?.waits || roll.is_hit)));
  }

  tableChanged() {
    const { awaited, built } = this.draft;
    const { rolls, seq } = table.now;
    const [latest] = rolls.filter((roll) => mayChange(roll) && isOurs(roll)).slice(-1);
    if (awaited && seq >= awaited.seq) {
      this.change({ offered: madeBy(awaited.move) });
      this.show(madeBy(awaited.move));
    } else if (latest && latest.id !== this.draft.offered && isPristine(built) && this.isFree) {
      this.change({ offered: latest.id });
      this.show(latest.id);
    }
    this.draw();
  }

  view() {
    const { shown, awaited } = this.draft;
    const totals = (roll) =>
      [...roll.sides.map((side) => side.total), roll.difficulty ?? []].flat().map(figure).join(" to ");
    const tab = (roll) =>
      chip(
        [named(roll.sides.map((side) => side.name).join(" vs ")), h(`small.${roll.result}`, ` ${totals(roll)}`)],
        roll.id === shown,
        () => this.show(roll.id),
        { key: roll.id },
      );
    const tabs = inReach().reverse().map(tab);
    const oracle = () => openForm("oracle", { lead: "It answers a question, or picks for you.", verb: "Ask" });
    const isRolling = awaited || (isBusy("roll") && !shown);
    return [
      group(
        ".row.strip",
        "Rolls",
        shown
          ? button(".chip", "‹ New roll", () => this.show(null))
          : h("h2.caption", tabs.length > 0 ? "Waiting:" : "A new roll"),
        tabs,
        !shown && table.now.runs_game && may("oracle") && button(".plain.at-end", "Oracle", oracle, { key: "oracle" }),
      ),
      shown ? result(this) : builder(this, isRolling),
    ];
  }
}
define("table-roll", Roll);
