"""Which NPCs have taken part in this scene."""

from events.types import cast, entries, rolls, sheets, story
from events.types.base import CharacterId
from projections.table.folding import folds
from projections.table.state import Part, SceneBreak, Table, ends_scene, in_the_open

_MOST = 30  # in case a table never changes its scene

# The latest to come in is last.
_IN_SCENE: Part[tuple[CharacterId, ...]] = Part("in_scene", tuple[CharacterId, ...], tuple, seen_by=in_the_open)
npcs_in_scene = _IN_SCENE.of


@folds
def _(
    event: story.CharacterSpoke
    | rolls.RollAssisted
    | rolls.AspectInvoked
    | sheets.TurnTaken
    | sheets.HitTaken
    | sheets.Conceded,
    table: Table,
) -> None:
    _come_in(table, event.who)


@folds
def _(event: cast.CharacterJoined | entries.EntryReturned, table: Table) -> None:
    if table.scene:
        _come_in(table, event.who)


@folds
def _(event: rolls.RollMade, table: Table) -> None:
    for side in event.sides:
        _come_in(table, side.who)


@folds
def _(event: SceneBreak, table: Table) -> None:
    if ends_scene(event, table):
        _IN_SCENE.set(table, ())


def _come_in(table: Table, who: CharacterId) -> None:
    present = _IN_SCENE.of(table)
    # A newcomer is named by the move's first event, and joins in its last.
    is_npc = who not in table.characters or table.characters[who].npc
    if is_npc and who not in present:
        _IN_SCENE.set(table, (*present, who)[-_MOST:])
