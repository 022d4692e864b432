// What the television shows of the story. Nobody can scroll it, so each part shrinks until it fits.

import { h } from "../core/dom.js";
import { define, Panel } from "../core/panel.js";
import { entry, table } from "../core/table.js";
import { fit } from "../ui/fitting.js";
import { picture } from "../ui/picture.js";
import { passage } from "../ui/prose.js";
import {
  aspects,
  card,
  count,
  groupResult,
  mayChange,
  named,
  problem,
  sessionName,
  standing,
  thrown,
  verdict,
} from "../ui/things.js";

const MOST_LINES = 10;
const UNTOLD = ["note_made", "move_starred"];
const CARD_MOVES = /_played|_accepted|_flipped|dilemma_/;

const told = () => table.now.story.filter((move) => !move.is_correction && !UNTOLD.includes(move.type));

export class Marquee extends Panel {
  view() {
    const { now, trouble } = table;
    const whose = now.turn && entry(now.turn.who);
    return [
      h(
        "div",
        h("p.quiet", named(now.title), " · ", sessionName(now)),
        h("h1", { dir: "auto" }, now.scene ? now.scene.title : now.title),
        aspects({ aspects: [...(now.scene ? now.scene.aspects : []), ...now.aspects] }),
      ),
      whose && h("div.turn", h("small", `Exchange ${now.turn.exchange}`), h("h2", named(whose.name), "'s turn")),
      h("p.trouble", { role: "status" }, trouble),
    ];
  }
}
define("screen-marquee", Marquee);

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
      latest.sides.map((side) => h("div.side", { key: `${side.who} ${side.faces}` }, thrown(side, latest))),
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
    const up = table.now.picture_up;
    const roll = !(game && game.classList.contains("ended")) && rolled();
    const isRollOpen = table.now.rolls.some((each) => each.is_latest && mayChange(each));
    const showsRoll = (!up || isRollOpen) && roll;
    // Beside a picture there is room for the open roll, or else for the latest line.
    const lines = up ? moves.filter((move) => !showsRoll && !move.picture).slice(-1) : moves.slice(-MOST_LINES);
    this.classList.toggle("pictured", !!up);
    return [
      up && h("figure.shown", picture(up.picture), up.caption && h("figcaption", { dir: "auto" }, up.caption)),
      h("div.games", showsRoll, game),
      h("ol.lines", { "aria-label": "The latest lines" }, lines.map(line)),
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
