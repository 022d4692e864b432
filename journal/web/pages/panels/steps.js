// The minus and the plus of a clock or a counter. A run of taps on them is one move.

import { h } from "../core/dom.js";
import { send } from "../core/outbox.js";
import { changed } from "../core/table.js";
import { unless } from "../ui/buttons.js";
import { signed } from "../ui/things.js";

const PAUSE = 800; // that ends a run

let run = null;

function endRun() {
  if (!run) return;
  const { name, by, moveBy, timer } = run;
  clearTimeout(timer);
  run = null;
  if (by !== 0) send(moveBy(by), { label: `${name} ${signed(by)}`, isQuiet: true });
  else changed();
}

// It must come before any other move, and be in the outbox before the page goes.
addEventListener("click", (event) => event.target.closest?.(".step") || endRun(), true);
addEventListener("keydown", (event) => event.target.closest?.(".step") || endRun(), true);
addEventListener("pagehide", endRun);
document.addEventListener("visibilitychange", endRun);

/** `moveBy` gives the move for a change, and `offBy` says why that change cannot be made. */
export function steps(key, name, moveBy, offBy) {
  const soFar = run?.key === key ? run.by : 0;
  const step = (by) => {
    if (run?.key !== key) endRun();
    clearTimeout(run?.timer);
    run = { key, name, moveBy, by: (run?.by ?? 0) + by, timer: setTimeout(endRun, PAUSE) };
    changed();
  };
  return [
    soFar !== 0 && h("b.so-far", signed(soFar)),
    [-1, 1].map((by) =>
      unless(offBy(soFar + by), ".step", by < 0 ? "−" : "+", () => step(by), {
        "aria-label": `${name} ${signed(by)}`,
        key: by,
      }),
    ),
  ];
}
