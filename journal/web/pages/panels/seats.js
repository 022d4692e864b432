// Taking a seat and a character, and the GM's list of seats.

import { h } from "../core/dom.js";
import { door, remember, seatOf } from "../core/door.js";
import { tell } from "../core/notices.js";
import { may } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { define } from "../core/panel.js";
import { call, newId } from "../core/server.js";
import { look, table } from "../core/table.js";
import { act, button, field, group } from "../ui/buttons.js";
import { openForm } from "../ui/form.js";
import { back, closeSheets, Lookup, openSheet } from "../ui/sheet.js";
import { named } from "../ui/things.js";

/** The seat that a newcomer takes, or null if the link has been voided. */
export function takeSeat({ key, title, free }) {
  // The same for every try, so that a lost answer does not lock them out of their own name.
  const id = newId();
  let typed = "";
  return new Promise((seated) => {
    async function take(name) {
      const { status, data } = await call(key, "join", { body: { name, id } });
      if (status === 200) remember(data.key);
      if (status === 200 || status === 401) seated(seatOf(data.key));
      else draw(data.error.message);
    }
    const draw = (trouble) =>
      door(
        title,
        h("p.quiet", "Take a seat at the table."),
        free.length > 0 &&
          group(
            ".stack",
            "Players who are expected",
            free.map((name) => button("", ["I am ", named(name)], () => take(name))),
          ),
        field("input", "Your name", typed, (name) => (typed = name), {
          maxlength: 200,
          autocomplete: "given-name",
          onEnter: () => take(typed),
        }),
        button(".primary", "Join", () => take(typed)),
        h("p.trouble", { role: "alert" }, trouble),
      );
    draw("");
  });
}

export function openWelcome() {
  const play = (label, command, values) => () => {
    closeSheets();
    send({ command, values }, { label });
  };
  const choice = (each) => {
    const isFree = !each.left && !each.player && may("player", each.id);
    if (isFree)
      return act(
        "",
        "",
        ["Take ", named(each.name)],
        play(`Take ${each.name}`, "player", { who: each.id, player: table.seat.name }),
      );
    return (
      each.left === "away" &&
      may("return", each.id) &&
      act("", "", ["Bring back ", named(each.name)], play(`Bring back ${each.name}`, "return", { who: each.id }))
    );
  };
  const make = () => openForm("pc", { fixed: { player: table.seat.name }, verb: "Make this character" });
  openSheet("Who do you play?", () =>
    h(
      "div.stack",
      table.now.entries.filter((each) => each.kind === "pc").map(choice),
      button(".primary", "Make a new character", make),
      button(".plain", `I am not ${table.seat.name}`, openLeaving),
    ),
  );
}

function openFreeing(name, title, advice, verb) {
  const free = async () => {
    const { data } = await call(table.seat.key, "free", { body: { name } });
    if (data.error) tell(() => data.error.message);
    else back();
  };
  openSheet(title, () => h("div.stack", h("p", advice), act("", ".danger", verb, free)));
}

export const openLeaving = () =>
  openFreeing(
    table.seat.name,
    "Leave this seat?",
    "The name can then be taken again. Its character and its moves stay.",
    "Leave the seat",
  );

async function showLink(title, code, advice) {
  const found = await look("links", { code });
  if (!found.code) return tell(() => found.error?.message ?? "That seat is gone.");
  openSheet(title, () =>
    h(
      "div.stack.link",
      h("img", { src: found.code, alt: "The link as a QR code" }),
      h("p", advice),
      h("code", found.link),
    ),
  );
}

export const openSeats = () => openSheet("Seats", new Seats());

class Seats extends Lookup {
  connectedCallback() {
    super.connectedCallback();
    // Joining is no move, so the table does not tell of it.
    this.timer = setInterval(() => this.load(), 1500);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    clearInterval(this.timer);
  }

  query() {
    return ["links"];
  }

  view() {
    const player = ({ name }) =>
      h(
        "li.row",
        { key: name },
        h("p.grow", named(name)),
        button("", "Show link", () => showLink(`${name}'s seat`, `seat ${name}`, "Whoever scans this plays as them."), {
          "aria-label": `Show link for ${name}`,
        }),
        button(
          "",
          "Free",
          () =>
            openFreeing(
              name,
              `Free ${name}'s seat?`,
              "Their link stops working, and the name can be taken again.",
              "Free the seat",
            ),
          { "aria-label": `Free ${name}` },
        ),
      );
    const admit = (name) => call(table.seat.key, "admit", { body: { name } }).then(() => this.load());
    const asker = (name) =>
      h(
        "div.row",
        { key: `asking ${name}` },
        h("p.grow", "Someone asks to be ", named(name), ", and would read their whispers."),
        button(".primary", "Let them in", () => admit(name)),
      );
    return h(
      "div.stack",
      h(
        "div.buttons",
        button(".primary", "Invite players", () => showLink("Join the table", "join", "Scan this, and take a name.")),
        button("", "The screen", () => showLink("The screen", "screen", "Open this on the television.")),
      ),
      this.whenFound(({ players, asking }) => [
        asking.map(asker),
        players.length > 0 ? h("ul.stack", players.map(player)) : h("p.quiet", "Nobody has joined yet."),
      ]),
    );
  }
}
define("sheet-seats", Seats);
