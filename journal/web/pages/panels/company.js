// The television's clocks and cast: the PCs, and whoever has taken part in this scene.

import { h, patch } from "../core/dom.js";
import { define, Panel } from "../core/panel.js";
import { clocks, npcsInScene, pcs, table } from "../core/table.js";
import { fit } from "../ui/fitting.js";
import { portrait } from "../ui/picture.js";
import { amount, aspects, inConflict, named, points, segments, stress } from "../ui/things.js";

const MOST_CLOCKS = 6;

const tallies = (counters = []) =>
  counters.length > 0 &&
  h(
    "p.counters",
    counters.map((each) => h("span", named(each.name), " ", h("b", amount(each)))),
  );

function character(each) {
  const [style, word] = inConflict(each);
  return h(
    `li.${each.kind}${style}`,
    { key: each.id },
    portrait(each),
    h(
      "div",
      h(
        "div.heading",
        h("h3", named(each.name), " ", word ? h("small.standing", word) : h("small.quiet", each.player)),
        each.kind === "pc" && table.now.allowance > 0 && points(each.points),
      ),
      stress(each),
      aspects(each),
      tallies(each.counters),
    ),
  );
}

/** Those who are likeliest to matter come first. */
function npcs() {
  const { turn } = table.now;
  const isHurt = (each) => (each.stress || []).some((track) => track.boxes.some((box) => box.marked));
  const isFighting = (each) => !!turn && (turn.who === each.id || turn.acted.includes(each.id));
  const rank = (each) => (each.out ? -1 : 2 * isFighting(each) + isHurt(each));
  return npcsInScene().sort((a, b) => rank(b) - rank(a));
}

export class Company extends Panel {
  view(mostNpcs = Infinity) {
    const clock = (each) => h("li.heading", { key: each.id }, named(each.name), segments(each));
    const every = npcs();
    const more = (number, what) => number > 0 && h("li.more", { key: "more" }, `and ${number} more ${what}`);
    return [
      h("ul.cast", { "aria-label": "The PCs" }, pcs().map(character)),
      h(
        "div",
        clocks().length > 0 &&
          h(
            "ul.clocks",
            { "aria-label": "Clocks" },
            clocks().slice(-MOST_CLOCKS).map(clock),
            more(clocks().length - MOST_CLOCKS, "running"),
          ),
        tallies(table.now.counters),
        h(
          "ul.cast",
          { "aria-label": "The NPCs" },
          every.slice(0, mostNpcs).map(character),
          more(every.length - mostNpcs, "in the scene"),
        ),
      ),
    ];
  }

  /** It takes a second column, then smaller type, and then only counts the last NPCs. No aspect is hidden. */
  draw() {
    super.draw();
    const isTooFull = () => this.scrollHeight > this.clientHeight;
    fit(this.parentNode, ["crowded", "packed"], isTooFull);
    const [, second] = this.children;
    for (let most = npcs().length - 1; most >= 0 && second.scrollHeight > this.clientHeight; most--)
      patch(this, this.view(most));
    fit(this, ["tiny"], isTooFull);
  }
}
define("screen-company", Company);
