// Keeps a tap from landing on something that its finger did not aim at.

const NEAR = 28; // pixels
const SAME_TAP = 500;
const TIME_TO_SEE = 1000; // a control that has just come under the finger
const WATCHED = 6000; // the place of a tap, since a slow answer changes it late
const STILLNESS = 250; // after a finger lifts, before other people's moves are drawn

let tap = null;

const controlAt = (element) => element?.closest("button, dialog") ?? null;
const identity = (control) =>
  control && `${control.localName} ${control.getAttribute("aria-label") ?? control.textContent}`;

function look() {
  const under = controlAt(document.elementFromPoint(tap.x, tap.y));
  if (identity(under) !== tap.under) Object.assign(tap, { under: identity(under), since: performance.now() });
  return under;
}

const isUnseen = () => tap.under !== tap.pressed && performance.now() - tap.since < TIME_TO_SEE;

/** Tells assistive tools that the control under the finger is not ready. */
function watch(own, held) {
  const under = tap === own && performance.now() - own.at < WATCHED ? look() : undefined;
  const holds = under?.localName === "button" && (isUnseen() || isSameTap(under)) ? under : null;
  if (held && held !== holds) held.setAttribute("aria-disabled", held.classList.contains("off"));
  holds?.setAttribute("aria-disabled", true);
  if (under !== undefined) requestAnimationFrame(() => watch(own, holds));
}

const isSameTap = (control) =>
  control.classList.contains("sends") && tap.under === tap.pressed && performance.now() - tap.at < SAME_TAP;

/** A second tap in one place repeats no move, and makes no other. */
export function guardTaps() {
  addEventListener("keydown", () => (tap = null), true);
  addEventListener("input", () => (tap = null), true);
  addEventListener(
    "click",
    (event) => {
      const control = controlAt(event.target);
      // A click by keyboard has no place.
      if (!control || event.detail === 0) return;
      const { clientX: x, clientY: y } = event;
      if (tap && Math.hypot(x - tap.x, y - tap.y) < NEAR && performance.now() - tap.at < WATCHED) {
        if (control === look() && (isUnseen() || isSameTap(control))) {
          event.preventDefault();
          event.stopPropagation();
          return;
        }
      }
      tap = { x, y, at: performance.now(), since: 0, pressed: identity(control), under: identity(control) };
      requestAnimationFrame(watch.bind(null, tap, null));
    },
    true,
  );
}

/** Returns a function that runs the latest thing that it was given, once no finger is on the page. */
export function whenStill() {
  let touchedUntil = 0;
  let timer;
  const touched = (milliseconds) => () => {
    touchedUntil = performance.now() + milliseconds;
  };
  // A lift can be lost, so a press holds the page for only so long.
  addEventListener("pointerdown", touched(3000), true);
  for (const lift of ["pointerup", "pointercancel"]) addEventListener(lift, touched(STILLNESS), true);
  // A tap that has landed can no longer miss.
  addEventListener("click", touched(0), true);
  return function run(work) {
    clearTimeout(timer);
    if (performance.now() < touchedUntil) timer = setTimeout(run, 50, work);
    else work();
  };
}
