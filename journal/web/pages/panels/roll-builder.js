// The controls for a new roll. They fill in the same values as its form.

import { h } from "../core/dom.js";
import { actors, may, whyNot } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { cast, table } from "../core/table.js";
import { act, button, chip, field, group, keypad, select } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { figure, named, signed } from "../ui/things.js";
import { openWelcome } from "./seats.js";

const DIFFICULTIES = [1, 2, 3, 4, 5];
const RARE = [6, 7, 8, 0, -1, -2];
const BONUSES = [0, 1, 2, 3, 4, 5, 6, -1, -2];

export const isPristine = ({ who, ...built } = {}) =>
  Object.values(built).every((value) => value == null || value.length === 0);

function nobody() {
  const lacksPc = table.now.session.open && table.seat.kind === "player";
  const next = !table.now.session.open && may("session") && button("", "New session", () => openForm("session"));
  return h(
    "div.empty",
    h(
      "p",
      lacksPc
        ? "You have no character at the table."
        : cast().length > 0 || next
          ? whyNot("roll")
          : "Add a PC or an NPC to roll for.",
    ),
    lacksPc ? button(".primary", "Choose a character", openWelcome) : next,
  );
}

function helps(owner, chosen, set) {
  const usable = (owner.aspects ?? []).filter((each) => !each.is_secret);
  const toggle = (id) => set(chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id]);
  return [
    h(
      "h3.caption",
      usable.length > 0
        ? ["What helps ", named(owner.name), `? +1 each${usable.length > 4 ? `, of ${usable.length}` : ""}`]
        : [named(owner.name), " has no aspects yet."],
    ),
    usable.map(({ id, name }) => chip(named(name), chosen.includes(id), () => toggle(id), { key: id })),
  ];
}

export function builder(panel, isRolling) {
  const rollers = actors("roll");
  if (rollers.length === 0) return nobody();
  const { built = {}, roller: lastRoller } = panel.draft;
  const isEveryone = built.who === "everyone";
  const roller = rollers.find((each) => each.id === (built.who ?? lastRoller)) ?? rollers[0];
  const others = cast().filter((each) => !each.is_secret && each !== roller);
  const opponent = !isEveryone && others.find((each) => each.id === built.opponent);
  const build = (changes) => panel.change({ built: { who: roller.id, ...built, ...changes }, roller: roller.id });
  const own = (owner, ids) => (ids ?? []).filter((id) => owner.aspects?.some((each) => each.id === id));

  const faces = [built.dice, opponent && built.opponent_dice].filter((each) => /^[-0+]+$/.test(each ?? "")).join("");
  const needed = opponent ? 8 : 4;
  const lacks = faces.length % 4 !== 0 || (table.now.types_dice && faces.length < needed);
  const whose = faces.length >= 4 && opponent ? opponent : roller;
  const off =
    (isRolling && "The roll is on its way.") ||
    (!isEveryone && built.who && built.who !== roller.id && "Whoever was to roll has left. Choose again.") ||
    (!opponent && built.difficulty == null && "Choose a difficulty or an opponent.") ||
    (!isEveryone && lacks && `Tap the four faces of ${whose.name}'s dice.`);
  const roll = (missing = null) => {
    const values = {
      who: isEveryone ? "everyone" : roller.id,
      aspects: own(roller, built.aspects),
      dice: faces.slice(0, 4) || missing,
      bonus: built.bonus,
      words: built.words,
      ...(opponent
        ? {
            opponent: opponent.id,
            opponent_aspects: own(opponent, built.opponent_aspects),
            opponent_dice: faces.slice(4) || missing,
          }
        : { difficulty: built.difficulty }),
    };
    send({ command: "roll", values }, { label: "Roll", from: "roll", isQuiet: true });
  };
  const against = (difficulty) => build({ difficulty, opponent: null });
  const whoChoices = [
    ...rollers.map((each) => [each.id, each.name]),
    ...(table.now.runs_game && !table.now.types_dice ? [["everyone", "Each PC"]] : []),
  ];
  const mayAskForDice =
    table.now.types_dice && lacks && faces.length % 4 === 0 && (opponent || built.difficulty != null) && !isRolling;
  return [
    whoChoices.length > 1 &&
      h(
        "label.row",
        h("span.caption", "Who"),
        select("Who rolls", isEveryone ? "everyone" : roller.id, whoChoices, (who) => build({ who, aspects: [] }), {
          class: "grow",
        }),
      ),
    group(
      ".helps.scrolls",
      "Aspects that help",
      isEveryone
        ? h("p.quiet", "Each PC rolls against the difficulty, and can then invoke an aspect.")
        : [
            helps(roller, built.aspects ?? [], (aspects) => build({ aspects })),
            opponent &&
              helps(opponent, built.opponent_aspects ?? [], (opponent_aspects) => build({ opponent_aspects })),
          ],
    ),
    h("h3.caption", "Against a difficulty: 1 is easy, 5 is hard"),
    group(
      ".row.even.difficulties",
      "Difficulty",
      DIFFICULTIES.map((each) => chip(`${each}`, built.difficulty === each, () => against(each))),
      select(
        "Another difficulty",
        RARE.includes(built.difficulty) ? built.difficulty : null,
        [[null, "…"], ...RARE.map((each) => [each, figure(each)])],
        against,
      ),
    ),
    !isEveryone && [
      h(
        "div.row",
        { key: "opponent" },
        select(
          "Opponent",
          opponent?.id,
          [
            [null, "Or an opponent…"],
            ...others
              .sort((a, b) => (b.kind !== roller.kind) - (a.kind !== roller.kind))
              .map((each) => [each.id, `vs ${each.name}`]),
          ],
          (id) => build({ opponent: id, difficulty: null, opponent_aspects: [] }),
          { class: "grow" },
        ),
        select(
          "Bonus",
          built.bonus ?? 0,
          BONUSES.map((each) => [each, `Bonus ${signed(each)}`]),
          (bonus) => build({ bonus: bonus || null }),
        ),
      ),
      keypad(faces, needed, (all) => build({ dice: all.slice(0, 4), opponent_dice: all.slice(4) })),
    ],
    mayAskForDice &&
      faces &&
      h(
        "div.row",
        h("p.hint.trouble.grow", off),
        act("", "", "Roll those for me", () => roll("4dF")),
      ),
    h(
      "div.row",
      { key: "go" },
      field("input.grow", "What do they try?", built.words, (words) => build({ words }), {
        onEnter: () => off || roll(),
        enterkeyhint: "go",
      }),
      mayAskForDice && !faces && act("", "", "Roll for me", () => roll("4dF")),
      act(off, ".primary.go", isRolling ? "Rolling…" : "Roll", () => roll(), { key: "roll" }),
    ),
  ];
}
