// The dice game: building a roll, and what can be done about one.

import { dice, die, faceName, figure, signed, thrown, verdict } from "./board.js";
import { button, chip, group, h, options } from "./dom.js";
import { nobodyToPlay } from "./forms.js";
import { inReach, known, line, saying } from "./lines.js";
import { act, actors, change, characterCalled, draft, field, may, send, state } from "./seat.js";
import { choice, openSheet, sendAndClose } from "./sheet.js";

const DIFFICULTIES = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const BONUSES = [0, 1, 2, 3, 4, 5, 6, -1, -2];
const BUILT = ["aspects", "against", "faces", "bonus", "attempt"];

export const rollsInReach = () =>
  state.now.rolls.filter((roll) => ["invoke", "compel", "outcome"].some((command) => may(command, { roll: roll.id })));

const select = (label, value, choices, choose) =>
  h(
    "select",
    { key: label, "aria-label": label, value: String(value), onchange: (event) => choose(event.target.value) },
    options(choices),
  );

/** Only a tap changes which roll is shown, so another's roll cannot take the place of a half-built one. */
export function rollPanel() {
  const rolls = rollsInReach().map((roll) =>
    chip(
      [roll.open ? "Open: " : "Untold: ", h("bdi", roll.sides.map((side) => side.name).join(" vs "))],
      roll.id === draft.shown,
      () => change({ shown: roll.id, actor: null, aspect: null }),
      { key: roll.id },
    ),
  );
  if (!draft.shown) return builder(rolls);
  const roll = state.now.rolls.find((each) => each.id === draft.shown);
  const back = button(".chip", "‹ New roll", () => change({ shown: null }));
  return [
    group(".strip", "Rolls", back, rolls),
    roll
      ? result(roll)
      : h("p.empty", state.now.table.move < draft.shown && state.settling ? "Rolling…" : "That roll is over."),
  ];
}

/** Three keys for the faces of real dice, and the dice that they have filled. */
function keypad(name, most) {
  const faces = (draft[name] ?? "").slice(0, most);
  const sets = faces.padEnd(faces.length >= 4 ? most : 4, "?").match(/.{4}/g);
  const add = (face) => () => change({ [name]: (faces + face).slice(0, most) });
  const clear = () => change({ [name]: "" });
  return group(
    ".row.keypad",
    "Real dice",
    ["-", "0", "+"].map((face) => button(".key", die(face), add(face), { "aria-label": faceName(face) })),
    faces
      ? button(".plain.slots", [h("span.sets", sets.map(dice)), "×"], clear, {
          "aria-label": `Clear ${[...faces].map(faceName).join(", ")}`,
        })
      : h("small.quiet", "Real dice? Tap their four faces."),
  );
}

function builder(rolls) {
  const rollers = actors("roll");
  if (rollers.length === 0) return nobodyToPlay();
  const { table } = state.now;
  const who = rollers.includes(draft.roller) ? draft.roller : rollers[0];
  const others = table.characters.filter((each) => !each.secret && each.name !== who);
  const opponent = others.find((each) => each.name === draft.against);
  const difficulty = typeof draft.against === "number" ? figure(draft.against) : null;
  const build = (changes) => change({ roller: who, ...changes });

  const picked = draft.aspects ?? [];
  const usable = (owner) => owner.aspects.filter((name) => !owner.secret_aspects?.includes(name));
  const idOf = (owner, name) => `${owner.name}\n${name}`;
  const toggle = (id) =>
    build({ aspects: picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id] });
  const aspects = (owner) =>
    usable(owner).map((name) => {
      const id = idOf(owner, name);
      return chip(h("bdi", name), picked.includes(id), () => toggle(id), { key: id });
    });
  const side = (owner, faces) => [
    known(owner.name),
    ...usable(owner)
      .filter((name) => picked.includes(idOf(owner, name)))
      .map(known),
    faces && `/ ${faces}`,
  ];

  const roller = characterCalled(who);
  const most = opponent ? 8 : 4;
  const faces = (draft.faces ?? "").slice(0, most);
  const ready = (opponent || difficulty) && faces.length % 4 === 0;
  const roll = () => {
    // Whoever has thrown their own dice need not throw the opponent's.
    const theirs = faces.slice(4) || (faces && "4dF");
    const against = opponent ? side(opponent, theirs) : String(draft.against);
    const bonus = Number(draft.bonus) && `/ ${signed(Number(draft.bonus))}`;
    const start = line("roll", side(roller, faces.slice(0, 4)), bonus, "vs", against);
    const taken = ({ move }) => change({ shown: move, actor: who, aspect: null, real: !!faces });
    send(saying(start, draft.attempt), { used: BUILT, taken });
  };
  const against = (value, label) =>
    chip(label, draft.against === value, () => build({ against: value }), { key: value });
  const easy = DIFFICULTIES.slice(0, 5);
  const beyond = DIFFICULTIES.slice(5);
  return [
    group(
      ".strip",
      "Rolls",
      rollers.length > 1
        ? select(
            "Who rolls",
            who,
            rollers.map((name) => [name, name]),
            (name) => change({ roller: name }),
          )
        : h("h2.caption", "What helps?"),
      rolls,
    ),
    group(
      ".helps.grow",
      "Aspects that help",
      aspects(roller),
      usable(roller).length === 0 && h("p.quiet", "No aspects yet. Add some under Table."),
      opponent &&
        usable(opponent).length > 0 && [
          h("h2.caption", "What helps ", h("bdi", opponent.name), "?"),
          aspects(opponent),
        ],
    ),
    group(
      ".row.difficulties",
      "Difficulty",
      easy.map((each) => against(each, String(each))),
      select(
        "Other difficulty",
        beyond.includes(draft.against) ? draft.against : "",
        [["", "…"], ...beyond.map((each) => [each, String(each)])],
        (value) => build({ against: value === "" ? null : Number(value) }),
      ),
    ),
    group(
      ".strip",
      "Opponent",
      h("span.caption", others.length > 0 ? "or vs" : "1 is easy, 5 is hard"),
      [...others]
        .sort((a, b) => (b.npc !== roller.npc) - (a.npc !== roller.npc))
        .map((each) => against(each.name, h("bdi", each.name))),
    ),
    keypad("faces", most),
    h(
      "div.row",
      field("input", "attempt", "The attempt"),
      select(
        "Bonus",
        draft.bonus ?? 0,
        BONUSES.map((each) => [each, signed(each)]),
        (bonus) => build({ bonus }),
      ),
      act(".primary.go", "Roll", ready, roll),
    ),
  ];
}

function result(roll) {
  const about = { roll: roll.id };
  const rolls = (name) => roll.sides.some((each) => each.name === name);
  const able = [...new Set([...actors("invoke", about), ...actors("compel", about)])].filter(rolls);
  const side = roll.sides.find((each) => each.name === (able.includes(draft.actor) ? draft.actor : able[0]));
  const who = side?.name;
  const aspect = side?.aspects.find((each) => each.name === draft.aspect) ?? side?.aspects[0];
  const can = (command, free) => aspect && may(command, { ...about, who, free });
  const written = (command, ...more) => saying(line(command, known(who), inReach(aspect), more), draft.why);
  const spend = (command, ...more) => send(written(command, ...more), { used: ["why"] });
  const reroll = () =>
    draft.real || state.now.table.dice === "typed" ? rethrow(written) : spend("invoke", "--reroll");
  const teller = state.now.offers.find((offer) => offer.command === "outcome" && offer.roll === roll.id)?.who;
  const close = () =>
    send(saying(`outcome ${known(teller)}`, draft.why), { used: ["why"], taken: () => change({ shown: null }) });
  const rarer = () =>
    openSheet(aspect.name, () =>
      h(
        "div.stack",
        can("invoke", true) && choice("Invoke for +2, free", written("invoke", "--free"), ["why"]),
        can("invoke") && button("", "Reroll with real dice", () => rethrow(written)),
        can("compel") && choice("Refuse the compel", written("compel", "--refused"), ["why"]),
      ),
    );
  const row = (each) =>
    able.length > 1 && able.includes(each.name)
      ? button(".side", thrown(each), () => change({ actor: each.name, aspect: null }), {
          "aria-pressed": each === side,
        })
      : h("div.side", thrown(each));
  const odds = side?.odds && can("invoke") ? `${side.odds}.` : `${roll.narration}.`;
  const choices = (side?.aspects ?? []).map(({ name, owner }) => [
    name,
    owner === who ? name : `${name} (${owner ?? "scene"})`,
  ]);
  return [
    h(`div.grow.result${roll.sides.length > 1 ? "" : ".alone"}`, roll.sides.map(row), verdict(roll), h("p.odds", odds)),
    h(
      "div.row",
      select("Aspect", aspect?.name ?? "", aspect ? choices : [["", "No aspect to use"]], (name) =>
        change({ aspect: name }),
      ),
      act("", "⋯", aspect, rarer, { "aria-label": "More ways to use it" }),
    ),
    h(
      "div.row.even",
      act("", "Invoke +2", can("invoke"), () => spend("invoke")),
      act("", "Reroll", can("invoke"), reroll),
      act("", "Compel −2", can("compel"), () => spend("compel")),
    ),
    h("div.row", field("input", "why", "What happens?"), act(".primary.go", "Outcome", teller, close)),
  ];
}

function rethrow(written) {
  const go = (faces) => sendAndClose(written("invoke", "/", faces), ["why", "again"]);
  openSheet("Reroll", () =>
    h(
      "div.stack",
      keypad("again", 4),
      act(".primary", "Reroll with these", draft.again?.length === 4, () => go(draft.again)),
      act("", "Roll for me", true, () => go("4dF")),
    ),
  );
}
