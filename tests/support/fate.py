"""A seeded player of sheets and conflicts."""

from projections.table.secrets import secrets_of
from projections.topics.cast import free_invokes
from projections.topics.dice import rolls_of
from projections.topics.sheets import CONSEQUENCES, SKILLS, STUNTS

RULES = ["accelerated", "condensed", "core"]
_SKILLS = ["Fight", "Will", "Physique", "Quick", "Sword Play"]


def _quoted(random, names):
    names = list(names)
    return f'"{random.choice(names)}"' if names else ""


def sheet_moves(table, random, new, maybe):
    """Those of every rule set, each with whether it is possible."""
    who = random.choice(list(table.characters.values()))
    me, stunt = f'"{who.name}"', _quoted(random, (each.name for each in STUNTS.of(who)))
    hidden = _quoted(random, (each.name for each in secrets_of(table).entries.values() if each.npc))
    ratings = " / ".join(f"{skill} {random.randint(-1, 5)}" for skill in random.sample(_SKILLS, 2))
    option = f"--{random.choice(['refresh', 'stress', 'mental', 'consequences'])} {random.randint(0, 4)}"
    owner = random.choice([me, "game", "scene" if table.scene else me])
    return {
        f"sheet {me} {ratings}": True,
        f"sheet {me} {option}": True,
        f"sheet {me} {_quoted(random, SKILLS.of(who))} --drop": SKILLS.of(who),
        f"stunt {me} / {new} +2{maybe}": True,
        f"stunt {me} {stunt} {random.choice(['+1', '--drop'])}": stunt,
        f"sheet {hidden or me} / {new} +2 / {ratings} --secret": True,
        f"stunt {hidden or me} / {new} +2 --secret{maybe}": True,
        f"aspect {owner} / {new} {random.choice(['', '--boost', '--invokes 2', '--invokes 1 --secret'])}": True,
        f"aspect {me} {_quoted(random, who.aspects.values())} --invokes 1": who.aspects,
        f"turn {me}": True,
    }


def fate_move(table, random, new, maybe):
    """A line for a table that plays Fate. Some are refused."""
    who, other = random.sample(list(table.characters.values()), 2)
    waiting = [table.entry(side.who) for roll in rolls_of(table).open for side in roll.sides]
    me, roller = f'"{who.name}"', _quoted(random, (each.name for each in waiting))
    loser = _quoted(random, (each.name for each in table.characters.values() if rolls_of(table).lost_by(each.id)))
    aspect = _quoted(random, [name for each in [*waiting, who] for name in each.aspects.values()])
    free = _quoted(random, map(table.aspect_name, free_invokes(table)))
    wound = _quoted(random, (who.aspects[each.aspect] for each in CONSEQUENCES.of(who).taken))
    named = f"{_quoted(random, SKILLS.of(who))} {_quoted(random, (each.name for each in STUNTS.of(who)))}"
    taken = random.choice(["", "", "--mental", f"--mild {new}", f"--moderate {new}", f"--severe {new}", "--out"])
    weights = {
        f'roll {me} {named} vs "{other.name}" {_quoted(random, SKILLS.of(other))}{maybe}': 5,
        f"roll {me} {named} {random.choice(['', 'total=3'])} vs {random.randint(0, 4)}{maybe}": 2,
        f'roll everyone "{table.rule_set.skills[0]}" vs 2{maybe}': 0.5,
        f"invoke {roller} {aspect} {random.choice(['', '', '--reroll'])}{maybe}": 4 * bool(roller and aspect),
        f"invoke {roller} {free} --free{maybe}": 2 * bool(roller and free),
        f"invoke {me} {aspect} {random.choice(['--for', '--against'])} {roller}": 2 * bool(roller and aspect),
        f"outcome {roller} {random.choice(['', '--cost'])}{maybe}": 2 * bool(roller),
        f"hit {loser} {taken}{maybe}": 6 * bool(loser),
        f"hit {me} {random.randint(1, 5)} {taken}{maybe}": 2,
        f"aspect {me} {wound} --drop": bool(wound),
        f"concede {me}{maybe}": 0.7,
        f"compel {me} {aspect} {random.choice(['', '--refused', '--by ' + _quoted(random, [table.pcs[0].name])])}": 2,
        "turn --end": 0.7,
        f"scene {new}": 0.7,
    }
    weights |= {line: 0.6 for line, possible in sheet_moves(table, random, new, maybe).items() if possible}
    return random.choices(list(weights), list(weights.values()))[0]


def sheet_of(journal, first_name, *view):
    return next(each for each in journal.json("table", *view)["characters"] if each["name"].startswith(first_name))
