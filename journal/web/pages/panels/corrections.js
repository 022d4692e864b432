// A move in a list, and what can be done about it.

import { h } from "../core/dom.js";
import { tell } from "../core/notices.js";
import { isGm, may } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { look, table } from "../core/table.js";
import { act, button } from "../ui/buttons.js";
import { closeDrawers, openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { picture } from "../ui/picture.js";
import { passage } from "../ui/prose.js";
import { secretMark } from "../ui/things.js";
import { putUp } from "./directing.js";
import { moveButtons } from "./moves.js";
import { openReveal } from "./reveal.js";

export async function correct({ move }) {
  const then = await look("form", { move });
  if (then.error) tell(() => then.error.message);
  // What a reveal shows is chosen only beside its preview.
  else if (then.command === "reveal") {
    openForm("reveal", { move, then, fixed: { secret: then.values.secret, aspect: then.values.aspect } });
  } else openForm(then.command, { move, then });
}

async function insert({ move }) {
  const after = await look("after", { move });
  if (after.error) return tell(() => after.error.message);
  const open = (command, { label }) =>
    openForm(command, { move, after, is_inserted: true, title: `${label}, after move ${move}` });
  const offOf = (command) => command === "reveal" && "Reveal it from Prep, which shows what the table would see.";
  openDrawer(`What was forgotten after move ${move}?`, () => moveButtons(open, offOf));
}

async function makeNote({ move, version }) {
  const then = await look("form", { move });
  if (then.error) return tell(() => then.error.message);
  const speaker = then.table.entries.find((each) => each.id === then.values.who);
  const words = (speaker ? `${speaker.name}: ` : "") + then.values.words;
  closeDrawers();
  send({ command: "note", values: { words }, move, saw: { version } }, { label: `Make move ${move} a note` });
}

function openOptions(told, isCorrectable) {
  const play = (move, label) => () => {
    closeDrawers();
    send(move, { label });
  };
  const strike = play(
    { command: "strike", move: told.move, saw: { version: told.version } },
    `Strike move ${told.move}`,
  );
  const star = play({ command: "star", values: { starred: told.move } }, `Star move ${told.move}`);
  const option = (control, about) => h("li.row", control, h("small.quiet.grow", about));
  openDrawer(`Move ${told.move}`, () => [
    h("div.quoted", passage(told), told.author && h("small.quiet", `Made by ${told.author}`)),
    h(
      "ul.options",
      isGm() &&
        told.is_hidden &&
        !told.is_revealed &&
        option(
          button("", "Reveal", () => openReveal(told.move)),
          "See what the table would, and then show it.",
        ),
      isGm() &&
        told.picture &&
        !told.is_hidden &&
        option(
          button("", "Put up", () => putUp(told.move)),
          "Show it on the screen, until you take it down.",
        ),
      isGm() &&
        ["story_told", "line_spoken", "table_talked"].includes(told.type) &&
        option(
          act("", "", "Make it a note", () => makeNote(told)),
          "Take it from the table's story, and keep it for yourself.",
        ),
      isCorrectable &&
        option(
          button("", "Correct", () => correct(told)),
          "Change its words, or anything else in it.",
        ),
      option(
        button("", "Insert", () => insert(told)),
        "Put a forgotten move after it.",
      ),
      !told.is_hidden && may("star") && option(act("", "", "Star", star), "Keep it in the short recap of last time."),
      isCorrectable && option(act("", ".danger", "Strike", strike), "Take it out of the story. Undo brings it back."),
    ),
  ]);
}

export function moveItem(told, isCorrectable) {
  const isSecret = told.type === "whispered" || (isGm() && (told.is_hidden || told.is_partly_secret));
  const enlarge = () => openDrawer("Picture", () => picture(told.picture, "The picture", ".whole"));
  const number = [told.session !== undefined && `S${told.session} · `, `${told.move}`];
  const hasOptions = !told.is_correction && table.seat.kind !== "screen";
  return h(
    `li.move${isSecret && told.is_hidden ? ".secret" : ""}`,
    { key: told.move },
    h(
      "div.grow",
      // A secret that waits says so in its own words.
      told.is_revealed ? secretMark("Revealed") : isSecret && !told.is_hidden && secretMark("Partly secret"),
      passage(told, (shown) => button(".framed", shown, enlarge, { "aria-label": "Enlarge the picture" })),
    ),
    hasOptions
      ? button(".plain.options", [h("small", number), "⋯"], () => openOptions(told, isCorrectable), {
          "aria-label": `Options for move ${told.move}`,
        })
      : h("small.quiet", told.author),
  );
}
