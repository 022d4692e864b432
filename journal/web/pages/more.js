// Reading, the rarer moves, and the seats.

import { button, h } from "./dom.js";
import {
  addNpc,
  addPc,
  endSession,
  nameGm,
  remember,
  setScene,
  startSession,
  takeCharacter,
  throwDice,
} from "./forms.js";
import { lookUp, readPreviously, readRecap } from "./reading.js";
import { keepsSecrets, may, state, tell } from "./seat.js";
import { call } from "./server.js";
import { openSheet } from "./sheet.js";

async function seatCall(route, body) {
  const { status, data } = await call(state.seat.key, route, body);
  if (status !== 200) tell({ text: data.error.message });
  return status === 200 && data;
}

const showLink = (title, { link, code }, advice) =>
  openSheet(title, () => [
    h("img.code", { src: code, alt: "The link as a QR code" }),
    h("p", advice),
    h("code.link", link),
  ]);

async function seats() {
  const links = await seatCall("links");
  if (!links) return;
  const free = (name) =>
    openSheet(`Free ${name}'s seat?`, () => [
      h("p", "Their link stops working, and the name can be taken again. Their character and moves stay."),
      h(
        "div.pair",
        button(".primary", "Free the seat", async () => (await seatCall("free", { name })) && seats()),
      ),
    ]);
  const player = (each) =>
    h(
      "li.row",
      h("p", h("bdi", each.name)),
      button("", "Show link", () => showLink(`${each.name}'s seat`, each, "Whoever scans this plays as them."), {
        "aria-label": `Show link for ${each.name}`,
      }),
      button("", "Free", () => free(each.name), { "aria-label": `Free ${each.name}` }),
    );
  openSheet("Seats", () => [
    h(
      "div.pair",
      button(".primary", "Invite players", () => showLink("Join the table", links.join, "Scan this, and take a name.")),
      button("", "The screen", () => showLink("The screen", links.screen, "Open this on the television.")),
    ),
    links.players.length > 0 ? h("ul.stack", links.players.map(player)) : h("p.quiet", "Nobody has joined yet."),
  ]);
}

function section(title, ...every) {
  const shown = every.filter(([, , allowed = true]) => allowed);
  return (
    shown.length > 0 && [
      h("h2.caption", title),
      h(
        "div.pair",
        shown.map(([label, tap]) => button("", label, tap, { key: label })),
      ),
    ]
  );
}

export const morePanel = () => [
  section(
    "Read",
    ["Previously", readPreviously],
    ["Who is who", () => lookUp()],
    ["Latest recap", () => readRecap("last")],
    ["Whole recap", () => readRecap("all")],
  ),
  section(
    "Remember",
    ["A place", () => remember("place"), may("place")],
    ["An item", () => remember("item"), may("item")],
    ["A thread", () => remember("thread"), may("thread")],
  ),
  section(
    "At the table",
    ["Seats", seats, keepsSecrets()],
    ["New PC", keepsSecrets() ? addPc : takeCharacter, may("pc")],
    ["New NPC", addNpc, may("npc")],
    ["New session", startSession, may("session")],
    ["Name the GM", nameGm, may("gm")],
    ["New scene", setScene, may("scene")],
    ["End the session", endSession, may("end")],
    ["Other dice", throwDice, may("dice")],
  ),
];
