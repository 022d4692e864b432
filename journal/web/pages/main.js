// Find this browser's seat, and show its page.

import { lost, takeName, waiting } from "./join.js";
import { call, pause } from "./server.js";
import { inBrowser, inTab } from "./storage.js";

async function seatOf(key) {
  while (/^[\w-]{1,100}$/.test(key ?? "")) {
    const { status, data } = await call(key, "seat");
    if (status === 200) return { ...data, key };
    if (status === 401) break;
    waiting(data.error.message);
    await pause(1000);
  }
  return null;
}

async function findSeat() {
  if (location.hash.length > 1) {
    inTab.set("key", location.hash.slice(1));
    const key = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    return seatOf(key);
  }
  // The tab's own comes first, since one laptop may show both the GM's page and the screen.
  return seatOf(inTab.get("key") ?? inBrowser.get("key"));
}

async function start() {
  let seat = await findSeat();
  if (seat?.kind === "join") seat = (await seatOf(inBrowser.get("player"))) ?? (await seatOf(await takeName(seat)));
  if (seat) {
    inTab.set("key", seat.key);
    inBrowser.set("key", seat.key);
    if (seat.kind === "player") inBrowser.set("player", seat.key);
    document.title = `${seat.title} · ${seat.kind === "gm" ? "GM" : seat.name}`;
    const { show } = await import(seat.kind === "screen" ? "./screen.js" : "./play.js");
    await show(seat);
  }
  lost();
}

addEventListener("hashchange", () => location.reload());
start();
