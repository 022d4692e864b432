// The story, with one pane of controls under the thumb.

import { h } from "../core/dom.js";
import { isOurTurn } from "../panels/cards.js";
import { hasOpenRoll } from "../panels/roll.js";
import { hasSheet } from "../panels/sheet.js";
import { Tabs } from "./tabs.js";

export function phone({
  heading,
  calls,
  outbox,
  story,
  talk,
  roll,
  cards,
  sheet,
  tallies,
  cast,
  prep,
  menu,
  line,
  moves,
}) {
  const panes = [
    { label: "Story", sign: "❝", pane: h("section.dock", talk) },
    { label: "Sheet", sign: "☰", pane: h("section.whole", sheet), coversStory: true, isUsed: hasSheet },
    { label: "Roll", sign: "⚄", pane: h("section.dock.game", roll), calls: hasOpenRoll },
    { label: "Cards", sign: "♠\ufe0e", pane: h("section.dock.game", cards), calls: isOurTurn },
    { label: "Table", sign: "◈", pane: h("section.whole", tallies, cast), coversStory: true },
    { label: "Prep", sign: "✎", pane: h("section.whole", prep), coversStory: true, isUsed: () => !!prep },
    { label: "More", sign: "⋯", pane: h("section.whole", menu, line, moves), coversStory: true },
  ];
  const tabs = new Tabs(panes, ({ coversStory = false }) => {
    story.hidden = coversStory;
    main.classList.toggle("covered", coversStory);
  });
  const main = h(
    "main.phone",
    heading,
    calls,
    outbox,
    story,
    panes.map((each) => each.pane),
    tabs,
  );
  return main;
}
