"""Where things stand at the end of a session."""

from collections.abc import Mapping

from events import cast, dilemma
from events.base import AspectId, CharacterId
from projections.audience import Frame
from projections.history.dilemma import player
from projections.phrases import Phrase, count, emphasis, joined, listed, stop
from projections.recap.dilemma import is_price
from projections.table.notebook import Entry
from projections.table.state import Table


class Standing:
    def __init__(self) -> None:
        self._changes: dict[AspectId, tuple[CharacterId, str, str]] = {}
        self._prices: list[str] = []
        self._game_ended = False

    def add(self, frame: Frame, *, begun: bool) -> None:
        """Until the story has `begun`, changing a character is part of making them."""
        match event := frame.event:
            case cast.AspectAdded() if event.who and begun:
                self._changes[event.aspect] = event.who, "gained", event.name
            case cast.AspectRenamed() if event.aspect in self._changes:
                self._changes[event.aspect] = *self._changes[event.aspect][:2], event.name
            case cast.AspectDropped() if event.who and begun:
                verb = "gained and lost" if event.aspect in self._changes else "lost"
                self._changes[event.aspect] = event.who, verb, event.was
            case dilemma.CardMove():
                self._game_ended = frame.table.game.status != "playing"
                if is_price(event):
                    self._prices.append(event.words)

    def lines(self, table: Table, present: Mapping[CharacterId, Entry]) -> list[Phrase]:
        untold = self._prices.count("")
        lines: list[Phrase] = [
            _points(table),
            *self._aspect_lines(present),
            *([f"A price paid: {words}"] for words in self._prices if words),
            [f"{count(untold, 'price', spell=True).capitalize()} paid, with no word of what."] if untold else [],
            self._dilemma_line(table),
        ]
        return [line for line in lines if line]

    def _aspect_lines(self, present: Mapping[CharacterId, Entry]) -> list[Phrase]:
        grouped: dict[CharacterId, dict[str, list[str]]] = {}
        for who, verb, name in self._changes.values():
            grouped.setdefault(who, {}).setdefault(verb, []).append(name)
        lines: list[Phrase] = []
        for who, changes in grouped.items():
            clauses = joined(
                "; ", ([f"{verb} ", *listed([[emphasis(name)] for name in names])] for verb, names in changes.items())
            )
            lines.append([f"{present[who].name} ", *clauses, stop(list(changes.values())[-1][-1])])
        return lines

    def _dilemma_line(self, table: Table) -> Phrase:
        game = table.dilemma
        if game is None:
            return []
        goal = emphasis(game.goal)
        if game.status == "playing":
            return ["Still unsolved: ", goal, f", with {count(len(game.layers), 'layer', spell=True)} to go."]
        if self._game_ended and game.status == "too_complex":
            return [f"A quest ahead: {player(table, opening=False)} needs better tools for ", goal, stop(game.goal)]
        return ["Left unsolved: ", goal, stop(game.goal)] if self._game_ended and game.status == "conceded" else []


def _points(table: Table) -> Phrase:
    if not table.allowance or not table.pcs:
        return []
    balances = [f"{each.name} {each.points}" for each in table.pcs]
    return [f"Fate points: {', '.join(balances)}, the pool {table.pool}."]
