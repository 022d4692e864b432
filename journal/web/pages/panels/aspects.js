// The aspects of a character, the scene or the game, each changed where it is shown.

import { h } from "../core/dom.js";
import { isFate, table } from "../core/table.js";
import { button } from "../ui/buttons.js";
import { openDrawer } from "../ui/drawer.js";
import { openForm } from "../ui/form.js";
import { consequenceOf, freeMark, named, secretMark } from "../ui/things.js";
import { openReveal } from "./reveal.js";

/** `who` is a character's id, "scene" or "game". */
export function aspectRow(owner, who, isOurs, { id, name, is_secret }) {
  const consequence = consequenceOf(owner, id);
  const entries = owner.id ? [owner] : [];
  const drop = () =>
    openForm("aspect", {
      title: `${consequence ? "Heal" : "Drop"} ${name}?`,
      lead: "It leaves play.",
      fixed: { who, drop: true, aspect: id },
      verb: consequence ? "Heal it" : "Drop it",
      entries,
    });
  const rename = () =>
    openForm("rename", { title: `Rename ${name}`, fixed: { who, aspect: id }, values: { name }, entries });
  const option = (label, onclick) => button(".plain", label, onclick, { "aria-label": `${label} ${name}` });
  return h(
    `li.row.aspect${consequence ? ".consequence" : ""}`,
    { key: id },
    h(
      "span.grow",
      consequence && h("small.quiet", `${consequence.severity} `),
      h("em", named(name)),
      freeMark(id),
      is_secret && secretMark(),
    ),
    is_secret && !owner.is_secret && option("Reveal", () => openReveal(Number.parseInt(id, 10), id)),
    isOurs && [option("Rename", rename), option(consequence ? "Heal" : "Drop", drop)],
  );
}

/** Without the consequences, which a sheet shows in their slots. */
export const aspectRows = (owner, who, isOurs) =>
  h(
    "ul",
    (owner.aspects ?? [])
      .filter(({ id }) => !consequenceOf(owner, id))
      .map((each) => aspectRow(owner, who, isOurs, each)),
  );

export const openNewAspect = (who, more = {}) =>
  openForm("aspect", {
    title: "Add an aspect",
    lead: "A short truth, which can be invoked.",
    fixed: { who, drop: false },
    ...more,
  });

function sceneAndGame() {
  const { scene, runs_game, aspects } = table.now;
  return [
    scene && [aspectRows(scene, "scene", runs_game), button("", "Add an aspect", () => openNewAspect("scene"))],
    (aspects.length > 0 || isFate()) && [
      h("h3.caption", "The whole game"),
      aspectRows({ aspects }, "game", runs_game),
      runs_game && button("", "Add an aspect to the game", () => openNewAspect("game")),
    ],
  ];
}

export const openScene = () => openDrawer(table.now.scene?.title ?? "The game", sceneAndGame);
