// The television: everything that the table may see, and no controls.

import { aspects, card, character, count, passage, problem, sessionName, standing, thrown, verdict } from "./board.js";
import { h, page, patch } from "./dom.js";
import { follow } from "./server.js";

const MOST_LINES = 12;
const UNTOLD = ["note_made", "move_starred"];

const latestRoll = (roll) =>
  h(
    "section.latest",
    { "aria-label": "The latest roll", key: roll.id },
    roll.sides.map((side) => h("div.side", { key: `${side.name} ${side.faces}` }, thrown(side))),
    verdict(roll),
  );

function cards(game) {
  const hand = game.hand ? game.hand.map(card) : count(game.hand_size, "card");
  return h(
    "section.game",
    { "aria-label": "The Dilemma" },
    h("h2", h("bdi", game.goal), " ", h("small", standing(game))),
    game.status === "playing" && [
      h(
        "div.problems",
        [...game.complications, ...game.layers].map((each) => h("span.problem", problem(each))),
      ),
      h("div.hand", h("div", hand), h("small", "The Player's hand")),
    ],
  );
}

function draw({ table, feed, rolls }, trouble) {
  const roll = rolls.find((each) => each.latest);
  const ended = table.dilemma?.status !== "playing";
  // A game that is over stays until the story has moved on.
  const game = table.dilemma && (!ended || feed.slice(-4).some((move) => move.type.match(/_played|_conceded/)));
  const cast = [...table.characters].sort((a, b) => a.npc - b.npc);
  const told = feed.filter((move) => !move.is_correction && !UNTOLD.includes(move.type));
  return h(
    "main.screen",
    h(
      "header",
      h("p.quiet", h("bdi", table.title), " · ", sessionName(table)),
      h("h1", { dir: "auto" }, table.scene?.title ?? table.title),
      table.scene && aspects(table.scene),
      h("p.trouble", { role: "status" }, trouble),
    ),
    h(
      "ul.cast",
      { "aria-label": "The cast" },
      cast.map((each) => character(table, each)),
    ),
    h(
      "div.stage",
      h("div.games", roll && latestRoll(roll), game && cards(table.dilemma)),
      h(
        "ol.feed",
        { "aria-label": "The latest lines" },
        told.slice(-MOST_LINES).map((move) => passage(move)),
      ),
    ),
  );
}

/** Nobody can scroll a television, so a large cast gives up its aspects, and then its size. */
function fit(cast) {
  for (const step of ["crowded", "packed", "tiny"]) if (cast.scrollHeight > cast.clientHeight) cast.classList.add(step);
}

export function show({ key }) {
  let latest;
  return follow(key, (changes, trouble) => {
    latest = changes ?? latest;
    if (!latest) return;
    patch(page, draw(latest, trouble));
    fit(page.querySelector(".cast"));
  });
}
