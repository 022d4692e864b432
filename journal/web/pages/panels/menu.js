// The ways to look back, and the seats.

import { isGm } from "../core/offers.js";
import { define, Panel } from "../core/panel.js";
import { button } from "../ui/buttons.js";
import { openDirecting } from "./directing.js";
import { openRecaps, openView, openWho } from "./reading.js";
import { openSearch } from "./search.js";
import { openLeaving, openSeats } from "./seats.js";

export class Menu extends Panel {
  view() {
    return [
      button("", "Search", openSearch),
      button("", "Who is who", openWho),
      button("", "Previously", () => openView("Previously", "previously")),
      button("", "Recaps", openRecaps),
      isGm() && button("", "Screen", openDirecting),
      isGm() ? button("", "Seats", openSeats) : button("", "Leave seat", openLeaving),
    ];
  }
}
define("table-menu", Menu);
