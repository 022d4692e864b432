// The moves that need a few fields.

import { button, h } from "./dom.js";
import { aspectList, fresh, holder, known, line, saying } from "./lines.js";
import { characterCalled, keepsSecrets, may, offers, state } from "./seat.js";
import { ask, choice, moveForm, openSheet, pick, text, tick, words } from "./sheet.js";

const name = (label = "Name") => text("name", label, { required: true });
const aspects = (more) => words("aspects", "Aspects, one to a line", more);
const secret = () => keepsSecrets() && tick("secret", "Keep it secret");
const flag = (sent, option) => sent[option] && `--${option}`;
const pcs = () => state.now.table.characters.filter((each) => !each.npc);

export function takeCharacter() {
  const free = offers("player").filter(
    (offer) => !characterCalled(offer.who).player && !characterCalled(offer.who).npc,
  );
  const fields = [name("Their name"), aspects({ placeholder: "Born on a Barge\nCannot Swim" })];
  openSheet("Who do you play?", () => [
    free.length > 0 &&
      h(
        "div.stack",
        free.map(({ who }) =>
          choice(["Take ", h("bdi", who)], line("player", known(who), "/", fresh(state.seat.name))),
        ),
        h("p.quiet", "Or make someone new."),
      ),
    moveForm("Make this character", fields, (sent) => line("pc", fresh(sent.name), aspectList(sent.aspects))),
  ]);
}

export function nobodyToPlay() {
  if (!state.now.table.session.open) {
    return h(
      "div.empty",
      h("p", "The session has ended."),
      may("session") && button(".primary", "Start a session", startSession),
    );
  }
  const [label, add] = keepsSecrets() ? ["Add an NPC", addNpc] : ["Take a character", takeCharacter];
  return h("div.empty", h("p", "There is nobody to roll for yet."), button(".primary", label, add));
}

export const addPc = () =>
  ask("New PC", "Add", [name(), aspects(), text("player", "Who plays them")], (sent) =>
    line("pc", fresh(sent.name), aspectList(sent.aspects), sent.player.trim() && `--player ${fresh(sent.player)}`),
  );

export const addNpc = () =>
  ask("New NPC", "Add", [name(), aspects(), secret()], (sent) =>
    line("npc", flag(sent, "secret"), fresh(sent.name), aspectList(sent.aspects)),
  );

/** `owner` is a character, or null for the scene. */
export const addAspect = (owner) =>
  ask(`New aspect for ${owner?.name ?? "the scene"}`, "Add", [name("Aspect"), !owner?.secret && secret()], (sent) =>
    line("aspect", (sent.secret || owner?.secret) && "--secret", holder(owner?.name), "/", fresh(sent.name)),
  );

export const setScene = () =>
  ask("New scene", "Start the scene", [name("Title")], (sent) => line("scene", fresh(sent.name)));

export const startSession = () =>
  ask("New session", "Start the session", [text("name", "Title, if it has one")], (sent) =>
    line("session", fresh(sent.name)),
  );

export const endSession = () =>
  ask("End the session", "End it", [words("words", "Closing words"), tick("cliffhanger", "On a cliffhanger")], (sent) =>
    saying(line("end", flag(sent, "cliffhanger")), sent.words),
  );

export const nameGm = () => ask("Name the GM", "Name them", [name()], (sent) => line("gm", fresh(sent.name)));

export function givePoint(offer) {
  const source = offer.who ? known(offer.who) : offer.on;
  const takers = [
    ...pcs().map((each) => [known(each.name), each.name]),
    ["pool", "The pool"],
    ...(state.now.table.gm ? [["gm", "The GM"]] : []),
  ].filter(([taker]) => taker !== source);
  openSheet(`A fate point from ${offer.who ?? "the pool"} to`, () =>
    h(
      "div.stack",
      takers.map(([taker, label]) => choice(label, `give ${source} ${taker} 1`)),
    ),
  );
}

export function retire(who) {
  const why = pick("why", "Why", [
    ["--away", "Away for now"],
    ["--dead", "Dead"],
    ["", "Retired"],
  ]);
  ask(`${who} leaves`, "Take them out", [why, words("words", "How")], (sent) =>
    saying(line("retire", known(who), sent.why), sent.words),
  );
}

export const remember = (kind) =>
  ask(`New ${kind}`, "Remember it", [name(), words("words", "What is known"), secret()], (sent) =>
    saying(line(kind, flag(sent, "secret"), fresh(sent.name)), sent.words),
  );

export const addFact = (entry) =>
  ask(
    `About ${entry.name}`,
    "Remember it",
    [words("words", "A fact", { required: true }), !entry.secret && secret()],
    (sent) => saying(line("about", (sent.secret || entry.secret) && "--secret", known(entry.name)), sent.words),
  );

export const throwDice = () =>
  ask(
    "Other dice",
    "Throw",
    [text("dice", "Dice", { required: true, placeholder: "2d6+1" }), text("words", "What for")],
    (sent) => saying(line("dice", sent.dice), sent.words),
  );

export function poseDilemma() {
  const fields = [
    name("The goal"),
    pick("player", "Whose it is", [["", "The whole table's"], ...pcs().map((each) => [known(each.name), each.name])]),
    pick(
      "layers",
      "Layers",
      [3, 2, 1].map((each) => [each, each]),
    ),
    pick(
      "extra",
      "Extra cards (one makes a fairer game)",
      [0, 1, 2, 3].map((each) => [each, String(each)]),
    ),
    tick("physical", "With a real deck"),
  ];
  ask("Pose a Dilemma", "Deal", fields, (sent) =>
    line(
      `dilemma --layers ${sent.layers} --extra ${sent.extra}`,
      flag(sent, "physical"),
      sent.player && `--player ${sent.player}`,
      fresh(sent.name),
    ),
  );
}
