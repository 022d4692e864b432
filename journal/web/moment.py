"""What `/api/changes` says at one record. It is worked out once for each viewer, and only narrowed for each seat."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from events.store.record import Record
from events.store.store import Store
from events.text import json_line
from events.types import secrets, story
from events.types.base import Ask, CharacterId
from events.types.rolls import DiceThrown
from journal.moves.catalog import Offers
from journal.replies.cues import narration, prospects
from journal.syntax.arguments import Offer
from journal.syntax.lookups import aspects_in_play
from projections.game.rolls import outcome
from projections.game.seats import Seat
from projections.game.secrets import unveiled
from projections.game.state import Roll, Table, result_of
from projections.phrases import Span, plain
from projections.reports.accounts import account
from projections.reports.data import Json, table_data
from projections.timeline import audience
from projections.timeline.audience import Frame, Viewer
from projections.timeline.timeline import Timeline

LATEST = 50
_MOST_ASPECTS = 150  # to choose from in one roll: the nearest
_MOST_FACTS = 30  # each is read from the log at every change


class _Told(NamedTuple):
    account: Json
    passage: Json


class _Sight(NamedTuple):
    table: Table
    feed: list[Json]
    members: str  # of the answer's JSON object
    offers: Offers


class Moment:
    def __init__(self, store: Store, last: Record) -> None:
        self.last = last
        timeline = Timeline(store, last.head)
        table = timeline.table()
        told = list(_latest(timeline, table))
        self._head_author = store.record_of(last.head).author
        self._sights = {
            viewer: _sight(timeline, audience.visible(table, viewer), [each[viewer] for each in told])
            for viewer in Viewer
        }

    @property
    def public(self) -> Table:
        return self._sights[Viewer.TABLE].table

    def answer(self, seat: Seat) -> bytes:
        table, feed, members, offers = self._sights[Viewer.GM if seat.kind == "gm" else Viewer.TABLE]
        own = {
            "offers": [_offer(table, offer) for offer in offers.to(seat)],
            "pcs": [each.name for each in table.pcs if seat.kind == "player" and seat.is_called(each.player)],
            "undo": self.last.head if self.last.head > 1 and seat.may_correct(self._head_author) else None,
            "correctable": [each["move"] for each in feed if _may_correct(seat, each)],
        }
        return f'{{"seq": {self.last.seq}, {members}, {_members(own)}}}'.encode()


def _members(data: Json) -> str:
    return json_line(data)[1:-1]


def _latest(timeline: Timeline, today: Table) -> Iterator[dict[Viewer, _Told]]:
    """Yields the latest moves as each viewer is told them. One pass serves both, since most moves read the same."""
    moves = list(islice(timeline.backwards(), LATEST))[::-1]
    table, _ = timeline.split(moves[0].number)
    for move, frame in zip(moves, audience.played(table, moves, Viewer.TABLE), strict=True):
        public = private = _told(frame)
        if frame.move != move:
            private = _told(Frame(move, table, Viewer.GM))
            private.passage["secret"] = private.account != public.account
            first = move.events[0]
            is_note = isinstance(first, story.NoteMade) or isinstance(getattr(first, "ask", None), DiceThrown)
            private.passage["revealable"] = is_note and move.number not in today.secrets.revealed
        yield {Viewer.TABLE: public, Viewer.GM: private}


def _sight(timeline: Timeline, table: Table, told: list[_Told]) -> _Sight:
    shown, feed = {*table.untold.values(), table.latest_roll}, [each.passage for each in told]
    data = {
        "table": table_data(table),
        "moves": [each.account for each in told],
        "feed": feed,
        "rolls": [_roll(table, roll) for roll in table.rolls.values() if roll.id in shown],
        "secrets": list(_secrets(timeline, table)),
    }
    return _Sight(table, feed, _members(data), Offers(table))


def _told(frame: Frame) -> _Told:
    """Returns a move as `log` gives it, and as the pages draw it."""
    told, ask = account(frame), frame.event if isinstance(frame.event, Ask) else None
    inner = secrets.unwrapped(ask) if ask else None
    passage = {
        "move": frame.number,
        "type": getattr(frame.event, "type", ""),
        "author": told.author,
        "parts": [[part.kind, part.text] if isinstance(part, Span) else ["", part] for part in told.phrase if part],
        "is_correction": ask is None,
        "hidden": bool(ask and ask.is_hidden),
        # What `amend M: TEXT` would replace.
        "text": (getattr(inner, inner.text_field) or "") if inner and inner.text_field else None,
    }
    return _Told(told.data(), passage)


def _may_correct(seat: Seat, passage: Json) -> bool:
    return not passage["is_correction"] and seat.may_correct(None if passage["hidden"] else passage["author"])


def _offer(table: Table, offer: Offer) -> Json:
    named = offer._asdict() | {"who": offer.who and table.name(offer.who)}
    return {key: value for key, value in named.items() if value}


def _roll(table: Table, roll: Roll) -> Json:
    sides = []
    for side, sign in zip(roll.sides, (1, -1), strict=False):
        lead, reachable = sign * roll.margin, table.untold.get(side.who) == roll.id
        behind = result_of(lead, opposed=roll.difficulty is None) != "success"
        sides.append(
            {
                "name": table.name(side.who),
                "faces": side.throws[-1].faces,
                "modifier": side.modifier,
                "total": side.total,
                "odds": prospects(roll, side, lead) if behind and reachable else None,
                "aspects": _within_reach(table, side.who) if reachable else [],
            }
        )
    return {
        "id": roll.id,
        "open": roll.open,
        "latest": roll.id == table.latest_roll,
        "difficulty": roll.difficulty,
        "result": roll.result,
        "verdict": plain(outcome(table, roll)),
        "narration": narration(table, roll),
        "sides": sides,
    }


def _within_reach(table: Table, who: CharacterId) -> list[Json]:
    """Returns the aspects that the roller could invoke, the nearest first."""
    owners = {id: each.name for each in table.characters.values() for id in each.aspects}
    nearest = islice(aspects_in_play(table, who).names.items(), _MOST_ASPECTS)
    return [{"id": id, "name": name, "owner": owners.get(id)} for id, name in nearest]


def _secrets(timeline: Timeline, table: Table) -> Iterator[Json]:
    """Yields what `reveal M` could show. The audience filter leaves no secrets for anyone but the GM."""
    whole, kept = unveiled(table), table.secrets
    for entry in kept.entries.values():
        if entry.is_present or entry.status == "resolved":
            yield {"move": entry.id, "kind": entry.kind, "name": entry.name, "of": None}
    for id, aspect in kept.aspects.items():
        if id in whole.aspects:
            owner = whole.table.name(aspect.who) if aspect.who else None
            yield {"move": aspect.move, "kind": "aspect", "name": aspect.name, "of": owner}
    for move, who in list(kept.facts.items())[-_MOST_FACTS:]:
        if (
            move not in whole.lapsed
            and (made := timeline.move(move))
            and isinstance(ask := made.events[0], Ask)
            and ask.story
        ):
            yield {"move": move, "kind": "fact", "name": ask.story[:200], "of": whole.table.name(who)}
