// The story, with one pane of controls under the thumb.

import { h } from "../core/dom.js";
import { isOurTurn } from "../panels/cards.js";
import { hasOpenRoll } from "../panels/roll.js";
import { Tabs } from "./tabs.js";

export function phone({ heading, outbox, story, talk, roll, cards, tallies, cast, prep, menu, line, moves }) {
  const panes = [
    { label: "Story", sign: "❝", pane: h("section.dock", talk) },
    { label: "Roll", sign: "⚄", pane: h("section.dock.game", roll), calls: hasOpenRoll },
    { label: "Cards", sign: "♠\ufe0e", pane: h("section.dock.game", cards), calls: isOurTurn },
    { label: "Table", sign: "◈", pane: h("section.whole", tallies, cast), coversStory: true },
    prep && { label: "Prep", sign: "✎", pane: h("section.whole", prep), coversStory: true },
    { label: "More", sign: "≡", pane: h("section.whole", menu, line, moves), coversStory: true },
  ].filter(Boolean);
  const tabs = new Tabs(panes, ({ coversStory = false }) => (story.hidden = coversStory));
  return h(
    "main.phone",
    heading,
    outbox,
    story,
    panes.map((each) => each.pane),
    tabs,
  );
}
