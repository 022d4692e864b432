// What one side brings to a new roll: a skill, stunts and, under the light rules, aspects.

import { h } from "../core/dom.js";
import { isFate, knownSkills, table } from "../core/table.js";
import { chip, select, toggled } from "../ui/buttons.js";
import { named, signed } from "../ui/things.js";

const ratingOf = (owner, skill) => Object.entries(owner.skills ?? {}).find(([name]) => name === skill)?.[1] ?? 0;

/** Without an owner, it has no rating. */
export const skillWithRating = (owner, skill) =>
  skill ? [named(skill), owner && ` ${signed(ratingOf(owner, skill))}`] : "+0";

/** Their own come first, and then all that they lack. "" is to use none. */
export function skillSelect(label, owner, chosen, choose, { isRest = false } = {}) {
  const own = Object.keys(owner.skills ?? {});
  const every = [...new Set([...own, ...knownSkills()])];
  const listed = isRest ? every.slice(own.length) : every;
  const choices = listed.map((skill) => [skill, owner.id ? `${skill} ${signed(ratingOf(owner, skill))}` : skill]);
  const value = chosen === "" ? "none" : listed.includes(chosen) ? chosen : null;
  const all = [[null, `${label}…`], ...choices, ["none", `No ${table.now.rule_set.skill_word}`]];
  return select(label, value, all, (skill) => choose(skill === "none" ? "" : skill), {
    key: label,
    class: value ? "chosen" : "",
  });
}

/** `whose` begins the names of that side's values. */
export function helps(owner, whose, built, build) {
  const [skill, stunts, aspects] = ["skill", "stunts", "aspects"].map((name) => built[whose + name]);
  const set = (name, value) => build({ [whose + name]: value });
  const skillChip = ([name, rating]) =>
    chip(
      [named(name), h("b", ` ${signed(rating)}`)],
      skill === name,
      () => set("skill", skill === name ? null : name),
      { key: whose + name, class: "chip skill" },
    );
  const stuntChip = ({ name, bonus }) =>
    chip(
      [named(name), bonus !== 0 && ` ${signed(bonus)}`],
      stunts?.includes(name),
      () => set("stunts", toggled(stunts ?? [], name)),
      { key: `${whose}stunt ${name}` },
    );
  const aspectChip = ({ id, name }) =>
    chip(named(name), aspects?.includes(id), () => set("aspects", toggled(aspects ?? [], id)), { key: id });
  const skillChips = Object.entries(owner.skills ?? {}).map(skillChip);
  const stuntChips = (owner.stunts ?? []).map(stuntChip);
  if (isFate() && whose)
    return stuntChips.length > 0 && [h("h3.caption", "The stunts of ", named(owner.name)), stuntChips];
  if (isFate()) {
    const rest = skillSelect(`Another ${table.now.rule_set.skill_word}`, owner, skill, (name) => set("skill", name), {
      isRest: true,
    });
    return [skillChips, rest, stuntChips];
  }
  const usable = (owner.aspects ?? []).filter((each) => !each.is_secret);
  const caption =
    usable.length > 0
      ? ["What helps ", named(owner.name), `? +1 each${usable.length > 4 ? `, of ${usable.length}` : ""}`]
      : [named(owner.name), " has no aspects yet."];
  return [h("h3.caption", caption), usable.map(aspectChip), skillChips, stuntChips];
}
