// One drawing for each kind of control that a move can declare.

import { h } from "../core/dom.js";
import { isGm, may } from "../core/offers.js";
import { upload } from "../core/server.js";
import { isCharacter, table } from "../core/table.js";
import { button, chip, field, group, keypad, select, toggled } from "./buttons.js";
import { shrunk, TYPES } from "./photos.js";
import { picture } from "./picture.js";
import { cardName, named } from "./things.js";

const DECK = [..."HDSC"].flatMap((suit) => [..."A2345678"].map((rank) => rank + suit));

function labelled(control, input) {
  return h("label", { key: control.name }, control.label, input, control.hint && h("small.quiet", control.hint));
}

const typed = (tag, more) => (control, value, set, form) =>
  labelled(
    control,
    field(tag, control.label, value, set, { placeholder: "", required: control.required, ...more?.(control, form) }),
  );

function listed(control, value, set, choices) {
  const blank = [null, control.required ? "Choose…" : "—"];
  const all = control.required && value != null ? choices : [blank, ...choices];
  return labelled(control, select(control.label, value, all, set, { required: control.required }));
}

const chips = (control, chosen, set, choices) =>
  choices.length > 0 &&
  h(
    "div.label",
    { key: control.name },
    control.label,
    group(
      ".wrap",
      control.label,
      choices.map(([value, label]) => chip(named(label), chosen.includes(value), () => set(toggled(chosen, value)))),
    ),
    control.hint && h("small.quiet", control.hint),
  );

export function entryChoices(control, form, value) {
  const isOffered = (each) =>
    form.isCorrection || each.is_secret || !isCharacter(each) || each.left || may(form.command, each.id);
  const fits = (each) =>
    (control.among?.includes(each.kind) ?? true) &&
    (control.present ?? !each.left) === !each.left &&
    (!control.offered || isOffered(each)) &&
    (!each.is_secret || form.declared.can_be_secret);
  const label = (each) => each.name + (each.left ? ` (${each.left})` : "") + (each.is_secret ? " (secret)" : "");
  return [
    ...form.entries.filter((each) => fits(each) || each.id === value).map((each) => [each.id, label(each)]),
    ...(control.choices ?? []).filter(([each]) => table.now.runs_game || !control.for_gm?.includes(each)),
  ];
}

export function aspectsFor(control, form) {
  const scene = { id: "scene", name: "the scene", ...form.table.scene };
  const game = { id: "game", name: "the game", aspects: form.table.aspects };
  const owners = [scene, game, ...form.entries].filter((each) => !control.of || each.id === form.values[control.of]);
  const isKnown = (each) => !each.is_secret || form.declared.can_be_secret;
  return owners
    .filter(isKnown)
    .flatMap((owner) => (owner.aspects ?? []).filter(isKnown).map((each) => ({ ...each, owner })));
}

const aspectChoices = (control, form) =>
  aspectsFor(control, form).map(({ id, name, owner }) => [id, control.of ? name : `${name} (${owner.name})`]);

/** The cards that could be meant, as far as the table can tell. */
function cardChoices(control, form, value) {
  const { game } = form.table;
  const standing = game?.complications.map((each) => each.card) ?? [];
  const unseen = DECK.filter((code) => !game?.face_up.includes(code));
  const players = game?.hand ?? unseen.filter((code) => code[1] !== game?.suit || game.is_mixed);
  const gms = game?.hand
    ? (form.command === "complicate" && game.gm_hand) || []
    : unseen.filter((code) => code[1] === game?.suit);
  const isStanding = control.name === "on" || form.command === "accept";
  const cards = isStanding
    ? standing
    : { cards: players, ace: players.filter((code) => /A[HD]/.test(code)), card: gms }[control.name];
  return [...new Set([...(cards ?? DECK), ...[value ?? []].flat()])].map((code) => [code, cardName(code)]);
}

function pictureField(control, value, set, form) {
  const take = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const progress = (share) => form.update({ uploaded: share, problem: null });
    progress(0);
    const answer = await upload(table.seat.key, "picture", await shrunk(file), progress);
    target.value = "";
    form.update({ uploaded: null, problem: answer.error, preview: answer.error ? null : URL.createObjectURL(file) });
    if (!answer.error) set(answer.picture);
  };
  const chooser = (label, more) =>
    h("label.file", label, h("input", { type: "file", accept: TYPES, onchange: take, ...more }));
  const shown = form.preview
    ? h("img.preview", { src: form.preview, alt: "The picture" })
    : value && (form.isCorrection ? picture(value) : h("p.quiet", "A picture is chosen."));
  return h(
    "div.stack",
    { key: control.name },
    h(
      "div.row.even",
      chooser(value ? "Choose another" : "Choose a picture"),
      matchMedia("(pointer: coarse)").matches && chooser("Take a photo", { capture: "environment" }),
    ),
    form.uploaded != null && h("progress", { value: form.uploaded, "aria-label": "Sending the picture" }),
    shown,
  );
}

/** The keypad, or text for a total that was called out. */
function diceField(control, value, set, form) {
  if (form.typesDice || !/^[-0+]{0,4}$/.test(value ?? ""))
    return typed("input", () => ({ autocapitalize: "off" }))(control, value, set, form);
  const asText = button(".plain", "Type a total", () => form.update({ typesDice: true }));
  return h(
    "div.label",
    { key: control.name },
    h("div.row", h("span.grow", control.label), asText),
    keypad(value ?? "", 4, set, control.label),
  );
}

export const CONTROLS = {
  name: typed("input", () => ({ maxlength: 200, pattern: ".*\\S.*" })),
  dice: diceField,
  date: typed("input", () => ({ type: "date" })),
  number: typed("input", ({ lowest = -1000, highest = 1000 }) => ({ type: "number", min: lowest, max: highest })),
  words: typed("textarea", (_, form) => ({
    rows: 3,
    onEnter: matchMedia("(pointer: fine)").matches && (() => form.press()),
  })),
  names: (control, value, set) =>
    typed("textarea", () => ({ rows: 3 }))(control, value?.join("\n"), (text) => set(text.split("\n"))),
  readers(control, value, set, form) {
    const played = form.entries.filter((each) => each.kind === "pc" && !each.left && each.player);
    const others = played.filter((each) => !table.now.pcs.includes(each.id)).map((each) => each.name);
    const names = new Set([...others, ...(isGm() ? [] : ["gm"]), ...(value ?? [])]);
    const choices = [...names].map((name) => [name, name === "gm" ? "The GM" : name]);
    return chips(control, value ?? [], set, choices);
  },
  flag: (control, value, set) =>
    h(
      "label.tick",
      { key: control.name },
      h("input", {
        type: "checkbox",
        checked: !!value,
        disabled: control.isLocked,
        onchange: (event) => set(event.target.checked),
      }),
      control.label,
    ),
  choice: (control, value, set) => listed(control, value, set, control.choices),
  entry: (control, value, set, form) => listed(control, value, set, entryChoices(control, form, value)),
  aspect(control, value, set, form) {
    const choices = aspectChoices(control, form);
    return (control.required || choices.length > 0) && listed(control, value, set, choices);
  },
  aspects: (control, value, set, form) => chips(control, value ?? [], set, aspectChoices(control, form)),
  card(control, value, set, form) {
    const choices = cardChoices(control, form, value);
    return (control.required || choices.length > 0) && listed(control, value, set, choices);
  },
  cards: (control, value, set, form) => chips(control, value ?? [], set, cardChoices(control, form, value)),
  picture: pictureField,
  roll: () => null,
  move: () => null,
};
