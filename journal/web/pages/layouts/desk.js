// The cast and the clocks, the story, and the controls, side by side.

import { h } from "../core/dom.js";
import { isOurTurn } from "../panels/cards.js";
import { hasOpenRoll } from "../panels/roll.js";
import { Tabs } from "./tabs.js";

export function desk({ heading, outbox, story, talk, roll, cards, tallies, cast, prep, menu, line, moves }) {
  const panes = [
    { label: "Roll", pane: h("div.pane", roll), calls: hasOpenRoll },
    { label: "Cards", pane: h("div.pane", cards), calls: isOurTurn },
    { label: "All moves", pane: h("div.pane.scrolls", moves) },
  ];
  story.hidden = false;
  return h(
    "main.desk",
    h("header", heading, menu),
    h("section.left.scrolls", { "aria-label": "The table" }, tallies, cast),
    h("section.middle", { "aria-label": "The story" }, outbox, story, h("div.dock", talk, line)),
    h(
      "section.right",
      { "aria-label": "The games" },
      new Tabs(panes),
      panes.map((each) => each.pane),
      prep && h("div.prep.scrolls", prep),
    ),
  );
}
