"""A seeded player of both games, for properties, the soak and the benchmark."""

from events.cards import known
from journal.legal import offered
from journal.seats import OWNER

_WORDS = "the a lamp river rope door tide salt bell debt night ferry stone key rain fog coin knife oath map".split()
_ASPECTS = ["Quick Hands", "Iron Stomach", "Owes Everyone", "Light Sleeper", "Silver Tongue", "Never Lost"]


def sentence(random):
    return " ".join(random.choices(_WORDS, k=random.randint(4, 14))).capitalize() + "."


def card_move(table, random):
    """A legal move of the dealt game in play."""
    game = table.game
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
    if table.dilemma and table.dilemma.turn and random.random() < 0.8:
        return card_move(table, random) + words
    if table.open_rolls and random.random() < 0.85:
        who = table.characters[random.choice(random.choice(table.open_rolls).sides).who]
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
        f"retire {who.name}{words}": 1.5 * (who.npc and not table.open_roll_of(who.id)),
        f"dilemma {house_rules(random)}: Goal {number}": not (table.dilemma and table.dilemma.turn),
    }
    return random.choices(list(moves), list(moves.values()))[0]
