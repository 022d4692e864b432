// The story so far, and the ways to add words to it.

import { passage, secretMark } from "./board.js";
import { button, chip, form, group, h } from "./dom.js";
import { startSession, takeCharacter } from "./forms.js";
import { known, saying } from "./lines.js";
import { showAnswer } from "./reading.js";
import { actors, change, draft, field, keepsSecrets, may, send, state, tell } from "./seat.js";
import { choice, moveForm, openSheet, words } from "./sheet.js";

const VOICES = [
  ["tell", "Narrate", "What happens?"],
  ["note", "Secret note", "Only you will see this"],
  ["ooc", "Table talk", "Out of character"],
];

function told(move) {
  const number = h("small", move.move);
  const shown = passage(
    move,
    state.now.correctable.includes(move.move)
      ? button(".plain.mend", [number, "⋯"], () => mend(move), { "aria-label": `Change move ${move.move}` })
      : h("span.mend", number),
  );
  if (move.secret) {
    shown.classList.add("secret");
    // A secret move says so in its own words.
    if (move.type !== "secret_prepared") shown.firstChild.prepend(secretMark(move.hidden ? "Secret" : "Partly secret"));
  }
  return shown;
}

export const feed = () =>
  h("ol.feed", { "aria-label": "The story so far", "aria-live": "polite", tabindex: 0 }, state.now.feed.map(told));

function mend(move) {
  const { move: number, text } = move;
  const amend = (sent) => saying(`amend ${number}`, sent.words).replace(/^amend \d+$/, "$&:");
  openSheet(`Move ${number}`, () => [
    h("ol.quoted", passage(move)),
    text !== null && moveForm("Amend", [words("words", "Its words", {}, text)], amend),
    h(
      "div.pair",
      move.revealable && choice("Reveal", `reveal ${number}`),
      !move.hidden && choice("Star", `star ${number}`),
      number > 1 && choice("Strike", `strike ${number}`),
      button("", "Retype", () => retype(number)),
    ),
  ]);
}

function retype(number) {
  const typed = words("move", "The whole move, as it should have been", { required: true, ...RAW });
  openSheet(`Retype move ${number}`, () => moveForm("Amend", [typed], (sent) => `amend ${number} ${sent.move}`));
}

export function undo() {
  const number = state.now.undo;
  const move = state.now.feed.find((each) => each.move === number);
  const taking = `undo --move ${number}`;
  if (!move || !keepsSecrets() || move.author === "gm") {
    const taken = () => state.notice || tell({ text: `Took back move ${number}. \`redo\` brings it back.` });
    return send(taking, { taken });
  }
  openSheet("Undo someone else's move?", () => [
    h("ol.quoted", passage(move)),
    h("div.pair", choice("Undo it", taking)),
  ]);
}

// A phone's keyboard would turn -- into a dash, and capitalise the command.
const RAW = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

function voices() {
  const speakers = actors("say").map((name) => [`say ${known(name)}`, name, `${name} says…`]);
  const others = VOICES.filter(([command]) => may(command));
  const own = keepsSecrets() ? 0 : state.now.pcs.length;
  return [...speakers.slice(0, own), ...others, ...speakers.slice(own)];
}

export function talkPanel() {
  const every = voices();
  // A chosen voice that has gone is never swapped for another: a note must not become narration.
  const [voice, , prompt] = every.find(([start]) => start === draft.voice) ?? (draft.words ? [] : every[0]);
  const speak = () => voice && draft.words?.trim() && send(saying(voice, draft.words), { used: ["words"] });
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    speak();
  };
  const oninput = (event) => change({ words: event.target.value, voice: voice ?? draft.voice });
  const type = () => draft.line?.trim() && send(draft.line, { used: ["line"], taken: showAnswer });
  return [
    group(
      ".strip",
      "Whose words",
      may("session") && !state.now.table.session.open && button(".chip.primary", "Start a session", startSession),
      !keepsSecrets() && state.now.pcs.length === 0 && button(".chip", "Take a character", takeCharacter),
      every.map(([start, label]) =>
        chip(h("bdi", label), start === voice, () => change({ voice: start }), { key: start }),
      ),
    ),
    form(
      `.row${voice === "note" ? ".secret" : ""}`,
      speak,
      field("textarea", "words", "Words", {
        placeholder: prompt ?? "Choose whose words these are",
        rows: 2,
        enterkeyhint: "send",
        onkeydown,
        oninput,
      }),
      h("button.primary", { "aria-disabled": !voice || state.sending }, "Send"),
    ),
    form(
      ".row.typed",
      type,
      field("input", "line", "Type any move", { ...RAW, enterkeyhint: "go" }),
      h("button", { "aria-disabled": state.sending }, "Play"),
    ),
  ];
}
