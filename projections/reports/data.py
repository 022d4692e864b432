"""The table as `--json` gives it."""

from collections.abc import Iterable
from typing import Any

from projections.game.notebook import Aspects, Counter, Entry
from projections.game.secrets import unveiled
from projections.game.state import Dilemma, Roll, Table

Json = dict[str, Any]


def table_data(table: Table) -> Json:
    table, secret, secret_aspects, lapsed = unveiled(table)
    session, scene = table.session, table.scene

    def aspects(owned: Aspects) -> Json:
        hidden = [name for id, name in owned.items() if id in secret_aspects]
        return {"aspects": list(owned.values())} | ({"secret_aspects": hidden} if hidden else {})

    return {
        "title": table.title,
        "move": table.move,
        "gm": table.gm,
        "pool": table.pool,
        "allowance": table.allowance,
        "dice": table.dice,
        "session": {
            "number": session.number,
            "title": session.title,
            "date": session.date.isoformat(),
            "open": session.open,
        },
        "scene": scene and {"title": scene.title, **aspects(scene.aspects)},
        "characters": [
            {
                "name": each.name,
                "npc": each.npc,
                **aspects(each.aspects),
                "fate_points": None if each.npc else each.points,
                "player": each.player,
                "secret": each.id in secret,
                "picture": each.picture,
                "counters": counters_data(each.counters),
            }
            for each in table.characters.values()
        ],
        "clocks": [clock_data(each, secret=each.id in secret) for each in table.clocks],
        "counters": counters_data(table.counters),
        "roll": table.latest_roll and _roll(table, table.rolls[table.latest_roll]),
        "open_rolls": [_roll(table, roll) for roll in table.open_rolls],
        "dilemma": table.dilemma and dilemma_data(table.dilemma),
        "cliffhanger": table.cliffhanger,
    } | ({"lapsed": list(lapsed)} if lapsed else {})


def clock_data(clock: Entry, *, secret: bool) -> Json:
    return {"name": clock.name, "value": clock.filled, "size": clock.size, "secret": secret}


def counters_data(counters: Iterable[Counter]) -> list[Json]:
    return [{"name": each.name, "value": each.value, "max": each.maximum} for each in counters]


def _roll(table: Table, roll: Roll) -> Json:
    return {
        "open": roll.open,
        "difficulty": roll.difficulty,
        "result": roll.result,
        "narrators": table.narrators(roll),
        "sides": [
            {
                "name": table.name(side.who),
                "faces": side.throws[-1].faces,
                "total": side.total,
                "helpers": list(map(table.name, side.helpers)),
            }
            for side in roll.sides
        ],
    }


def dilemma_data(game: Dilemma) -> Json:
    return {
        "goal": game.goal,
        "status": game.status,
        "turn": game.turn,
        "exhausted": game.exhausted,
        "layers": [{"cost": each.cost, "progress": each.progress} for each in game.layers],
        "complications": [{"card": each.card, "progress": each.progress} for each in game.complications],
        "hand": None if game.physical else list(game.hand),
        "hand_size": len(game.hand),
        "deck_size": len(game.deck),
        "discard_size": game.discard_size,
        "removed_size": len(game.removed),
        "gm_hand": list(game.gm_hand) if game.gm_hand_shown else None,
        "gm_hand_size": len(game.gm_hand),
        "gm_deck_size": len(game.gm_deck),
    }
