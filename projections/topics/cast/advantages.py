"""Free invokes, and the situation aspects that go with the scene."""

from typing import NamedTuple

from events.types import cast, entries, rolls, sheets
from events.types.base import AspectId, AspectOwner
from projections.table.folding import folds
from projections.table.state import Part, SceneBreak, Table, ends_scene, in_the_open
from projections.text.phrases import count


class FreeInvokes(NamedTuple):
    who: AspectOwner
    left: int
    is_boost: bool = False


_FREE: Part[dict[AspectId, FreeInvokes]] = Part("invokes", dict[AspectId, FreeInvokes], dict, seen_by=in_the_open)
# Those of a character or the game. The scene's own go with it anyway.
_PASSING: Part[dict[AspectId, AspectOwner]] = Part("passing", dict[AspectId, AspectOwner], dict, seen_by=in_the_open)
free_invokes = _FREE.of


def free_invokes_on(table: Table, aspect: AspectId) -> FreeInvokes:
    return _FREE.of(table).get(aspect, FreeInvokes(None, 0))


@folds
def _(event: cast.AspectAdded, table: Table) -> None:
    if event.invokes is None:
        return
    for aspect in event.aspects:
        _set(table, aspect.id, FreeInvokes(event.who, event.invokes, event.boost))
        if event.who is not None:
            _PASSING.set(table, _PASSING.of(table) | {aspect.id: event.who})


@folds
def _(event: cast.InvokesAdded, table: Table) -> None:
    if event.aspect not in table.aspects_of(event.who):
        raise KeyError(event.aspect)
    had = free_invokes_on(table, event.aspect)
    _set(table, event.aspect, FreeInvokes(event.who, had.left + event.invokes))


@folds
def _(event: sheets.HitTaken, table: Table) -> None:
    """A consequence is an aspect with one free invoke."""
    table.set_aspects(event.who, table.aspects_of(event.who) | {each.id: each.name for each in event.consequences})
    for consequence in event.consequences:
        _set(table, consequence.id, FreeInvokes(event.who, 1))


@folds
def _(event: rolls.AspectInvoked, table: Table) -> None:
    had = free_invokes_on(table, event.aspect)
    if event.free and had.left:
        _set(table, event.aspect, had._replace(left=had.left - 1))
        if had.is_boost:
            _take_away(table, event.aspect, had.who)


@folds
def _(event: cast.AspectDropped, table: Table) -> None:
    _set(table, event.aspect, FreeInvokes(event.who, 0))


@folds
def _(event: entries.EntryRetired, table: Table) -> None:
    _FREE.set(table, {aspect: free for aspect, free in _FREE.of(table).items() if free.who != event.who})


@folds
def _(event: SceneBreak, table: Table) -> None:
    if not ends_scene(event, table):
        return
    passing = _PASSING.of(table)
    for aspect, who in passing.items():
        _take_away(table, aspect, who)
    _PASSING.set(table, {})
    lasting = {id: free for id, free in _FREE.of(table).items() if free.who is not None and id not in passing}
    _FREE.set(table, lasting)


def _set(table: Table, aspect: AspectId, free: FreeInvokes) -> None:
    every = _FREE.of(table) | {aspect: free}
    _FREE.set(table, {id: each for id, each in every.items() if each.left})


def _take_away(table: Table, aspect: AspectId, who: AspectOwner) -> None:
    """Its owner may have left the story since, or dropped it."""
    table.set_aspects(who, {id: name for id, name in table.aspects_of(who).items() if id != aspect})


def with_invokes(invokes: int | None, *, is_boost: bool) -> str:
    """Returns what follows the name of a new aspect."""
    if is_boost:
        return ", a boost"
    if invokes is None:
        return ""
    return f", with {count(invokes, 'free invoke', spell=True)}" if invokes else ", for this scene"
