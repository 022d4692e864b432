// What is waiting to be sent, what was refused, and what a move came to where the story is out of sight.

import { h } from "../core/dom.js";
import { notices, onNotice, tell } from "../core/notices.js";
import { isGm, may } from "../core/offers.js";
import { drop, letters, onAnswer, send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { look, table } from "../core/table.js";
import { act, button } from "../ui/buttons.js";
import { openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { blocks, phrase } from "../ui/prose.js";
import { correct } from "./corrections.js";

// Most moves are answered before this, and need no word.
const SLOW = 600;

const notice = ({ parts, corrects }) => [
  h("p", phrase(parts)),
  corrects &&
    h(
      "div.wrap",
      button("", `Correct move ${corrects}`, () => correct({ move: corrects })),
    ),
];

export function tellAnswers() {
  onAnswer((letter, answer) => {
    if (answer.error) return;
    const said = () => answer.notices.filter((each) => each.parts.length > 0).map(notice);
    if (!answer.move) return openDrawer(letter.label, () => [said(), blocks(answer.blocks)]);
    // The rows after those of the moves are advice on what to type next.
    const last = answer.blocks.map((block) => /\d/.test(block.gutter)).lastIndexOf(true);
    const told = letter.isQuiet ? [] : answer.blocks.slice(0, last + 1);
    if (told.length + said().length > 0) tell(() => [blocks(told), said()], { stays: said().length > 0 });
  });
}

const wordsOf = ({ line, values }) => line ?? values?.words ?? values?.name ?? values?.title ?? "";

function instead(letter, move, label) {
  drop(letter);
  send(move, { label });
}

async function reopen(letter) {
  const { command, values, move, is_inserted, is_secret } = letter.move;
  const then = move && !is_inserted ? await look("form", { move }) : null;
  const after = is_inserted ? await look("after", { move }) : null;
  if (after?.error) return tell(() => after.error.message);
  if (then?.error) return tell(() => then.error.message);
  drop(letter);
  openForm(command, { values, move, is_inserted, is_secret, then, after });
}

function remedies(letter) {
  const { move, refusal, label } = letter;
  const words = move.values?.words;
  const passage = (command, name) => act("", "", name, () => instead(letter, { command, values: { words } }, name));
  if (refusal.fix)
    return act("", ".primary", ["Play ", h("code", refusal.fix)], () => instead(letter, { line: refusal.fix }, label));
  if (!(move.command in table.forms) || move.command === "reveal") return null;
  if (refusal.is_wish) {
    return [
      isGm() && words && passage("note", "Make it a note"),
      act("", "", "The table may see it", () => instead(letter, { ...move, is_meant: true }, label)),
    ];
  }
  const isStory =
    words && !move.is_secret && !move.move && !["tell", "note", "whisper"].includes(move.command) && may("tell");
  return [
    !move.values.roll && button("", "Change it", () => reopen(letter)),
    isStory && letter.from && passage("tell", "Narrate those words"),
  ];
}

function letterView(letter) {
  const { refusal, trouble, label } = letter;
  // Those behind a letter that is stuck wait too.
  const isStuck = letters().some((each) => each.trouble && !each.refusal);
  const words = wordsOf(letter.move);
  const dismiss = () => {
    drop(letter);
    if (!refusal) tell(() => "It may have arrived already. Look at the story before you make it again.");
  };
  const state = refusal ? "Not played" : isStuck ? "Waiting to be sent" : "Sending";
  return h(
    `li.letter${refusal ? ".refused" : ""}`,
    { key: letter.id },
    h(
      "div.grow",
      h("p", h("b", `${state}: `), label, words && words !== label && [" · ", h("q", { dir: "auto" }, words)]),
      refusal ? h("p", refusal.parts ? phrase(refusal.parts) : refusal.message) : trouble && h("p.quiet", trouble),
      refusal && h("div.wrap", remedies(letter)),
    ),
    (refusal || isStuck) &&
      button(".plain", "×", dismiss, { "aria-label": refusal ? "Dismiss" : `Do not send ${label}` }),
  );
}

export class Outbox extends Panel {
  connectedCallback() {
    super.connectedCallback();
    this.stopNotices = onNotice(() => this.draw());
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.stopNotices();
  }

  view() {
    const every = letters();
    const due = every.filter((letter) => letter.refusal || letter.trouble || Date.now() - letter.at >= SLOW);
    if (due.length < every.length) setTimeout(() => this.draw(), SLOW / 2);
    const passing =
      notices.shown &&
      h(
        "li.letter",
        { key: "notice" },
        h("div.grow", notices.shown()),
        button(".plain", "×", () => tell(null), { "aria-label": "Dismiss" }),
      );
    return h("ul.scrolls", { role: "status", "aria-label": "Messages" }, due.map(letterView), passing);
  }
}
define("table-outbox", Outbox);
