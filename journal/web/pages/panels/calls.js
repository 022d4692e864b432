// What waits for this seat: its turn, a roll against it, a whisper, or someone at the door. The tab's title says so too.

import { h } from "../core/dom.js";
import { isGm, isOwn } from "../core/offers.js";
import { define, Panel } from "../core/panel.js";
import { call } from "../core/server.js";
import { signal } from "../core/signals.js";
import { inBrowser } from "../core/storage.js";
import { entry, table } from "../core/table.js";
import { button } from "../ui/buttons.js";
import { openDrawer } from "../ui/drawer.js";
import { passage } from "../ui/prose.js";
import { count, mayChange, named } from "../ui/things.js";
import { turnBar } from "./conflict.js";

const shelfName = () => `whispers ${table.seat.name}`;

/** The numbers of those that have come and have not been opened. They wait, however far the story goes on. */
function unread() {
  const { latest = 0, waiting = [] } = inBrowser.get(shelfName()) ?? {};
  const { whispers, story } = table.now;
  const news = whispers.filter((move) => move > latest);
  // One that was undone or struck is no longer to be read.
  const kept = [...waiting, ...news].filter((move) => whispers.includes(move) || move < story[0].move);
  if (news.length > 0) inBrowser.set(shelfName(), { latest: Math.max(...news), waiting: kept });
  return kept;
}

function asker(name) {
  const answer = (is_refused) => () => call(table.seat.key, "admit", { body: { name, is_refused } });
  return h(
    "div.row.call.ours",
    { key: `asking ${name}` },
    h("p.grow", "Someone asks to sit as ", h("b", named(name)), ", and would read their whispers."),
    button("", "No", answer(true), { "aria-label": `Refuse ${name}` }),
    button(".primary", "Let them in", answer(false)),
  );
}

/** The latest roll in which someone else rolled against one of the seat's own. */
const challenge = () =>
  table.now.rolls
    .filter((roll) => {
      const [first, second] = roll.sides.map((side) => entry(side.who));
      return mayChange(roll) && first && second && isOwn(second) && !isOwn(first);
    })
    .at(-1);

export class Calls extends Panel {
  challenged(roll) {
    const see = () => {
      this.change({ seen: roll.id });
      signal("result", roll.id);
    };
    return h(
      "div.row.call.ours",
      { key: "challenge", role: "status" },
      h("p.grow", h("b", named(roll.sides[0].name)), " rolls against ", named(roll.sides[1].name)),
      button(".primary", "Answer", see),
    );
  }

  read(moves) {
    inBrowser.set(shelfName(), { ...inBrowser.get(shelfName()), waiting: [] });
    this.draw();
    const told = table.now.story.filter((each) => moves.includes(each.move));
    openDrawer("For you", () => [
      told.length < moves.length && h("p.quiet", "Earlier ones are further up the story."),
      told.map((each) => h("div.quoted", passage(each))),
    ]);
  }

  view() {
    const { turn, asking, title } = table.now;
    const whispers = unread();
    const roll = challenge();
    const whose = turn && entry(turn.who);
    const calling = [
      whose && isOwn(whose) && "Your turn",
      whispers.length > 0 && "A whisper",
      asking.length > 0 && "At the door",
    ];
    const news = calling.filter(Boolean).map((each) => `● ${each}`);
    document.title = [...news, title, isGm() ? "GM" : table.seat.name].join(" · ");
    return [
      roll && roll.id !== this.draft.seen ? this.challenged(roll) : turnBar(),
      whispers.length > 0 &&
        h(
          "div.row.call.secret",
          { key: "whispers", role: "status" },
          h("p.grow", whispers.length > 1 ? `${count(whispers.length, "whisper")} have come.` : "A whisper has come."),
          button(".primary", "Read", () => this.read(whispers)),
        ),
      asking.map(asker),
    ];
  }
}
define("table-calls", Calls);
