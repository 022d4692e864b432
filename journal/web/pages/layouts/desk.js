// The cast, the story or the prep, and the controls, side by side.

import { h } from "../core/dom.js";
import { isOurTurn } from "../panels/cards.js";
import { hasOpenRoll } from "../panels/roll.js";
import { hasSheet } from "../panels/sheet.js";
import { MiddleTabs, Tabs } from "./tabs.js";

export function desk({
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
  const middle = [
    { label: "Story", pane: h("div.telling", story, h("div.dock", talk, line)) },
    { label: "Prep", pane: h("div.prep.scrolls", prep), isUsed: () => !!prep },
  ];
  const right = [
    { label: "Roll", pane: h("div.pane", roll), calls: hasOpenRoll },
    { label: "Sheet", pane: h("div.pane.whole.scrolls", sheet), isUsed: hasSheet },
    { label: "Cards", pane: h("div.pane", cards), calls: isOurTurn },
    { label: "All moves", pane: h("div.pane.whole.scrolls", moves) },
  ];
  const panes = (tabs) => tabs.map((each) => each.pane);
  story.hidden = false;
  return h(
    "main.desk",
    h("header", heading, menu),
    h("section.left.scrolls", { "aria-label": "The table" }, cast),
    h("section.middle", { "aria-label": "The story" }, new MiddleTabs(middle), calls, outbox, panes(middle)),
    h("section.right", { "aria-label": "The games" }, new Tabs(right), panes(right), h("div.below.scrolls", tallies)),
  );
}
