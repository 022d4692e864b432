// The dice game: which roll is shown, or else a new one.

import { h } from "../core/dom.js";
import { isGm, plays } from "../core/offers.js";
import { isBusy, onAnswer } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { table } from "../core/table.js";
import { button, chip, group } from "../ui/buttons.js";
import { figure, named } from "../ui/things.js";
import { builder, isPristine } from "./roll-builder.js";
import { result } from "./roll-result.js";

const isOurs = (roll) => isGm() || roll.sides.some((side) => table.now.pcs.includes(side.who));
const inReach = () => table.now.rolls.filter((roll) => roll.is_open || plays("outcome", { roll: roll.id }).length > 0);

export const hasOpenRoll = () => table.now.rolls.some((roll) => roll.is_open && isOurs(roll));

export class Roll extends Panel {
  constructor() {
    super();
    onAnswer(({ move, from }, answer) => {
      const isOwn = from === "roll" && move.command === "roll";
      if (isOwn && !answer.error)
        this.change({ made: { move: answer.move, values: move.values }, awaited: answer.move, built: {} });
      if (from === "roll" && move.command === "outcome" && !answer.error) this.show(null);
    });
  }

  show(shown) {
    this.change({ shown, awaited: null, actor: null, aspect: null, isFree: false });
  }

  /** Another roll must not take the place of what a finger is about to tap, or of words that were typed. */
  get isFree() {
    const { shown, words } = this.draft;
    const roll = table.now.rolls.find((each) => each.id === shown);
    const isInSight = this.offsetParent && this.firstChild;
    return !roll?.is_open && !words?.[shown] && (!isInSight || (shown && !roll?.waits));
  }

  tableChanged() {
    const { made, awaited, built } = this.draft;
    const { rolls, head, may_redo } = table.now;
    const [latest] = rolls.filter((roll) => roll.is_open && isOurs(roll)).slice(-1);
    if (awaited && head >= awaited) this.show(rolls.find((roll) => roll.move === awaited)?.id);
    else if (made && !awaited && may_redo && head < made.move) {
      // It was undone, so it is ready to be made again.
      this.change({ made: null, shown: null, built: isPristine(built) ? made.values : built });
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
    const isRolling = awaited || (isBusy("roll") && !shown);
    return [
      group(
        ".row.strip",
        "Rolls",
        shown
          ? button(".chip", "‹ New roll", () => this.show(null))
          : h("h2.caption", tabs.length > 0 ? "Waiting:" : "A new roll"),
        tabs,
      ),
      shown ? result(this) : builder(this, isRolling),
    ];
  }
}
define("table-roll", Roll);
