// Buttons, fields and the rows that hold them.

import { h } from "../core/dom.js";
import { tell } from "../core/notices.js";
import { dice, die, faceName } from "./things.js";

export const button = (style, label, onclick, more = {}) =>
  h(`button${style}`, { type: "button", onclick, ...more }, label);

/** A button that is `off` stays in its place, so that nothing moves under a thumb, and says why when it is tapped. */
export const unless = (off, style, label, onclick, more = {}) =>
  off
    ? button(`${style}.off`, label, () => tell(() => off), { ...more, "aria-disabled": true, title: off })
    : button(style, label, onclick, more);

/** A button that makes a move. A double tap on it counts once. */
export const act = (off, style, ...rest) => unless(off, `${style}.sends`, ...rest);

/** A button that is chosen or not. */
export const chip = (label, isOn, onclick, more = {}) =>
  button(".chip", label, onclick, { "aria-pressed": !!isOn, ...more });

/** What is chosen after a tap on one chip of several. */
export const toggled = (list, value) =>
  list.includes(value) ? list.filter((each) => each !== value) : [...list, value];

export const group = (style, label, ...children) => h(`div${style}`, { role: "group", "aria-label": label }, children);

export function form(style, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${style}`, { onsubmit }, children);
}

// In Safari, only its key code tells that an Enter confirmed a Japanese or Chinese word.
const isEnter = (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229;

/** `onEnter` is called for the Enter key, unless that only ends a word. */
export const field = (tag, label, value, oninput, { onEnter, onkeydown, ...more } = {}) =>
  h(tag, {
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    dir: "auto",
    value: String(value ?? ""),
    oninput: (event) => oninput(event.target.value),
    onkeydown(event) {
      onkeydown?.(event);
      if (!onEnter || event.defaultPrevented || !isEnter(event)) return;
      event.preventDefault();
      onEnter();
    },
    ...more,
  });

/** `choices` are pairs of a value and its label. `choose` gets the value with its own type. */
export const select = (label, value, choices, choose, more = {}) =>
  h(
    "select",
    {
      "aria-label": label,
      value: String(value ?? ""),
      onchange: (event) => choose(choices[event.target.selectedIndex][0]),
      ...more,
    },
    choices.map(([each, text]) => h("option", { value: String(each ?? "") }, text)),
  );

/** A select that shows all of its choice, however long. */
export function wrappingSelect(label, value, choices, choose) {
  const [, text] = choices.find(([each]) => each === value) ?? choices[0];
  return h(
    "div.wrapping.grow",
    h("span", { dir: "auto", "aria-hidden": true }, text),
    select(label, value, choices, choose),
  );
}

/** A number between a minus and a plus. */
export const stepper = (label, shown, step) =>
  group(
    ".row.stepper",
    label,
    button(".step", "−", () => step(-1), { "aria-label": `${label} −1` }),
    h("b", shown),
    button(".step", "+", () => step(1), { "aria-label": `${label} +1` }),
  );

/** Keys for the faces of real dice, and the dice that they have filled: one set of four, or two. One more starts again. */
export function keypad(faces, most, onchange, label = "Real dice") {
  const sets = faces.padEnd(faces.length >= 4 ? most : 4, "?").match(/.{4}/g);
  const key = (face) =>
    button(".key", die(face), () => onchange(faces.length < most ? faces + face : face), {
      "aria-label": faceName(face),
    });
  return group(
    ".row.keypad",
    label,
    ["-", "0", "+"].map(key),
    faces
      ? [
          h("span.sets", sets.map(dice)),
          button(".plain", "⌫", () => onchange(faces.slice(0, -1)), { "aria-label": "Take back a die" }),
        ]
      : h("small.quiet", "Real dice? Tap their four faces."),
  );
}
