// Invoking an aspect in a roll, and taking a compel there.

import { h } from "../core/dom.js";
import { plays } from "../core/offers.js";
import { isBusy } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { cast, entry, isFate, npcsInScene, table } from "../core/table.js";
import { act, chip, group, keypad, wrappingSelect } from "../ui/buttons.js";
import { closeDrawers, openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { consequenceOf, freeMark, named } from "../ui/things.js";

/** The aspects in play, the nearest first: the actor's own, the other side's, the scene's, the game's and anyone's. */
function aspectsFor(actor, roll) {
  const scene = { name: "the scene", ...table.now.scene };
  const game = { name: "the game", aspects: table.now.aspects };
  const owners = new Set([
    actor,
    ...roll.sides.map((side) => entry(side.who)),
    scene,
    game,
    ...npcsInScene(),
    ...cast(),
  ]);
  return [...owners]
    .filter((owner) => owner && !owner.is_secret)
    .flatMap((owner) => (owner.aspects ?? []).filter((each) => !each.is_secret).map((each) => ({ ...each, owner })));
}

class Reroll extends Panel {
  faces = "";

  constructor(reroll) {
    super();
    this.reroll = (dice) => {
      closeDrawers();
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

/** `play` makes a move in that roll. */
export function invokes(panel, roll, actor, side, play) {
  const { free_invokes, gm, allowance, types_dice } = table.now;
  const inPlay = aspectsFor(actor, roll);
  const choices = inPlay.map(({ id, name, owner }) => [id, owner === actor ? name : `${name} (${owner.name})`]);
  const [aspect] = choices.find(([id]) => id === panel.draft.aspect) ?? choices[0] ?? [];
  const canBeFree = !isFate() || aspect in free_invokes;
  const isFree = canBeFree && !!(panel.draft.isFree || free_invokes[aspect]?.is_boost);
  const busy = isBusy("roll") && "The last move is on its way.";
  const offOf = (command, about) => {
    const [offer] = plays(command, { roll: roll.id, who: actor.id, on: undefined, ...about });
    return (
      busy ||
      (!aspect && "There is no aspect to use.") ||
      (offer ? offer.off : `${actor.name} cannot do that in this roll.`)
    );
  };
  const invokeOff = isFree && isFate() ? busy : offOf("invoke", { free: isFree || undefined });
  const invoke = (label, more) => play("invoke", label, { who: actor.id, aspect, free: isFree, ...more });
  const reroll = (dice) => invoke("Reroll", { reroll: true, dice });
  const askToReroll = () => {
    if (side?.is_total)
      openForm("invoke", {
        fixed: { who: actor.id, aspect, roll: roll.id, reroll: true, free: isFree },
        values: { dice: "total=" },
      });
    else if (side?.is_typed || types_dice) openDrawer("Reroll", new Reroll(reroll));
    else reroll();
  };
  const compel = (label, isRefused) =>
    act(offOf("compel"), "", label, () => play("compel", "Compel", { who: actor.id, aspect, accepted: isRefused }));
  const canBeCompelled = !isFate() && actor.kind === "pc" && gm && allowance > 0;
  const freeOne = ({ id, name }) =>
    act(busy, ".chip", [named(name), freeMark(id)], () => invoke("Invoke", { aspect: id, free: true }), {
      key: id,
      "aria-label": `Invoke ${name} for free`,
    });
  // The free invoke on a consequence belongs to the other side.
  const free = inPlay.filter(
    ({ id, owner }) => id in free_invokes && !(consequenceOf(owner, id) && owner.kind === actor.kind),
  );
  const cost = isFree
    ? "A free invoke costs nothing."
    : `An invoke costs ${actor.kind === "pc" ? actor.name : "the GM"} a fate point${canBeCompelled ? ", and a compel earns one" : ""}.`;
  return [
    free.length > 0 && group(".wrap.free-invokes", "Free invokes", h("span.caption", "Free +2"), free.map(freeOne)),
    h(
      "div.row",
      wrappingSelect("Aspect", aspect ?? null, aspect ? choices : [[null, "No aspect to use"]], (id) =>
        panel.change({ aspect: id }),
      ),
      canBeFree &&
        chip("Free", isFree, () => panel.change({ isFree: !isFree }), { title: "An invoke that costs no fate point." }),
    ),
    h(
      "div.row.even.spending",
      act(invokeOff, "", "Invoke +2", () => invoke("Invoke")),
      act(invokeOff, "", "Reroll", askToReroll),
      canBeCompelled && [compel("Compel −2", false), compel("Refuse compel", true)],
    ),
    h("p.hint", !busy && invokeOff ? h("span.trouble", invokeOff) : cost),
  ];
}
