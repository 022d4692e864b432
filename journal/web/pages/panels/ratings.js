// Rating a character's skills by tapping.

import { h } from "../core/dom.js";
import { isGm } from "../core/offers.js";
import { send } from "../core/outbox.js";
import { define, Panel } from "../core/panel.js";
import { knownSkills, table } from "../core/table.js";
import { act, button, chip, field, group, stepper } from "../ui/buttons.js";
import { CONTROLS } from "../ui/controls.js";
import { closeDrawers, openDrawer } from "../ui/drawer.js";
import { named, signed } from "../ui/things.js";

const NPC_STARTS_AT = 2;

export const skillsWord = () => (table.now.rule_set.skill_word === "approach" ? "approaches" : "skills");

export const openRatings = (owner, { is_secret = false } = {}) =>
  openDrawer(`The ${skillsWord()} of ${owner.name}`, new Ratings(owner, is_secret || !!owner.is_secret));

class Ratings extends Panel {
  typed = "";

  constructor(owner, mustBeSecret) {
    super();
    Object.assign(this, { owner, mustBeSecret });
    // What was tapped outlasts a closed drawer or a reload, unless the sheet has changed since.
    const of = JSON.stringify([owner.id, owner.skills, mustBeSecret]);
    if (this.draft.of !== of) this.draft = { of, isSecret: mustBeSecret, ratings: Object.entries(owner.skills ?? {}) };
  }

  /** The highest of a new PC's ratings that no skill has yet. */
  get next() {
    const left = this.owner.kind === "pc" ? [...table.now.rule_set.starting] : [];
    for (const [, rating] of this.draft.ratings) if (left.includes(rating)) left.splice(left.indexOf(rating), 1);
    return this.draft.ratings.length < table.now.rule_set.starting.length ? left[0] : undefined;
  }

  add(skill) {
    const isRated = this.draft.ratings.some(([name]) => name.toLowerCase() === skill.toLowerCase());
    const rating = this.next ?? (this.owner.kind === "pc" ? 1 : NPC_STARTS_AT);
    this.typed = "";
    this.change({ ratings: skill && !isRated ? [...this.draft.ratings, [skill, rating]] : this.draft.ratings });
  }

  save() {
    const had = new Map(Object.entries(this.owner.skills ?? {}));
    const now = new Map(this.draft.ratings);
    const changed = [...now].filter(([name, rating]) => had.get(name) !== rating);
    const play = (ratings, drop) =>
      ratings.length > 0 &&
      send(
        { command: "sheet", values: { who: this.owner.id, ratings, drop }, is_secret: this.draft.isSecret },
        { label: "Change a sheet" },
      );
    closeDrawers();
    play(
      [...had.keys()].filter((name) => !now.has(name)).map((name) => `"${name}"`),
      true,
    );
    play(
      changed.map(([name, rating]) => `"${name}" ${signed(rating)}`),
      false,
    );
    this.change({ of: null });
  }

  view() {
    const { skill_word } = table.now.rule_set;
    const { ratings } = this.draft;
    const rated = new Map(ratings);
    const without = (skill) => ratings.filter(([name]) => name !== skill);
    const choice = (skill) =>
      chip(
        [named(skill), rated.has(skill) && h("b", ` ${signed(rated.get(skill))}`)],
        rated.has(skill),
        () => (rated.has(skill) ? this.change({ ratings: without(skill) }) : this.add(skill)),
        { key: skill, "aria-label": skill },
      );
    const row = ([skill, rating]) => {
      const step = (by) =>
        this.change({ ratings: ratings.map(([name, was]) => [name, name === skill ? was + by : was]) });
      return h("li.row", { key: skill }, h("span.grow", named(skill)), stepper(skill, signed(rating), step));
    };
    const secret = { name: "is secret", label: "Keep it secret", isLocked: this.mustBeSecret };
    return h(
      `div.stack${this.draft.isSecret ? ".secret" : ""}`,
      h(
        "p.ask",
        { role: "status" },
        this.next === undefined
          ? `Tap any ${skill_word} to add it or take it off.`
          : `Tap the ${skill_word} that is ${signed(this.next)}.`,
      ),
      group(".skills", "To choose from", [...new Set([...knownSkills(), ...rated.keys()])].map(choice)),
      h(
        "div.row",
        field("input.grow", `Another ${skill_word}`, this.typed, (typed) => Object.assign(this, { typed }), {
          maxlength: 200,
          onEnter: () => this.add(this.typed.trim()),
        }),
        button("", "Add", () => this.add(this.typed.trim())),
      ),
      h("ul.rated", ratings.map(row)),
      isGm() && CONTROLS.flag(secret, this.draft.isSecret, (isSecret) => this.change({ isSecret })),
      act("", ".primary.at-foot", this.draft.isSecret ? "Keep it secret" : "Put it on the sheet", () => this.save(), {
        key: "save",
      }),
    );
  }
}
define("drawer-ratings", Ratings);
