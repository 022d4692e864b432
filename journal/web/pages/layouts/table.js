// A player's page or the GM's: find the seat, make the panels, and arrange them for the size of the window.

import { page } from "../core/dom.js";
import { findSeat, lost, remember, rememberedSeat } from "../core/door.js";
import { isGm } from "../core/offers.js";
import { open } from "../core/outbox.js";
import { pause } from "../core/server.js";
import { inTab } from "../core/storage.js";
import { follow, look, onChange, table } from "../core/table.js";
import { guardTaps, whenStill } from "../core/taps.js";
import { watchUndoing } from "../core/undoing.js";
import { begin } from "../panels/beginning.js";
import { Calls } from "../panels/calls.js";
import { Cards } from "../panels/cards.js";
import { Cast } from "../panels/cast.js";
import { Heading } from "../panels/heading.js";
import { Line } from "../panels/line.js";
import { Menu } from "../panels/menu.js";
import { Moves } from "../panels/moves.js";
import { Outbox, tellAnswers } from "../panels/outbox.js";
import { Prep } from "../panels/prep.js";
import { Roll } from "../panels/roll.js";
import { openWelcome, takeSeat } from "../panels/seats.js";
import { Sheet } from "../panels/sheet.js";
import { Story } from "../panels/story.js";
import { Talk } from "../panels/talk.js";
import { Tallies } from "../panels/tallies.js";
import { closeDrawers, layDrawers } from "../ui/drawer.js";
import { reopenForm } from "../ui/form.js";
import { desk } from "./desk.js";
import { phone } from "./phone.js";

const PANELS = {
  heading: Heading,
  calls: Calls,
  outbox: Outbox,
  story: Story,
  talk: Talk,
  roll: Roll,
  cards: Cards,
  sheet: Sheet,
  tallies: Tallies,
  cast: Cast,
  menu: Menu,
  line: Line,
  moves: Moves,
};

function arrive() {
  watchUndoing();
  const panels = Object.fromEntries(Object.entries(PANELS).map(([name, Kind]) => [name, new Kind()]));
  panels.prep = isGm() && new Prep();
  const wide = matchMedia("(min-width: 960px)");
  wide.onchange = () => table.seat && page.replaceChildren((wide.matches ? desk : phone)(panels));
  wide.onchange();
  layDrawers(new Outbox());
  tellAnswers();
  guardTaps();
  open();
  const welcomed = `welcomed ${table.seat.name}`;
  if (!isGm() && table.now.pcs.length === 0 && !inTab.get(welcomed)) openWelcome();
  inTab.set(welcomed, true);
  reopenForm();
}

async function start() {
  let seat = await findSeat();
  if (seat?.is_unbegun) return begin(seat);
  if (seat?.kind === "join") seat = (await rememberedSeat()) ?? (await takeSeat(seat));
  if (!seat) return lost();
  remember(seat.key);
  table.seat = seat;
  for (table.forms = await look("forms"); table.forms.error; table.forms = await look("forms")) await pause(1000);
  const stop = onChange(() => {
    stop();
    arrive();
  });
  await follow(whenStill());
  closeDrawers();
  // With the join key still in the address, this offers the names again.
  if (location.hash) return location.reload();
  page.replaceChildren();
  lost();
}

if (!window.isTooOld) start();
