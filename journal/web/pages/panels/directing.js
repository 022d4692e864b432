// The GM's choice of what the screen shows.

import { h } from "../core/dom.js";
import { tell } from "../core/notices.js";
import { define } from "../core/panel.js";
import { call } from "../core/server.js";
import { table } from "../core/table.js";
import { button } from "../ui/buttons.js";
import { closeDrawers, Lookup, openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { picture } from "../ui/picture.js";

/** Puts up the picture of that move or, for null, takes down what is up. */
export async function putUp(move) {
  const { data } = await call(table.seat.key, "screen", { body: { move } });
  if (!data.error) closeDrawers();
  tell(() => data.error?.message ?? (move ? "It is on the screen." : "It is taken down."));
}

export const openDirecting = () => openDrawer("On the screen", new Directing());

class Directing extends Lookup {
  most = 24;

  query() {
    return ["pictures", { most: this.most }];
  }

  view() {
    const up = table.now.picture_up;
    const choice = ({ move, picture: id, caption }) =>
      button(".framed", [picture(id), h("small", { dir: "auto" }, caption)], () => putUp(move), {
        key: move,
        "aria-label": `Put up ${caption || `the picture of move ${move}`}`,
        "aria-pressed": id === up?.picture,
      });
    const more = () => Object.assign(this, { most: this.most + 60 }).load();
    return h(
      "div.stack",
      h("p.quiet", "Tap a picture to put it up. It stays until you take it down, or the scene ends."),
      h(
        "div.buttons",
        up && button(".primary", "Take it down", () => putUp(null)),
        button("", "Add a picture", () => openForm("picture")),
      ),
      this.whenFound(({ pictures, has_more }) => [
        h("div.gallery", pictures.map(choice)),
        has_more && button("", "Earlier", more),
      ]),
    );
  }
}
define("drawer-directing", Directing);
