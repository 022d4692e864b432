// Speaking, narrating and making notes.

import { h } from "../core/dom.js";
import { actors, isGm, isOwn, may, whyNot } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { table } from "../core/table.js";
import { onUndoOrRedo, wordsAfter } from "../core/undoing.js";
import { act, button, chip, field, group, select } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";

const PROMPTS = { say: "What they say", tell: "What happens", note: "For your eyes only", ooc: "No part of the story" };

const whisper = () =>
  openForm("whisper", { lead: "Only those you choose, and the GM, can read it.", verb: "Whisper it" });

export class Talk extends Panel {
  constructor() {
    super();
    onUndoOrRedo((played) => {
      if (played.from !== "talk") return;
      const begun =
        played.isUndone && !this.draft.words ? { begunAs: played.draft.command, who: played.draft.who } : {};
      this.change({ ...begun, words: wordsAfter(played, this.draft.words) });
    });
  }

  view() {
    const speakers = actors("say");
    const who = speakers.find((each) => each.id === this.draft.who) ?? speakers[0];
    const { words = "" } = this.draft;
    const usual = !may("tell") ? (isGm() ? "note" : "ooc") : who && isOwn(who) && !isGm() ? "say" : "tell";
    const chosen = this.draft.chosen === "say" && !who ? null : this.draft.chosen;
    // Words that were begun one way must not pass to another, if a session starts or ends meanwhile.
    const command = (words && this.draft.begunAs) || chosen || usual;
    // Words that were begun for one speaker must not pass to another.
    const isGone = command === "say" && this.draft.who && words && who?.id !== this.draft.who;
    const off =
      whyNot(command) ||
      (isGone && "That speaker has left. Choose another.") ||
      (!words.trim() && "Type some words first.");
    const submit = () => {
      if (off) return;
      const values = command === "say" ? { who: who.id, words } : { words };
      this.change({ words: "" });
      send(
        { command, values },
        { label: table.forms[command].label, from: "talk", isQuiet: true, draft: { command, ...values } },
      );
    };
    const way = (name, label) =>
      name in table.forms &&
      chip(label, command === name, () => this.change({ chosen: name, begunAs: name, who: who?.id }), { key: name });
    const choices = speakers.map((each) => [each.id, each.name]);
    const hasEnded = !table.now.session.open;
    return [
      hasEnded &&
        h(
          "div.row",
          h("p.quiet.grow", `Session ${table.now.session.number} has ended.`),
          may("session") && button("", "New session", () => openForm("session")),
        ),
      group(
        ".row.ways",
        "How to say it",
        who && way("say", "Speak"),
        way("tell", "Narrate"),
        way("note", "Note"),
        way("ooc", "Chat"),
        button(".chip.add", "Whisper", whisper),
        button(".chip.add", "Picture", () => openForm("picture"), { "aria-label": "Add a picture" }),
      ),
      command === "say" &&
        speakers.length > 1 &&
        select("Who speaks", who.id, choices, (id) => this.change({ who: id })),
      h(
        `div.row${command === "note" ? ".secret" : ""}`,
        { key: "words" },
        field(
          "textarea.grow",
          "Words",
          words,
          (text) => this.change({ words: text, begunAs: command, who: isGone ? this.draft.who : who?.id }),
          {
            rows: 2,
            placeholder: command === "say" && who ? `What ${who.name} says` : PROMPTS[command],
            onEnter: submit,
            enterkeyhint: "send",
          },
        ),
        act(off, ".primary", command === "note" ? "Keep" : "Send", submit),
      ),
    ];
  }
}
define("table-talk", Talk);
