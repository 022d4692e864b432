// Taking a seat and a character, and the GM's list of seats.

import { h } from "../core/dom.js";
import { door, remember, seatOf } from "../core/door.js";
import { tell } from "../core/notices.js";
import { may } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { define } from "../core/panel.js";
import { call, newId, pause } from "../core/server.js";
import { signal } from "../core/signals.js";
import { isFate, look, table } from "../core/table.js";
import { act, button, field, group } from "../ui/buttons.js";
import { back, closeDrawers, Lookup, openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { named } from "../ui/things.js";

/** The seat that a newcomer takes, or null if the link has been voided. */
export function takeSeat({ key, title, free }) {
  // The same for every try, so that a lost answer does not lock them out of their own name.
  const id = newId();
  let typed = "";
  return new Promise((seated) => {
    async function take(name, how = {}) {
      const { status, data } = await call(key, "join", { body: { name, id, ...how } });
      if (status === 200) remember(data.key);
      if (status === 200 || status === 401) return seated(seatOf(data.key));
      const isWaiting = data.waits || (how.waits && status !== 409);
      if (!isWaiting) return draw(data.error.message, data.may_ask && name);
      door(title, h("p", { role: "status" }, "The GM is being asked to let you in as ", named(name), "."));
      await pause(1000);
      take(name, { waits: true });
    }
    const draw = (trouble, held) =>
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
        held && button("", "Ask the GM to let me in", () => take(held, { asks: true })),
      );
    draw("");
  });
}

export function openWelcome() {
  const play = (label, command, values) => () => {
    closeDrawers();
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
  const make = () => {
    openForm("pc", { fixed: { player: table.seat.name }, verb: "Make this character" });
    // Under Fate, its skills come next.
    if (isFate()) signal("show", "Sheet");
  };
  openDrawer("Who do you play?", () =>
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
  openDrawer(title, () => h("div.stack", h("p", advice), act("", ".danger", verb, free)));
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
  openDrawer(title, () =>
    h(
      "div.stack.link",
      h("img", { src: found.code, alt: "The link as a QR code" }),
      h("p", advice),
      h("code", found.link),
    ),
  );
}

export const openSeats = () => openDrawer("Seats", new Seats());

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
    return h(
      "div.stack",
      h(
        "div.buttons",
        button(".primary", "Invite players", () => showLink("Join the table", "join", "Scan this, and take a name.")),
        button("", "The screen", () => showLink("The screen", "screen", "Open this on the television.")),
      ),
      this.whenFound(({ players }) => [
        players.length > 0 ? h("ul.stack", players.map(player)) : h("p.quiet", "Nobody has joined yet."),
      ]),
    );
  }
}
define("drawer-seats", Seats);
