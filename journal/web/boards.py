"""The table as the pages draw it: everything by its id."""

from collections.abc import Iterable

from events.types.base import roll_parts
from events.types.cards import known
from journal.replies.cues import narration, prospects
from projections.game.notebook import Entry
from projections.game.rolls import outcome
from projections.game.secrets import Unveiled, unveiled
from projections.game.state import Roll, Table, result_of
from projections.phrases import plain
from projections.reports.data import Json, counters_data, dilemma_data

_MOST_THINGS = 40  # beside the cast, what it holds, and the clocks. The notebook has the rest


def board(table: Table) -> Json:
    """`table` is as the viewer may see it."""
    whole = unveiled(table)
    scene, session, kept = whole.table.scene, table.session, list(whole.table.notebook)
    near = [each for each in kept if each.is_present and (each.kind == "clock" or each.holder in table.characters)]
    near += [each for each in kept if each.kind == "pc" and each.status == "away"]
    things = {each.id: each for each in (*kept[-_MOST_THINGS:], *near)}
    latest = table.latest_roll and roll_parts(table.latest_roll)[0]
    # A roll for everyone is shown whole.
    shown = {*table.untold.values(), *(each for each in table.rolls if roll_parts(each)[0] == latest)}
    return {
        "title": table.title,
        "gm": table.gm,
        "pool": table.pool,
        "allowance": table.allowance,
        "types_dice": table.dice == "typed",
        "session": session._asdict() | {"date": str(session.date), "cliffhanger": table.cliffhanger},
        "scene": scene and {"title": scene.title, "aspects": _aspects(scene.aspects.items(), whole)},
        "entries": entries_data([*whole.table.characters.values(), *(things[id] for id in sorted(things))], whole),
        "has_more_entries": len(things) < len(kept),
        "counters": counters_data(table.counters),
        "rolls": [_roll(table, roll) for roll in table.rolls.values() if roll.id in shown],
        "game": _game(table),
    }


def entries_data(entries: Iterable[Entry], whole: Unveiled) -> list[Json]:
    """What is false or empty is left out."""
    described = (
        {
            **{
                name: getattr(each, name)
                for name in ("id", "kind", "name", "player", "points", "holder", "size", "filled", "picture")
            },
            "left": None if each.is_present else each.status,
            "is_secret": each.id in whole.entries,
            "aspects": _aspects(each.aspects.items(), whole) if each.is_present else None,
            "counters": counters_data(each.counters),
        }
        for each in entries
    )
    return [{key: value for key, value in each.items() if value} for each in described]


def _aspects(aspects: Iterable[tuple[str, str]], whole: Unveiled) -> list[Json]:
    return [{"id": id, "name": name} | ({"is_secret": True} if id in whole.aspects else {}) for id, name in aspects]


def _roll(table: Table, roll: Roll) -> Json:
    sides = []
    for side, sign in zip(roll.sides, (1, -1), strict=False):
        lead, waits = sign * roll.margin, table.untold.get(side.who) == roll.id
        is_behind = result_of(lead, opposed=roll.difficulty is None) != "success"
        sides.append(
            {
                "who": side.who,
                "name": table.name(side.who),
                "faces": side.throws[-1].faces,
                "is_typed": side.throws[-1].typed,
                "modifier": side.modifier,
                "total": side.total,
                "helpers": side.helpers,
                "odds": prospects(roll, side, lead) if is_behind and waits else None,
            }
        )
    return {
        "id": roll.id,
        "move": roll_parts(roll.id)[0],
        "is_open": roll.open,
        "is_latest": roll.id == table.latest_roll,
        "waits": roll.id in table.untold.values(),
        "difficulty": roll.difficulty,
        "result": roll.result,
        "verdict": plain(outcome(table, roll)),
        "narration": narration(table, roll),
        "sides": sides,
    }


def _game(table: Table) -> Json | None:
    if (game := table.dilemma) is None:
        return None
    problems = (*game.layers, *game.complications)
    face_up = known([*game.discard, *(card for each in problems for card in (each.card, *each.cards))])
    player = table.name(game.player) if game.player else None
    return dilemma_data(game) | {"player": player, "suit": game.suit, "is_mixed": game.mixed, "face_up": face_up}
