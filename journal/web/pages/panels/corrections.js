// A move in a list, and what can be done about it.

import { h } from "../core/dom.js";
import { tell } from "../core/notices.js";
import { isGm, may } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { look, table } from "../core/table.js";
import { act, button } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { picture } from "../ui/picture.js";
import { passage } from "../ui/prose.js";
import { closeSheets, openSheet } from "../ui/sheet.js";
import { secretMark } from "../ui/things.js";
import { moveButtons } from "./moves.js";
import { openReveal } from "./prep.js";

async function correct({ move }) {
  const then = await look("form", { move });
  if (then.error) tell(() => then.error.message);
  // What a reveal shows is chosen only beside its preview.
  else if (then.command === "reveal") {
    openForm("reveal", { move, then, fixed: { secret: then.values.secret, aspect: then.values.aspect } });
  } else openForm(then.command, { move, then });
}

function insert({ move }) {
  const open = (command, { label }) =>
    openForm(command, { move, is_inserted: true, title: `${label}, after move ${move}` });
  const offOf = (command) => command === "reveal" && "Reveal it from Prep, which shows what the table would see.";
  openSheet(`What was forgotten after move ${move}?`, () => moveButtons(open, offOf));
}

function openOptions(told, isCorrectable) {
  const play = (move, label) => () => {
    closeSheets();
    send(move, { label });
  };
  const strike = play(
    { command: "strike", move: told.move, saw: { version: told.version } },
    `Strike move ${told.move}`,
  );
  const star = play({ command: "star", values: { starred: told.move } }, `Star move ${told.move}`);
  const option = (control, about) => h("li.row", control, h("small.quiet.grow", about));
  openSheet(`Move ${told.move}`, () => [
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
  const isSecret = isGm() && (told.is_hidden || told.is_partly_secret);
  const enlarge = () => openSheet("Picture", () => picture(told.picture, "The picture", ".whole"));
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
