// Finding this page's seat. Each kind of page has its own address and its own stored key.

import { dice } from "../ui/things.js";
import { h, page, patch } from "./dom.js";
import { call, pause } from "./server.js";
import { campaign, inBrowser, inTab } from "./storage.js";

const last = location.pathname.split("/").pop();
const here = last === "gm" || last === "screen" ? last : "player";

export const door = (title, ...children) =>
  patch(page, h("main.door", dice("+0-+"), h("h1", { dir: "auto" }, title), children));

export async function seatOf(key) {
  while (/^[\w-]{1,100}$/.test(key || "")) {
    const { status, data } = await call(key, "seat");
    if (status === 401) break;
    if (status !== 200) door("Looking for the table", h("p", { role: "status" }, data.error.message));
    else if (data.is_unbegun && data.kind !== "gm") door("Nearly there", h("p", "The GM is setting the table."));
    else if (data.is_unbegun || campaign) return { ...data, key };
    else location.reload();
    await pause(1000);
  }
  return null;
}

/** The tab's own comes first, since two players may share a browser. */
export const rememberedSeat = () => seatOf(inTab.get(here) || inBrowser.get(here));

export function remember(key) {
  inTab.set(here, key);
  inBrowser.set(here, key);
}

export async function findSeat() {
  addEventListener("hashchange", () => location.reload());
  if (location.hash.length < 2) return rememberedSeat();
  const seat = await seatOf(location.hash.slice(1));
  if (seat && (seat.kind === "join" ? "player" : seat.kind) !== here) {
    history.replaceState(null, "", location.pathname);
    return null;
  }
  if (seat && seat.is_unbegun) return seat;
  // The join key stays in the address for "Open in Safari" to pass on, and the screen's for a television's bookmark.
  if (seat && (seat.kind === "gm" || seat.kind === "player")) history.replaceState(null, "", location.pathname);
  if (seat && seat.kind !== "join") remember(seat.key);
  return seat;
}

export const lost = () =>
  door(
    here === "gm" ? "Open the gm link" : "Ask the GM for your link",
    h("p", "This browser has no key to this page. The link may be old, or the table may have a new address."),
    h("p.quiet", here === "gm" ? "fatelog serve opens it." : "The GM finds every link under Seats."),
  );
