"""The rule sets, as rows of settings over one set of rules."""

from typing import NamedTuple

from events.types.story import Rules


class RuleSet(NamedTuple):
    title: str
    # Aspects help only when invoked, results are counted in shifts, and there is stress and a pool for the GM.
    is_fate: bool = True
    skills: tuple[str, ...] = ()
    skill_word: str = "skill"
    starting: tuple[int, ...] = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)  # a new PC's ratings
    # The skill that lengthens each stress track, physical first. Without any, there is one track.
    toughness: tuple[str, ...] = ()
    boxes: tuple[int, int, int] = (0, 0, 0)  # for a rating of up to 0, of 1 or 2, and of 3 or more
    # A hit marks as many one-point boxes as it needs, and not one box of a growing value.
    has_one_point_boxes: bool = False
    has_extreme: bool = False
    # A point paid to turn an NPC's aspect against them joins the GM's pool in the next scene.
    carries_hostile_invokes: bool = False


_APPROACHES = ("Careful", "Clever", "Flashy", "Forceful", "Quick", "Sneaky")
_CORE_SKILLS = (
    *("Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight", "Investigate"),
    *("Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot", "Stealth", "Will"),
)

RULE_SETS: dict[Rules, RuleSet] = {
    "light": RuleSet("the light rules", is_fate=False),
    "accelerated": RuleSet(
        "Fate Accelerated", skills=_APPROACHES, skill_word="approach", starting=(3, 2, 2, 1, 1, 0), boxes=(3, 3, 3)
    ),
    "condensed": RuleSet(
        "Fate Condensed",
        skills=("Academics", *_CORE_SKILLS),
        toughness=("Physique", "Will"),
        boxes=(3, 4, 6),
        has_one_point_boxes=True,
        has_extreme=True,
        carries_hostile_invokes=True,
    ),
    "core": RuleSet(
        "Fate Core", skills=_CORE_SKILLS, toughness=("Physique", "Will"), boxes=(2, 3, 4), has_extreme=True
    ),
}
