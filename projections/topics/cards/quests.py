"""Every Dilemma that was posed, with its tries, its prices and what it was a quest for."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from events.types import dilemma
from events.types.base import MoveId
from events.types.cards import is_red
from projections.table.folding import folds
from projections.table.paged import Codec, Paged
from projections.table.state import Part, Table, in_the_open

LOST = ("too_complex", "conceded")
MOST_EXTRA = 3


class Posed(NamedTuple):
    id: MoveId  # that first posed it
    first: dilemma.DilemmaPosed
    endings: tuple[dilemma.Ending | Literal["playing"], ...]  # of each try
    prices: tuple[MoveId, ...] = ()

    @property
    def goal(self) -> str:
        return self.first.goal

    @property
    def status(self) -> str:
        return self.endings[-1]


_POSED: Codec[Posed] = Codec(Posed)


@dataclass(frozen=True)
class _Dilemmas:
    every: Annotated[Paged[Posed], _POSED]
    latest: MoveId = 0


_NONE = _Dilemmas(Paged(_POSED))
_DILEMMAS: Part[_Dilemmas] = Part("dilemmas", _Dilemmas, lambda: _NONE, seen_by=in_the_open)


def dilemmas_of(table: Table) -> Paged[Posed]:
    return _DILEMMAS.of(table).every


def latest_posed(table: Table) -> Posed | None:
    return dilemmas_of(table).get(_DILEMMAS.of(table).latest)


def is_lost(posed: Posed) -> bool:
    return posed.status in LOST


def quests_for(table: Table, id: MoveId) -> list[Posed]:
    return [each for each in dilemmas_of(table).where(_is_quest) if each.first.quest_for == id]


def earned_extra(table: Table, posed: Posed) -> int:
    """Returns a retry's extra cards: those of the first try, and one for each solved quest."""
    return min(MOST_EXTRA, posed.first.extra + sum(quest.status == "solved" for quest in quests_for(table, posed.id)))


def purpose_of(table: Table, posed: Posed | None) -> Posed | None:
    """Returns the Dilemma that this one is a quest for."""
    return dilemmas_of(table).get(posed.first.quest_for or 0) if posed else None


def _is_quest(posed: Posed) -> bool:
    return posed.first.quest_for is not None


@folds
def _(event: dilemma.DilemmaPosed, table: Table) -> None:
    if event.again is None:
        # A stacked deck is the GM's secret.
        _keep(table, Posed(table.move, event.model_copy(update={"deck": (), "gm_deck": ()}), ("playing",)))
    elif posed := dilemmas_of(table).get(event.again):
        _keep(table, posed._replace(endings=(*posed.endings, "playing")))


@folds
def _(event: dilemma.DilemmaEnded, table: Table) -> None:
    if posed := latest_posed(table):
        _keep(table, posed._replace(endings=(*posed.endings[:-1], event.status)))


@folds
def _(event: dilemma.ProgressPlayed | dilemma.ComplicationAccepted, table: Table) -> None:
    if is_price(event) and (posed := latest_posed(table)):
        _keep(table, posed._replace(prices=(*posed.prices, table.move)))


def _keep(table: Table, posed: Posed) -> None:
    _DILEMMAS.set(table, _Dilemmas(dilemmas_of(table).with_value(posed.id, posed), posed.id))


def is_price(event: dilemma.CardMove) -> bool:
    """True for an accepted Complication, or a black card that an exhausted Player spent as progress."""
    if isinstance(event, dilemma.ProgressPlayed):
        return not all(map(is_red, event.cards))
    return isinstance(event, dilemma.ComplicationAccepted)
