"""The one filter for secrets. Views get moves and tables only as frames, which have been through it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

from events import cast, corrections, dilemma, rolls, story
from events.base import Event
from events.codec import Move
from projections.table.fold import apply
from projections.table.state import Pile, Problem, Table
from projections.timeline import Timeline

# An event that is neither here nor in `_censor` is withheld whole.
PUBLIC = frozenset(
    {
        story.CampaignBegun,
        story.SessionStarted,
        story.SessionEnded,
        story.SceneSet,
        story.StoryTold,
        story.LineSpoken,
        cast.GmNamed,
        cast.CharacterJoined,
        cast.AspectAdded,
        cast.AspectDropped,
        cast.AspectRenamed,
        cast.CharacterRenamed,
        cast.CharacterRetired,
        rolls.RollMade,
        rolls.AspectInvoked,
        rolls.AspectCompelled,
        rolls.OutcomeTold,
        rolls.RollClosed,
        rolls.PointsGiven,
        rolls.PointsTransferred,
        dilemma.ComplicationPlayed,
        dilemma.FailingPlayed,
        dilemma.ProgressPlayed,
        dilemma.LayerFlipped,
        dilemma.ComplicationAccepted,
        dilemma.DilemmaConceded,
        dilemma.ProblemSolved,
        dilemma.PlayerExhausted,
        dilemma.TurnPassed,
        dilemma.DilemmaEnded,
    }
)


class Frame:
    """A move and the table after it, as one audience may see them. Read it before asking for the next."""

    def __init__(self, move: Move, table: Table, *, gm: bool) -> None:
        self.number = move.number
        seen = (event if type(event) in PUBLIC else _censor(event, gm=gm) for event in move.events)
        self.move = Move(move.number, [event for event in seen if event is not None])
        self.event = self.move.events[0]
        self.session = table.session.number
        self._table = table
        self._gm = gm

    @cached_property
    def table(self) -> Table:
        return visible(self._table, gm=self._gm)


def frames(timeline: Timeline, first: int, last: int, *, gm: bool) -> Iterator[Frame]:
    """The standing moves numbered from `first` to `last`."""
    table, moves = timeline.split(first)
    return played(table, takewhile(lambda move: move.number <= last, moves), gm=gm)


def played(table: Table, moves: Iterable[Move], *, gm: bool) -> Iterator[Frame]:
    for move in moves:
        apply(table, move)
        yield Frame(move, table, gm=gm)


def visible(table: Table, *, gm: bool) -> Table:
    """The table with each hidden card blanked, which keeps the piles' sizes."""
    if table.dilemma is None:
        return table
    # Once per frame, where `dataclasses.replace` would be a fifth of a long recap's time.
    seen = Table(**vars(table))
    game = seen.dilemma = table.dilemma.copy()
    game.layers = tuple(Problem(layer.cost, None, layer.cards) for layer in game.layers)
    game.deck, game.gm_deck = _blank(game.deck), _blank(game.gm_deck)
    game.face_down, game.removed = _blank(game.face_down), _blank(game.removed)
    game.gm_hand, game.gm_hand_shown = game.gm_hand if gm else _blank(game.gm_hand), gm and not game.physical
    return seen


def _censor(event: Event, *, gm: bool) -> Event | None:
    match event:
        case story.NoteMade():
            return event if gm else story.NoteMade()
        case dilemma.CardsDrawn():
            hidden = event.seat == "gm" and not gm
            return event.model_copy(update={"cards": _blank(event.cards)}) if hidden else event
        case dilemma.DilemmaPosed():
            return event.model_copy(update={"deck": (), "gm_deck": ()})
        case dilemma.DiscardsReshuffled():
            return event.model_copy(update={"removed": _blank(event.removed), "deck": _blank(event.deck)})
        case corrections.Correction():
            return event.model_copy(update={"revisions": ()})
    return None


def _blank(pile: Pile) -> Pile:
    return (None,) * len(pile)
