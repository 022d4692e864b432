"""The one filter for secrets. Views get moves and tables only as frames, which have been through it."""

import copy
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import lru_cache
from itertools import islice

from events.store.codec import Move
from events.types import corrections, dilemma, story
from events.types.base import Ask, Event
from projections.game.effects import apply
from projections.game.notebook import NO_SECRETS
from projections.game.state import Pile, Problem, Table, shallow
from projections.timeline.timeline import Timeline

# All that the table learns of a note, a secret, or a move that this filter does not know.
_SOME_NOTE = story.NoteMade()


class Viewer(Enum):
    TABLE = "table"
    GM = "gm"  # also sees notes, secrets and the GM's hand


class Frame:
    """A move and the table after it, as one viewer may see them. Read it before asking for the next."""

    __slots__ = ("_table", "_viewer", "_visible", "event", "move", "number", "session")

    def __init__(self, move: Move, table: Table, viewer: Viewer) -> None:
        self.number = move.number
        self.move = seen(move, viewer)
        self.event = self.move.events[0]
        self.session = table.session.number
        self._table = table
        self._viewer = viewer
        self._visible: Table | None = None

    @property
    def table(self) -> Table:
        self._visible = self._visible or visible(self._table, self._viewer)
        return self._visible

    def showing(self, table: Table) -> "Frame":
        """Returns the frame with another table, which must have been made from its own."""
        frame = copy.copy(self)
        frame._visible = table
        return frame


def frames(timeline: Timeline, first: int, viewer: Viewer) -> Iterator[Frame]:
    """Returns the frames of the standing moves from `first` on."""
    return played(*timeline.split(first), viewer)


def latest_frames(timeline: Timeline, count: int, viewer: Viewer) -> Iterator[Frame]:
    *_, first = islice(timeline.backwards(), count)
    return frames(timeline, first.number, viewer)


def played(table: Table, moves: Iterable[Move], viewer: Viewer) -> Iterator[Frame]:
    for move in moves:
        apply(table, move)
        yield Frame(move, table, viewer)


def seen(move: Move, viewer: Viewer) -> Move:
    """Returns the move with what this viewer may not see blanked or left out."""
    for event in move.events:
        if not event.public:
            first, *rest = (each if each.public else _censor(each, viewer) for each in move.events)
            return move._replace(events=[first, *filter(None, rest)] if first else [_SOME_NOTE])
    return move


def visible(table: Table, viewer: Viewer) -> Table:
    """Returns the table as the viewer may see it. Hidden cards are blanked, which keeps the piles' sizes."""
    gm = viewer is Viewer.GM
    shown = shallow(table)
    shown.secrets = table.secrets if gm else NO_SECRETS
    if table.dilemma:
        game = shown.dilemma = table.dilemma.copy()
        game.layers = _face_down(game.layers)
        game.deck, game.gm_deck = _blank(game.deck), _blank(game.gm_deck)
        game.face_down, game.removed = _blank(game.face_down), _blank(game.removed)
        game.gm_hand, game.gm_hand_shown = game.gm_hand if gm else _blank(game.gm_hand), gm and not game.physical
    return shown


def _censor(event: Event, viewer: Viewer) -> Event | None:
    """Returns what the viewer may see of an event that is not public. One not named here is withheld whole."""
    match event:
        case Ask(is_hidden=True) if viewer is Viewer.GM:
            return event
        case dilemma.CardsDrawn():
            hidden = event.seat == "gm" and viewer is not Viewer.GM
            return event.model_copy(update={"cards": _blank(event.cards)}) if hidden else event
        case dilemma.DilemmaPosed():
            return event.model_copy(update={"deck": (), "gm_deck": ()})
        case dilemma.DiscardsReshuffled():
            return event.model_copy(update={"removed": _blank(event.removed), "deck": _blank(event.deck)})
        case corrections.Correction():
            return event.model_copy(update={"revisions": (), "settled": None, "applied": None})
    return None


@lru_cache(maxsize=1)
def _face_down(layers: tuple[Problem, ...]) -> tuple[Problem, ...]:
    return tuple(Problem(layer.cost, None, layer.cards) for layer in layers)


def _blank(pile: Pile) -> Pile:
    return (None,) * len(pile)
