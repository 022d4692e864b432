"""What every seat is told at one record. It is worked out once for each viewer, and only narrowed for each seat."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from events.store.record import Record
from events.store.store import Store
from events.text import json_line
from journal.moves.catalog import MOVES, Offers
from journal.web.boards import board
from journal.web.passages import correctable, passage, taken_back
from journal.web.sights import sight
from projections.game.seats import GM, Seat
from projections.game.secrets import unveiled
from projections.game.state import Table
from projections.reports.accounts import account
from projections.reports.data import Json, table_data
from projections.timeline import audience
from projections.timeline.audience import Frame, Viewer
from projections.timeline.timeline import Timeline

LATEST = 50
_ON_A_PAGE = 30  # of those moves. A page asks for earlier ones as they are scrolled to


class _Told(NamedTuple):
    account: Json
    passage: Json


class _View(NamedTuple):
    table: Table
    story: list[Json]
    # Members of the two answers' JSON objects.
    documented: str
    drawn: str
    offers: Offers


class Moment:
    def __init__(self, store: Store, last: Record) -> None:
        self.last = last
        timeline = Timeline(store, last.head)
        table = timeline.table()
        told = list(_latest(timeline, table))
        self._head_author = store.record_of(last.head).author
        self._can_redo = last.kind == "undo" or (last.kind == "redo" and last.tip != last.head)
        shared = {"taken_back": taken_back(timeline, last.seq), "sight": sight(audience.visible(table, Viewer.TABLE))}
        self._views = {
            viewer: _view(audience.visible(table, viewer), [each[viewer] for each in told], shared) for viewer in Viewer
        }

    def table(self, viewer: Viewer) -> Table:
        return self._views[viewer].table

    def shows(self, picture: str, viewer: Viewer) -> bool:
        """True if the picture is in the latest moves or is a portrait, as that viewer sees them."""
        table, story, *_ = self._views[viewer]
        in_story = any(each.get("picture") == picture for each in story)
        return in_story or any(each.picture == picture for each in unveiled(table).table.entries())

    def changes(self, seat: Seat) -> bytes:
        return f'{{"seq": {self.last.seq}, {self._views[viewer_of(seat)].documented}}}'.encode()

    def for_page(self, seat: Seat) -> bytes:
        view, last = self._views[viewer_of(seat)], self.last
        own = {
            **_offers(view, seat),
            "pcs": [each.id for each in view.table.pcs if seat.kind == "player" and seat.is_called(each.player)],
            "runs_game": GM.permit(seat, view.table),
            "head": last.head,
            "may_undo": last.head > 1 and seat.may_correct(self._head_author),
            "may_redo": self._can_redo and seat.may_correct(last.author),
            "correctable": correctable(seat, view.story),
        }
        return f'{{"seq": {last.seq}, {view.drawn}, {_members(own)}}}'.encode()


def viewer_of(seat: Seat) -> Viewer:
    return Viewer.GM if seat.kind == "gm" else Viewer.TABLE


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
            private.passage.update({"is_partly_secret": True} if private.account != public.account else {})
            private.passage.update({"is_revealed": True} if move.number in today.secrets.revealed else {})
        yield {Viewer.TABLE: public, Viewer.GM: private}


def _told(frame: Frame) -> _Told:
    told = account(frame)
    return _Told(told.data(), passage(told, frame.move))


def _view(table: Table, told: list[_Told], shared: Json) -> _View:
    story = [each.passage for each in told[-_ON_A_PAGE:]]
    documented = _members({"table": table_data(table), "moves": [each.account for each in told]})
    return _View(table, story, documented, _members({**board(table), "story": story, **shared}), Offers(table))


def _offers(view: _View, seat: Seat) -> Json:
    """Returns what the seat may do, and why not where it may not. Rolls and cards need each offer; forms only whose."""
    whose: dict[str, list[int]] = {}
    off: dict[str, str] = {}
    plays = []
    for offer, objection in view.offers.tried_by(seat):
        if offer.roll or (offer.card and not objection):
            plays.append(
                {key: value for key, value in offer._asdict().items() if value and key != "line"} | {"off": objection}
            )
        if objection:
            off.setdefault(offer.command, objection)
        else:
            whose.setdefault(offer.command, []).extend([offer.who] if offer.who else [])
    for name, command in MOVES.items():
        if name not in whose and command.seats.permit(seat) and not command.seats.permit(seat, view.table):
            off[name] = f"That is for {command.seats.who}."
    return {"may": whose, "off": {name: why for name, why in off.items() if name not in whose}, "plays": plays}
