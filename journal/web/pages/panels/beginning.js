// The GM's page while there is no journal.

import { h } from "../core/dom.js";
import { door, seatOf } from "../core/door.js";
import { call } from "../core/server.js";
import { button, field, form, select } from "../ui/buttons.js";

const RULES = [
  ["light", "The light rules: aspects and no sheets"],
  ["accelerated", "Fate Accelerated"],
  ["condensed", "Fate Condensed"],
  ["core", "Fate Core"],
];

export function begin({ key, file }) {
  const values = { rules: "light" };
  const set = (name) => (value) => Object.assign(values, { [name]: value });
  async function create() {
    const { data } = await call(key, "begin", { body: { values } });
    // It reloads the page if there is a journal by now, even one whose answer was lost.
    await seatOf(key);
    draw(data.error?.message);
  }
  const draw = (trouble) =>
    door(
      "A new campaign",
      form(
        ".stack.beginning",
        create,
        h("label", "Title", field("input", "Title", values.title, set("title"), { required: true, maxlength: 200 })),
        h(
          "label",
          "Your name, as GM",
          field("input", "Your name", values.gm, set("gm"), { required: true, maxlength: 200 }),
        ),
        h("label", "Rules", select("Rules", values.rules, RULES, set("rules"))),
        h("p.quiet", "It will be kept in a new file, ", h("code", file)),
        button(".primary", "Begin", null, { type: "submit" }),
        h("p.trouble", { role: "alert" }, trouble),
      ),
    );
  draw("");
}
