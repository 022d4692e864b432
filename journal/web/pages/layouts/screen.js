// The television: everything that the table may see, and no controls.

import { h, page, patch } from "../core/dom.js";
import { findSeat, lost } from "../core/door.js";
import { changed, follow, onChange, table } from "../core/table.js";
import { Company } from "../panels/company.js";
import { Marquee, Stage } from "../panels/stage.js";

/** Only HTTPS and localhost have a wake lock. The browser lets go of it whenever the page is hidden. */
function keepAwake() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

async function start() {
  table.seat = await findSeat();
  if (table.seat) {
    document.title = table.seat.title;
    keepAwake();
    document.addEventListener("visibilitychange", keepAwake);
    const stop = onChange(() => {
      stop();
      const screen = h("main.screen", new Marquee(), new Company(), new Stage());
      patch(page, Object.assign(screen, { isKept: true }));
      // The panels can measure themselves only once they are all there.
      changed();
      addEventListener("resize", changed);
    });
    await follow();
  }
  lost();
}

if (!window.isTooOld) start();
