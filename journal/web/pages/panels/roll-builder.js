// The controls for a new roll. They fill in the same values as its form.

import { h } from "../core/dom.js";
import { actAs, actingPc, actors, isOwn, may, whyNot } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { cast, isFate, npcsInScene, table } from "../core/table.js";
import { act, button, chip, field, group, keypad, select } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { figure, named, signed } from "../ui/things.js";
import { helps, skillSelect, skillWithRating } from "./roll-helps.js";
import { openWelcome } from "./seats.js";

const DIFFICULTIES = { light: [1, 2, 3, 4, 5], fate: [0, 1, 2, 3, 4] };
const ALL_DIFFICULTIES = [5, 6, 7, 8, 0, -1, -2];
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

/** Those who are likeliest come first: the other kind of character, and of those, whoever is in the scene. */
function opponentsOf(roller) {
  const inScene = npcsInScene();
  const rank = (each) => 2 * (each.kind !== roller.kind) + (inScene.includes(each) && !each.out);
  return cast()
    .filter((each) => !each.is_secret && each !== roller)
    .sort((a, b) => rank(b) - rank(a));
}

/** Under Fate, a roll starts against what this roller last met in the scene, or else against 0. */
function withOpposition(built, last, roller) {
  if (!isFate() || built.opponent || built.difficulty != null) return built;
  const isSame = last?.who === roller.id && last.scene === table.now.sight.scene && built.who !== "everyone";
  const isThere =
    isSame && (!last.opponent || opponentsOf(roller).some((each) => each.id === last.opponent && !each.out));
  const { opponent, opponent_skill, difficulty = null } = isThere ? last : { difficulty: 0 };
  return { opponent_skill, ...built, opponent, difficulty };
}

function difficulties(chosen, choose) {
  const usual = DIFFICULTIES[isFate() ? "fate" : "light"];
  const rare = ALL_DIFFICULTIES.filter((each) => !usual.includes(each));
  return group(
    ".row.even.difficulties",
    "Difficulty",
    isFate() && h("span.caption", "Against"),
    usual.map((each) => chip(`${each}`, chosen === each, () => choose(each))),
    select(
      "Another difficulty",
      rare.includes(chosen) ? chosen : null,
      [[null, "…"], ...rare.map((each) => [each, figure(each)])],
      choose,
    ),
  );
}

/** The values of the move. `missing` stands for dice that were not tapped. */
function valuesOf(built, roller, opponent, faces, missing) {
  const side = (owner, whose, dice) => ({
    [`${whose}skill`]: built[`${whose}skill`] || null,
    [`${whose}stunts`]: (built[`${whose}stunts`] ?? []).filter((name) =>
      owner.stunts?.some((each) => each.name === name),
    ),
    [`${whose}aspects`]: (built[`${whose}aspects`] ?? []).filter(
      (id) => !isFate() && owner.aspects?.some((each) => each.id === id),
    ),
    [`${whose}dice`]: dice || missing,
  });
  return {
    who: built.who === "everyone" ? "everyone" : roller.id,
    bonus: built.bonus,
    words: built.words,
    ...side(roller, "", faces.slice(0, 4)),
    ...(opponent
      ? { opponent: opponent.id, ...side(opponent, "opponent_", faces.slice(4)) }
      : { difficulty: built.difficulty }),
  };
}

export function builder(panel, isRolling) {
  const rollers = actors("roll");
  if (rollers.length === 0) return nobody();
  const { built: chosen = {}, roller: lastRoller, opposition } = panel.draft;
  const isEveryone = chosen.who === "everyone";
  const inTurn = rollers.find((each) => each.id === table.now.turn?.who && isOwn(each));
  const likeliest = chosen.who ?? actingPc()?.id ?? inTurn?.id ?? lastRoller;
  const roller = rollers.find((each) => each.id === likeliest) ?? rollers[0];
  const built = withOpposition(chosen, opposition, roller);
  const others = opponentsOf(roller);
  const opponent = !isEveryone && others.find((each) => each.id === built.opponent);
  const build = (changes) => panel.change({ built: { who: roller.id, ...chosen, ...changes }, roller: roller.id });

  const faces = [built.dice, opponent && built.opponent_dice].filter((each) => /^[-0+]+$/.test(each ?? "")).join("");
  const needed = opponent ? 8 : 4;
  const lacksDice = faces.length % 4 !== 0 || (table.now.types_dice && faces.length < needed);
  const whose = faces.length >= 4 && opponent ? opponent : roller;
  const lacksSkill = (owner, skill) =>
    isFate() &&
    owner?.skills &&
    skill == null &&
    `Choose the ${table.now.rule_set.skill_word} that ${owner.name} uses.`;
  const unready =
    (isRolling && "The roll is on its way.") ||
    (!isEveryone && built.who && built.who !== roller.id && "Whoever was to roll has left. Choose again.") ||
    (!opponent && built.difficulty == null && "Choose a difficulty or an opponent.") ||
    (!isEveryone && (lacksSkill(roller, built.skill) || lacksSkill(opponent, built.opponent_skill)));
  const off = unready || (!isEveryone && lacksDice && `Tap the four faces of ${whose.name}'s dice.`);
  const roll = (missing = null) => {
    const values = valuesOf(built, roller, opponent, faces, missing);
    const { who, opponent: against, difficulty } = values;
    panel.change({
      opposition: {
        who,
        scene: table.now.sight.scene,
        opponent: against,
        opponent_skill: built.opponent_skill,
        difficulty,
      },
    });
    send({ command: "roll", values }, { label: "Roll", from: "roll", isQuiet: true, draft: { built: values } });
  };
  const chooseRoller = (who) => {
    actAs(who);
    const unused = who === "everyone" ? { bonus: null, dice: null, opponent_dice: null, opponent: null } : {};
    build({ who, skill: null, stunts: [], aspects: [], ...unused });
  };
  const chooseOpponent = (id) =>
    build({
      opponent: id,
      difficulty: id || !isFate() ? null : 0,
      opponent_skill: null,
      opponent_stunts: [],
      opponent_aspects: [],
    });
  const whoChoices = [
    ...rollers.map((each) => [each.id, each.name]),
    ...(table.now.runs_game && !table.now.types_dice ? [["everyone", "Each PC"]] : []),
  ];
  const mayAskForDice = table.now.types_dice && lacksDice && faces.length % 4 === 0 && !unready;
  const added = [...(built.stunts ?? []), built.bonus && `bonus ${signed(built.bonus)}`].filter(Boolean);
  const extras = added.map((each) => [", ", named(each)]);
  const against = opponent
    ? [named(opponent.name), " ", skillWithRating(opponent, built.opponent_skill)]
    : figure(built.difficulty ?? 0);
  return [
    whoChoices.length > 1 &&
      h(
        "label.row",
        h("span.caption", "Who"),
        select("Who rolls", isEveryone ? "everyone" : roller.id, whoChoices, chooseRoller, { class: "grow" }),
      ),
    group(
      built.skill && roller.skills?.[built.skill] !== undefined && !isEveryone ? ".helps.decided" : ".helps",
      "What helps",
      isEveryone
        ? [
            h("p.quiet", "Each PC rolls against the difficulty, and can then invoke an aspect."),
            isFate() && skillSelect("Skill", {}, built.skill, (skill) => build({ skill })),
          ]
        : [helps(roller, "", built, build), opponent && helps(opponent, "opponent_", built, build)],
    ),
    !isFate() && h("h3.caption", "Against a difficulty: 1 is easy, 5 is hard"),
    !(opponent && isFate()) && difficulties(built.difficulty, (difficulty) => build({ difficulty, opponent: null })),
    !isEveryone && [
      h(
        "div.row",
        { key: "opponent" },
        select(
          "Opponent",
          opponent?.id,
          [
            [null, opponent ? "A difficulty instead" : "Or an opponent…"],
            ...others.map((each) => [each.id, `vs ${each.name}`]),
          ],
          chooseOpponent,
          { class: "grow" },
        ),
        select(
          "Bonus",
          built.bonus ?? 0,
          BONUSES.map((each) => [each, `Bonus ${signed(each)}`]),
          (bonus) => build({ bonus: bonus || null }),
        ),
      ),
      opponent &&
        isFate() &&
        skillSelect(`What ${opponent.name} uses`, opponent, built.opponent_skill, (opponent_skill) =>
          build({ opponent: opponent.id, opponent_skill }),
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
      "div.at-foot",
      { key: "go" },
      isFate() &&
        h("p.summary", skillWithRating(isEveryone ? null : roller, built.skill), extras, " against ", h("b", against)),
      h(
        "div.row",
        field("input.grow", "What do they try?", built.words, (words) => build({ words }), {
          onEnter: () => off || roll(),
          enterkeyhint: "go",
        }),
        mayAskForDice && !faces && act("", "", "Roll for me", () => roll("4dF")),
        act(off, ".primary.go", isRolling ? "Rolling…" : "Roll", () => roll(), { key: "roll" }),
      ),
    ),
  ];
}
