// What the television shows. Nobody can scroll it, so each part shrinks until it fits.

import { h } from "../core/dom.js";
import { define, Panel } from "../core/panel.js";
import { cast, clocks, table } from "../core/table.js";
import { picture, portrait } from "../ui/picture.js";
import { passage, phrase } from "../ui/prose.js";
import {
  amount,
  aspects,
  card,
  count,
  groupResult,
  named,
  points,
  problem,
  segments,
  sessionName,
  standing,
  thrown,
  verdict,
} from "../ui/things.js";

const MOST_LINES = 10;
const UNTOLD = ["note_made", "move_starred"];
const CARD_MOVES = /_played|_accepted|_flipped|dilemma_/;

const told = () => table.now.story.filter((move) => !move.is_correction && !UNTOLD.includes(move.type));

/** Adds those classes one by one, for as long as the element is too full. */
function fit(element, steps, isTooFull) {
  element.classList.remove(...steps);
  for (const step of steps) if (isTooFull()) element.classList.add(step);
}

export class Marquee extends Panel {
  view() {
    const { now, trouble } = table;
    return [
      h("p.quiet", named(now.title), " · ", sessionName(now)),
      h("h1", { dir: "auto" }, now.scene ? now.scene.title : now.title),
      now.scene && aspects(now.scene),
      h("p.trouble", { role: "status" }, trouble),
    ];
  }
}
define("screen-marquee", Marquee);

const tallies = (counters = []) =>
  counters.length > 0 &&
  h(
    "p.counters",
    counters.map((each) => h("span", named(each.name), " ", h("b", amount(each)))),
  );

function character(each) {
  const isPc = each.kind === "pc";
  const name = h("h3", named(each.name), " ", h("small.quiet", each.player));
  return h(
    `li.${each.kind}`,
    { key: each.id },
    portrait(each),
    h(
      "div",
      h("div.heading", name, isPc && table.now.allowance > 0 && points(each.points)),
      aspects(each),
      tallies(each.counters),
    ),
  );
}

export class Company extends Panel {
  view() {
    const of = (kind) => cast().filter((each) => each.kind === kind);
    const clock = (each) => h("li.heading", { key: each.id }, named(each.name), segments(each));
    return [
      clocks().length > 0 && h("ul.clocks", { "aria-label": "Clocks" }, clocks().slice(-8).map(clock)),
      tallies(table.now.counters),
      h("ul.cast", { "aria-label": "The cast" }, of("pc").map(character), of("npc").reverse().map(character)),
    ];
  }

  draw() {
    super.draw();
    fit(this, ["crowded", "packed", "tiny"], () => this.scrollHeight > this.clientHeight);
  }
}
define("screen-company", Company);

function rolled() {
  const { rolls } = table.now;
  const latest = rolls.find((each) => each.is_latest);
  const together = latest ? rolls.filter((each) => each.move === latest.move) : [];
  if (together.length > 1)
    return h(
      "section.rolled.together",
      { key: latest.move },
      groupResult(together),
      h("p.verdict", `Against ${latest.difficulty}`),
    );
  return (
    latest &&
    h(
      "section.rolled",
      { key: latest.id, "aria-label": "The latest roll" },
      latest.sides.map((side) => h("div.side", { key: `${side.who} ${side.faces}` }, thrown(side))),
      verdict(latest),
    )
  );
}

function dealt() {
  const { game } = table.now;
  if (!game) return null;
  const heading = h("h2", named(game.goal), " ", h("small", standing(game)));
  if (game.status !== "playing") {
    // Its end stays until a roll, a scene or a session takes the stage.
    const [last] = told()
      .filter(
        (move) => CARD_MOVES.test(move.type) || /roll_made|group_rolled|scene_set|session_started/.test(move.type),
      )
      .slice(-1);
    return (
      (!last || CARD_MOVES.test(last.type)) &&
      h("section.ended", h(`p.ending.${game.status}`, standing(game)), h("h2", named(game.goal)))
    );
  }
  const problems = [...game.complications, ...game.layers].map((each) => h("span.problem", problem(each)));
  return h(
    "section.dealt",
    { "aria-label": "The Dilemma" },
    heading,
    h("div", problems),
    h(
      "div.hand",
      h("div", game.hand ? game.hand.map(card) : count(game.hand_size, "card")),
      h("small.quiet", "The Player's hand"),
    ),
  );
}

export class Stage extends Panel {
  view() {
    const moves = told();
    const [shown] = moves.filter((move) => move.type !== "table_talked").slice(-1);
    if (shown && shown.picture)
      return h("figure.shown", picture(shown.picture), h("figcaption.passage", phrase(shown.parts)));
    const game = dealt();
    const after = (move) =>
      table.now.taken_back.filter((each) => each.after === move).map(({ text }) => h("li", h("p.passage", text)));
    const line = (move) => [
      h(
        "li",
        { key: move.move },
        passage(move, () => null),
      ),
      after(move.move),
    ];
    return [
      h("div.games", !(game && game.classList.contains("ended")) && rolled(), game),
      h("ol.lines", { "aria-label": "The latest lines" }, moves.slice(-MOST_LINES).map(line)),
    ];
  }

  draw() {
    super.draw();
    const lines = this.querySelector(".lines");
    const last = lines && lines.lastElementChild;
    if (last) fit(lines, ["long", "longer", "longest"], () => last.offsetHeight > lines.clientHeight);
  }
}
define("screen-stage", Stage);
