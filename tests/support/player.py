"""A seeded player of both games, for properties, the soak and the benchmark."""

from events.types.cards import known
from events.types.cast import AspectAdded
from events.types.entries import FactNoted
from journal.moves.catalog import offered
from projections.table.seats import OWNER
from projections.table.secrets import secrets_of
from projections.topics.cards import dilemma_of, dilemmas_of, game_of, is_lost
from projections.topics.dice import rolls_of
from projections.topics.tallies.meaning import COUNTERS
from tests.support.fate import RULES, fate_move, sheet_moves

_WORDS = "the a lamp river rope door tide salt bell debt night ferry stone key rain fog coin knife oath map".split()
_ASPECTS = ["Quick Hands", "Iron Stomach", "Owes Everyone", "Light Sleeper", "Silver Tongue", "Never Lost"]


def sentence(random):
    return " ".join(random.choices(_WORDS, k=random.randint(4, 14))).capitalize() + "."


def card_move(table, random):
    """A legal move of the dealt game in play."""
    game = game_of(table)
    if game.turn == "gm":
        return f"complicate {random.choice(known(game.gm_hand))}"
    moves = offered(table, OWNER, "play", "flip", "accept")
    draws = [move for move in moves if move.startswith("play") and move[6] in "SC"]
    # Drawing keeps a game alive long enough to reach the rare rules.
    return random.choice(draws if draws and random.random() < 0.6 else moves)


def house_rules(random):
    flags = [flag for flag in ("--rising", "--accept-ends-turn", "--suit clubs") if random.random() < 0.3]
    return " ".join([f"--layers {random.randint(1, 3)} --extra {random.randint(0, 3)}", *flags])


def next_move(table, random, number):
    """A legal move. `number` is the one that it will get."""
    words = f": {sentence(random)}" if random.random() < 0.7 else ""
    cast = list(table.characters.values())
    if not table.session.open:
        return f"session Night {number}"
    if len(table.pcs) < 4 or len(cast) < 6:
        aspects = " / ".join(random.sample(_ASPECTS, 3))
        return f"{'pc' if len(table.pcs) < 4 else 'npc'} Name{number}x / {aspects}"
    if dilemma_of(table) and dilemma_of(table).turn and random.random() < 0.8:
        return card_move(table, random) + words
    if rolls_of(table).open and random.random() < 0.85:
        who = table.characters[random.choice(random.choice(rolls_of(table).open).sides).who]
        aspect, luck = random.choice(list(table.aspects_in_play().values())), random.random()
        if luck < 0.3 and table.allowance and (who.npc or who.points):
            return f'invoke {who.name} "{aspect}" {random.choice(["", "--reroll"])}{words}'
        if luck < 0.45 and table.allowance and not who.npc:
            return f'compel {who.name} "{aspect}" {random.choice(["", "", "--refused"])}{words}'
        return f"outcome {who.name}{words}"
    who, other = random.sample(cast, 2)
    aspect = f'"{random.choice(list(who.aspects.values()))}"' if who.aspects else ""
    moves = {
        f"roll {who.name} {aspect} vs {random.randint(0, 4)}{words}": 28,
        f"roll {who.name} {aspect} vs {other.name}{words}": 12,
        f"tell {sentence(random)}": 22,
        f"say {who.name}: {sentence(random)}": 24,
        f"note Secretly {sentence(random)}": 3,
        f"scene Place {number}": 5,
        f"aspect scene Weather {number}": 2 * bool(table.scene),
        f"aspect {who.name} Scar {number}": 0.5 * (len(who.aspects) < 6),
        f"aspect {who.name} {aspect} --drop": 0.5 * (len(who.aspects) > 3),
        f"give gm {random.choice(table.pcs).name}{words}": bool(table.allowance),
        f"retire {who.name}{words}": 1.5 * (who.npc and not rolls_of(table).open_of(who.id)),
        f"dilemma {house_rules(random)}: Goal {number}": not (dilemma_of(table) and dilemma_of(table).turn),
    }
    return random.choices(list(moves), list(moves.values()))[0]


def any_move(table, random, number, name=None, words=sentence):
    """A line of any kind, secrets and reveals included. A few are refused.

    `name(random, number)` gives a new name as it is to be typed, and `words(random)` the story's words.
    """
    is_usual = random.random() < 0.45
    if not table.session.open or len(table.pcs) < 4 or len(table.characters) < 6:
        return next_move(table, random, number)
    if is_usual and (not table.rule_set.is_fate or (dilemma_of(table) and dilemma_of(table).turn)):
        return next_move(table, random, number)
    new = name(random, number) if name else f"Name{number}x"
    told = f": {words(random)}"
    maybe = told * (random.random() < 0.6)
    if table.rule_set.is_fate and random.random() < 0.6:
        return fate_move(table, random, new, maybe)
    if random.random() < 0.04:
        return f"session --rules {random.choice(['light'] if table.rule_set.is_fate else RULES)}"
    moves = _story_moves(table, random, new, told, maybe) | _secret_moves(table, random, new, told, maybe)
    moves |= _tally_moves(table, random, new, maybe) | sheet_moves(table, random, new, maybe)
    lines = [line for line, possible in moves.items() if possible]
    return random.choice(lines)


def _one(random, entries):
    """The name of one of them in quotes, or nothing."""
    names = [each.name for each in entries]
    return f'"{random.choice(names)}"' if names else ""


def _story_moves(table, random, new, told, maybe):
    who, other = random.sample(list(table.characters.values()), 2)
    me, pc, kept = f'"{who.name}"', _one(random, table.pcs), list(table.notebook)
    aspect = f'"{random.choice(list(who.aspects.values()))}"' if who.aspects else ""
    thing = _one(random, [each for each in kept if each.is_present])
    thread = _one(random, [each for each in kept if each.status == "open"])
    gone = _one(random, [each for each in kept if each.is_character])
    item = random.choice([each for each in kept if each.kind == "item" and each.is_present] or [None])
    holder = f'"{table.name(item.holder)}"' if item and item.holder else "scene"
    lost = "".join([f'"{each.goal}"' for each in dilemmas_of(table) if is_lost(each)][-1:])
    leaving = random.choice(["", "--dead", "--away"])
    return {
        f"place {new}{maybe}": True,
        f"item {new}{random.choice(['', f' --with {me}'])}{maybe}": True,
        f"thread {new}{maybe}": True,
        f"about {random.choice([me, thing or me, gone or me])}{told}": True,
        f"resolve {thread}{maybe}": thread,
        f'give {holder} {me} "{item and item.name}"{maybe}': item and item.holder != who.id,
        f"rename {random.choice([me, thing or me])} --to {new}": True,
        f"rename {me} {aspect} --to {new}": aspect,
        f"retire {thing}{maybe}": thing,
        f"retire {me} {leaving}{maybe}": not rolls_of(table).open_of(who.id),
        f"return {gone}{maybe}": gone,
        f"player {pc} / {random.choice(['Jo', 'Sam', new])}": True,
        f"npc {new} / Odd / {new}": True,
        f"aspect {me} / {new} / Also {new}": True,
        f"scene {new}": True,
        f"say @{new}{told}": True,
        f"roll {me} {aspect} +0-+ +2 vs @{new} +1{maybe}": True,
        f'roll {me} 4dF=-2 vs "{other.name}" --00 -1{maybe}': True,
        f"invoke {me} {aspect} --free{maybe}": aspect and rolls_of(table).untold_of(who.id),
        f"outcome {me}{maybe}": rolls_of(table).untold_of(who.id),
        f"compel {me} {aspect} --story{maybe}": aspect and not who.npc and table.allowance and table.gm,
        f"dice {random.choice(['2d6+1', 'd20', '4dF-1d4'])}{maybe}": True,
        f"ooc{told}": True,
        f"tell{told}": True,
        "star": True,
        f"oracle {random.choice(['', 'likely', 'npc', f'Rain / {new}'])}{maybe}": True,
        f"dilemma {random.choice([f'--again {lost}', f'--for {lost}: {new}'])}": lost,
        f"end --cliffhanger{maybe}": random.random() < 0.3,
    }


def _tally_moves(table, random, new, maybe):
    """Clocks, counters, help and nicknames."""
    who, clock = random.choice(list(table.characters.values())), _one(random, table.clocks)
    hidden = _one(random, [each for each in secrets_of(table).entries.values() if each.size and each.is_present])
    rollers = [side.who for roll in rolls_of(table).open if not roll.side_with(who.id) for side in roll.sides]
    aspect = random.choice(list(table.aspects_in_play().values()) or [""])
    owner, kept = random.choice([f'"{who.name}"', "party", "everyone"]), _one(random, COUNTERS.of(who))
    return {
        f"clock {new} {random.choice(['4', '2/6'])}{random.choice(['', ' --secret'])}{maybe}": True,
        f"tick {clock} {random.choice(['', '+2', '-1'])}{maybe}": clock,
        f"tick {hidden} +1 --secret{maybe}": hidden,
        f"count {owner} {random.choice(['coins', new])} {random.choice(['+20', '7', '1/3'])}{maybe}": True,
        f'count "{who.name}" {kept} {random.choice(["-2", "--drop"])}{maybe}': kept,
        f'assist "{who.name}" "{table.name(random.choice(rollers or ["pool"]))}"{maybe}': rollers,
        f'invoke "{who.name}" "{aspect}"{maybe}': rolls_of(table).invoking_in(who.id),
        f"roll everyone vs 1{maybe}": random.random() < 0.5,
        f"outcome everyone{maybe}": rolls_of(table).open,
        f'alias "{who.name}" / {new}': True,
        f'alias "{who.name}" / "{who.names[-1]}" --drop': who.aliases,
        f'player "{who.name}" / Lee': who.npc and random.random() < 0.2,
        f"dice d20 --secret{maybe}": True,
    }


def _secret_moves(table, random, new, told, maybe):
    secrets, known_one = secrets_of(table), _one(random, table.characters.values())
    present = [each for each in secrets.entries.values() if each.is_present]
    hidden = _one(random, present)
    thread = _one(random, [each for each in present if each.kind == "thread"])
    staged = _one(random, [each for each in present if each.kind == "scene"])
    added = (each.ask for each in secrets.changing if isinstance(each.ask, AspectAdded))
    aspects = [(ask.who, each.name) for ask in added for each in ask.aspects if ask.who in table.characters]
    aspect = random.choice(aspects or [None])
    owned = aspect and f'"{table.name(aspect[0])}" "{aspect[1]}"'
    facts = [each.move for each in secrets.pending if isinstance(each.ask, FactNoted) and table.has(each.ask.who)]
    return {
        f"note{told}": True,
        f"scene {new} --secret": True,
        f"aspect {staged} / {new} --secret": staged,
        f"count {known_one} {new} +2 --secret{maybe}": True,
        f"resolve #{random.choice(facts or [0])}": facts,
        f"npc {new} / Veiled {new} --secret": True,
        f"{random.choice(['place', 'thread', 'item'])} {new} --secret{maybe}": True,
        f"item {new} --with {known_one} --secret{maybe}": True,
        f"about {random.choice([known_one, hidden or known_one])} --secret{told}": True,
        f"aspect {known_one} / {new} / Also {new} --secret": True,
        f"aspect scene / {new} --secret": table.scene,
        f"aspect {owned} --drop --secret": owned,
        f"rename {hidden} --secret --to {new}": hidden,
        f"retire {hidden} --secret": hidden and random.random() < 0.3,
        f"resolve {thread} --secret{maybe}": thread,
        f"reveal {hidden}{maybe}": hidden,
        f"reveal {owned}{maybe}": owned,
        f"reveal {random.choice(facts or [0])}{maybe}": facts,
    }
