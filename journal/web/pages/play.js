// The page of a player or the GM: the story, with one panel of controls under the thumb.

import { points, sessionName } from "./board.js";
import { cardsPanel } from "./cards.js";
import { button, h, page, patch } from "./dom.js";
import { takeCharacter } from "./forms.js";
import { morePanel } from "./more.js";
import { rollPanel, rollsInReach } from "./rolls.js";
import { act, change, characterCalled, draft, keepsSecrets, may, notice, resume, sit, state } from "./seat.js";
import { follow } from "./server.js";
import { drawSheet } from "./sheet.js";
import { feed, talkPanel, undo } from "./story.js";
import { tablePanel } from "./table.js";

// How long after a finger lifts before other people's moves are drawn.
const STILLNESS = 250;
const TABS = {
  talk: { label: "Story", sign: "❝", panel: talkPanel },
  roll: { label: "Roll", sign: "⊞", panel: rollPanel, calls: () => rollsInReach().some((roll) => roll.open) },
  cards: {
    label: "Cards",
    sign: "♠\ufe0e",
    panel: cardsPanel,
    calls: () => may(keepsSecrets() ? "complicate" : "play"),
  },
  table: { label: "Table", sign: "◈", panel: tablePanel },
  more: { label: "More", sign: "≡", panel: morePanel },
};

function header() {
  const { table, pcs } = state.now;
  const own = characterCalled(pcs.includes(draft.roller) ? draft.roller : pcs[0]);
  const about = (table.session.open && table.scene?.aspects.filter(isPublic).join(" · ")) || sessionName(table);
  return h(
    `header.top${state.trouble ? ".away" : ""}`,
    h(
      "div.where",
      h("h1", { dir: "auto" }, table.scene?.title ?? table.title),
      h("p", { role: "status" }, state.trouble || about),
    ),
    h(
      "div.who",
      h("bdi", keepsSecrets() ? "GM" : (own?.name ?? state.seat.name)),
      own && table.allowance > 0 && points(own.fate_points),
    ),
    act(".undo", "Undo", state.now.undo, undo),
  );
}

const isPublic = (aspect) => !state.now.table.scene.secret_aspects?.includes(aspect);

const tabs = (shown) =>
  h(
    "nav.tabs",
    { "aria-label": "Controls" },
    Object.entries(TABS).map(([tab, { label, sign, calls }]) =>
      button(
        `.to-${tab}`,
        [
          h("span.sign", { "aria-hidden": true }, sign),
          label,
          calls?.() && h("span.calls", { role: "img", "aria-label": "waiting" }),
        ],
        () => change({ tab }),
        { "aria-current": tab === shown },
      ),
    ),
  );

let atEnd = true;

function draw() {
  if (!state.now) return;
  const tab = draft.tab ?? "talk";
  const before = page.querySelector(".feed");
  if (before?.clientHeight) atEnd = before.scrollHeight - before.scrollTop - before.clientHeight < 40;
  patch(
    page,
    h(
      `main.play.at-${tab}`,
      header(),
      !drawSheet() && notice(),
      // On a wide page the table has a column of its own.
      h("aside.beside", { "aria-label": "The table" }, wide.matches && tablePanel()),
      feed(),
      h(`section.panel.${tab}`, { key: tab, "aria-label": TABS[tab].label }, TABS[tab].panel()),
      tabs(tab),
    ),
  );
  keepEnd();
}

function keepEnd() {
  const story = page.querySelector(".feed");
  if (story && atEnd) story.scrollTop = story.scrollHeight;
}

const wide = matchMedia("(min-width: 1000px)");

/** Runs the latest thing that it was given, once no finger is on the page. */
function whenStill() {
  let touchedUntil = 0;
  let timer;
  const touched = (milliseconds) => () => {
    touchedUntil = performance.now() + milliseconds;
  };
  // A lift can be lost, so a press holds the page for only so long.
  addEventListener("pointerdown", touched(3000), true);
  for (const lift of ["pointerup", "pointercancel"]) addEventListener(lift, touched(STILLNESS), true);
  return function run(work) {
    clearTimeout(timer);
    if (performance.now() < touchedUntil && !state.settling) timer = setTimeout(run, 50, work);
    else work();
  };
}

function arrive() {
  resume();
  if (!draft.arrived && !keepsSecrets() && state.now.pcs.length === 0) takeCharacter();
  change({ arrived: true });
}

export async function show(seat) {
  const later = whenStill();
  let latest;
  sit(seat, draw);
  addEventListener("resize", () => {
    keepEnd();
    state.draw();
  });
  await follow(seat.key, (changes, trouble) => {
    latest = changes ?? latest;
    later(() => {
      const first = latest && !state.now;
      Object.assign(state, { now: latest, trouble });
      if (first) arrive();
      state.draw();
    });
  });
  state.draw = () => {};
}
