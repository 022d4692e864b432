"""Fate points: the balances, and what is owed until a conflict ends."""

from events.types import rolls, sheets, story
from events.types.base import CharacterId
from projections.table.folding import folds
from projections.table.notebook import Entry
from projections.table.state import Part, SceneBreak, Table, ends_scene, in_the_open
from projections.table.traits import Trait
from projections.table.wording import named, sentence
from projections.text.phrases import Phrase, count

OWED: Trait[int] = Trait("owed", int, 0, label="Owed", shown=lambda points: [[f"{points} FP"]])
_CREDITORS: Part[tuple[CharacterId, ...]] = Part("creditors", tuple[CharacterId, ...], tuple, seen_by=in_the_open)


def creditors(table: Table) -> list[Entry]:
    """Returns those who are owed points, even if they have left."""
    return list(map(table.entry, _CREDITORS.of(table)))


@folds
def _(event: rolls.PointsTransferred, table: Table) -> None:
    for holder, change in ((event.source, -event.points), (event.target, event.points)):
        if holder == "pool":
            table.pool += change
        elif holder == "gm_pool":
            table.gm_points += change
        elif isinstance(holder, int) and (character := table.entry(holder)).is_present:
            table.characters[holder] = character._replace(points=character.points + change)


@folds
def _(event: rolls.PointsOwed, table: Table) -> None:
    character = table.entry(event.who)
    table.put(OWED.given(character, OWED.of(character) + event.points))
    _CREDITORS.set(table, tuple(dict.fromkeys((*_CREDITORS.of(table), event.who))))


@sentence.register
def _(event: rolls.PointsOwed, table: Table) -> Phrase:
    character = table.entry(event.who)
    points = (
        "A fate point is" if event.points == 1 else f"{count(event.points, 'fate point', spell=True).capitalize()} are"
    )
    when = "for the GM's pool in the next scene" if character.npc else "until the conflict ends"
    return [f"{points} owed to ", named(character), f", {when}."]


@folds
def _(event: SceneBreak | sheets.ConflictEnded, table: Table) -> None:
    """The move's transfers pay what this clears."""
    if isinstance(event, sheets.ConflictEnded) or ends_scene(event, table):
        paid = [each for each in creditors(table) if not each.npc or isinstance(event, story.SceneSet)]
        for character in paid:
            table.put(OWED.given(character, 0))
        _CREDITORS.set(table, tuple(each.id for each in creditors(table) if OWED.of(each)))


def pool_in_words(table: Table) -> str:
    return f"the GM's pool {table.gm_points}" if table.rule_set.is_fate else f"the pool {table.pool}"
