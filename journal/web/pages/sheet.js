// A sheet over the page, for a form or something to read.

import { button, form, h, options, patch } from "./dom.js";
import { act, notice, send, state } from "./seat.js";

const sheet = document.getElementById("sheet");
let content = () => [];

export const closeSheet = () => sheet.close();

/** `draw` gives what is inside. Unless that is `still`, it is called again whenever the page is drawn. */
export function openSheet(title, draw, { still = false } = {}) {
  const inside = () => h("div.inside", draw());
  const fixed = still && inside();
  content = () => [
    h(
      "header",
      h("h2", { id: "sheet-title", dir: "auto" }, title),
      button(".plain", "×", closeSheet, { "aria-label": "Close" }),
    ),
    notice(),
    fixed || inside(),
  ];
  state.notice = null;
  sheet.replaceChildren(...content());
  if (!sheet.open) sheet.showModal();
  state.draw();
}

export function drawSheet() {
  if (sheet.open) patch(sheet, content());
  return sheet.open;
}

/** Send a line, and close the sheet if it is taken. */
export const sendAndClose = (line, used = []) => send(line, { used, taken: closeSheet });

export const choice = (label, line, used) => act("", label, true, () => sendAndClose(line, used));

export const text = (name, label, more = {}) =>
  h("label", label, h("input", { name, dir: "auto", autocomplete: "off", maxlength: 200, ...more }));
export const words = (name, label, more = {}, typed = "") =>
  h("label", label, h("textarea", { name, dir: "auto", rows: 3, ...more }, typed));
export const pick = (name, label, choices) => h("label", label, h("select", { name }, options(choices)));
export const tick = (name, label) => h("label.tick", h("input", { name, type: "checkbox" }), label);

/** A form whose fields `write` turns into a line. */
export const moveForm = (verb, fields, write, used) =>
  form(
    ".stack",
    (sent) => sendAndClose(write(Object.fromEntries(new FormData(sent))), used),
    fields.filter(Boolean).map((each) => each.cloneNode(true)),
    h("button.primary", verb),
  );

export function ask(title, verb, fields, write) {
  openSheet(title, () => moveForm(verb, fields, write));
  sheet.querySelector("[required]")?.focus();
}

sheet.addEventListener("close", () => state.draw());
