"""The table as labelled rows, which the terminal and the HTML replay both draw."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from events.types.base import EntryId, RollId, roll_parts
from projections.game import dilemma, rolls
from projections.game.notebook import Aspects, Entry
from projections.game.secrets import unveiled
from projections.game.state import Pile, Problem, Roll, Table
from projections.game.story import long_date, session_name
from projections.game.tallies import amounts, segments
from projections.phrases import Phrase, card, count, emphasis, joined, quiet, strong, text_of

GM_HAND = "e5"


class Item(NamedTuple):
    key: str  # the same from move to move, and in drawing order when sorted
    label: Phrase
    phrase: Phrase
    brief: Phrase | None = None  # for a screen with one line to spare; empty leaves the row out


def rows(table: Table, recent: Container[EntryId] | None = None) -> Iterator[Item]:
    """Yields the whole table. Given the `recent` NPCs, it only counts the others."""
    table, secret, secret_aspects, lapsed = unveiled(table)
    yield from setting(table, secret_aspects)
    rolling = {who for roll in table.open_rolls for side in roll.sides for who in (side.who, *side.helpers)}
    others = 0
    for each in table.characters.values():
        if each.npc and recent is not None and each.id not in recent and each.id not in rolling:
            others += 1
            continue
        about = [
            [quiet("secret")] if each.id in secret else [],
            points(table, each),
            amounts(each.counters),
            _aspects(each.aspects, secret_aspects),
        ]
        yield Item(f"b{each.id:09}", [strong(each.name)], joined("  ", about))
    if others:
        yield Item("bz", [], [quiet(f"{count(others, 'more NPC')}, listed by `who`")])
    yield from pool(table)
    yield from tallies(table, secret)
    yield from dice(table)
    if table.dilemma:
        yield from cards(table)
    if lapsed:
        yield Item("f", ["Lapsed secrets"], [f"move{'s' * bool(lapsed[1:])} {', '.join(map(str, lapsed[-20:]))}"], [])


def setting(table: Table, secret_aspects: Container[str] = ()) -> Iterator[Item]:
    session = table.session
    ended = "" if session.open else "ended on a cliffhanger" if table.cliffhanger else "ended"
    about = [long_date(session.date), f"run by {table.gm}" if table.gm else "", ended]
    yield Item("a1", [], [strong(session_name(session)), quiet(f"  {', '.join(filter(None, about))}")])
    if scene := table.scene:
        yield Item("a2", ["Scene"], joined(": ", [[strong(scene.title)], _aspects(scene.aspects, secret_aspects)]))


def pool(table: Table) -> Iterator[Item]:
    if table.allowance and any(not each.npc for each in table.characters.values()):
        yield Item("c", ["Pool"], [count(table.pool, "fate point")])


def tallies(table: Table, secret: Container[EntryId] = ()) -> Iterator[Item]:
    """Yields the party's counters, and the clocks."""
    if table.counters:
        yield Item("c1", ["Party"], amounts(table.counters))
    for clock in table.clocks:
        yield Item(
            f"c2{clock.id:09}", [strong(clock.name)], [segments(clock), quiet("  secret" * (clock.id in secret))]
        )


def points(table: Table, character: Entry) -> Phrase:
    if character.npc:
        return [quiet("NPC")]
    return [f"{character.points} FP"] if table.allowance else []


def _aspects(owned: Aspects, secret: Container[str]) -> Phrase:
    marked: list[Phrase] = [
        [emphasis(name), quiet(" (secret)")] if id in secret else [emphasis(name)] for id, name in owned.items()
    ]
    return joined(" · ", marked)


def dice(table: Table) -> Iterator[Item]:
    for roll in shown_rolls(table):
        roller = [f"{table.name(roll.sides[0].who)} "] if roll.difficulty is not None else []
        yield roll_row(table, roll)._replace(brief=[*roller, *rolls.score(table, roll)])


def shown_rolls(table: Table) -> list[Roll]:
    return table.open_rolls or ([table.rolls[table.latest_roll]] if table.latest_roll else [])


def roll_row(table: Table, roll: Roll) -> Item:
    return Item(roll_key(roll.id), [roll_label(roll)], [*rolls.sums(table, roll), *rolls.verdict(table, roll)])


def roll_key(id: RollId) -> str:
    move, roller = roll_parts(id)
    return f"d{move:09}{roller or ''}"


def roll_label(roll: Roll) -> str:
    return "Open roll" if roll.open else "Last roll"


def cards(table: Table) -> Iterator[Item]:
    game = table.game
    if game.status != "playing":
        yield Item("e1", ["Dilemma"], [strong(game.goal), "  ", *dilemma.ending(table, game.status)])
        return
    yield Item("e1", ["Dilemma"], [strong(game.goal), f"  {turn(table)}"], [f"{turn(table)}: ", strong(game.goal)])
    later = [f"then {', '.join(str(layer.cost) for layer in game.layers[1:])}"] if game.layers[1:] else []
    yield Item("e2", ["Layers"], joined("  ", [progress(game.layers[0]), later]))
    if game.complications:
        standing: list[Phrase] = [[card(each.card), " ", *progress(each)] for each in game.complications]
        brief: list[Phrase] = [[card(each.card), f" {each.progress}/{each.cost}"] for each in game.complications]
        yield Item("e3", ["Complications"], joined("\n", standing), joined("  ", brief))
    yield Item(
        "e4",
        ["Hand"],
        joined("  ", [hand(game.hand, shown=not game.physical), ["exhausted"] if game.exhausted else []]),
    )
    yield Item(GM_HAND, ["GM's hand"], hand(game.gm_hand, shown=game.gm_hand_shown), None if game.gm_hand_shown else [])
    piles = f"deck {len(game.deck)}, discard {game.discard_size}, removed {len(game.removed)}"
    yield Item("e6", ["Piles"], [f"{piles}, GM's deck {len(game.gm_deck)}"])


def turn(table: Table) -> str:
    return f"{'The GM' if table.game.turn == 'gm' else text_of(dilemma.player(table))}'s turn"


def progress(problem: Problem) -> Phrase:
    return [f"{'●' * problem.progress}{'○' * (problem.cost - problem.progress)} {problem.progress}/{problem.cost}"]


def hand(pile: Pile, *, shown: bool) -> Phrase:
    if not shown or not pile:
        return [count(len(pile), "card")]
    in_order = sorted(map(card, pile), key=lambda span: (span.kind, span.text.replace("A", "1")))
    return joined(" ", ([span] for span in in_order))
