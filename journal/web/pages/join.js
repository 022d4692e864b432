// The pages before a seat: taking a name, waiting for the server, and a key that is lost.

import { dice } from "./board.js";
import { button, form, group, h, page, patch } from "./dom.js";
import { call, newId } from "./server.js";

const door = (title, ...children) =>
  patch(page, h("main.door", dice("+0-+"), h("h1", { dir: "auto" }, title), children));

export const waiting = (why) => door("Looking for the table", h("p", { role: "status" }, why));

export function lost() {
  document.getElementById("sheet").close();
  door(
    "Ask the GM for your seat",
    h("p", "This browser has no key to this table. The link may be old, or the table may have a new address."),
    h("p.quiet", "Under Seats, the GM can show your own link to scan, or free your seat so that you can join again."),
  );
}

/** The key to the seat that they take. */
export function takeName({ key, title, free }) {
  // The same for every try, so that a lost answer does not lock them out of their own name.
  const id = newId();
  return new Promise((seated) => {
    async function take(name) {
      const { status, data } = await call(key, "join", { name, id });
      if (status === 200) seated(data.key);
      else if (status === 401) seated(null);
      else draw(data.error.message);
    }
    const names = free.map((name) => [name, () => take(name)]);
    const draw = (trouble) =>
      door(
        title,
        h("p.quiet", "Take a seat at the table."),
        names.length > 0 &&
          group(
            ".stack",
            "Players who are expected",
            names.map(([name, tap]) => button("", ["I am ", h("bdi", name)], tap)),
          ),
        form(
          ".stack",
          (sent) => take(sent.elements.name.value),
          h(
            "label",
            "Your name",
            h("input", { name: "name", required: true, maxlength: 200, autocomplete: "given-name" }),
          ),
          h("button.primary", "Join"),
        ),
        h("p.trouble", { role: "alert" }, trouble),
      );
    draw("");
  });
}
