"""What every seat is told at one record. Viewers who see the same share one view, which is worked out when wanted."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from threading import RLock

from events.store.codec import ask_in
from events.store.record import Record
from events.store.store import Store
from events.text import json_line
from journal.moves.catalog import MOVES, Offers
from journal.syntax.lookups import owner_of
from journal.web.passages import correctable, has_corrected_dice, passage, taken_back
from journal.web.room import Room
from journal.web.staleness import sight
from projections.reports.board import character_data, topics_data
from projections.reports.page import entry_for_page, near_at_hand, page_data
from projections.reports.whispers import is_whispered_to
from projections.table.accounts import Account, account
from projections.table.audience import Frame, is_private, seen, visible
from projections.table.folding import apply
from projections.table.notebook import Entry
from projections.table.permissions import GM
from projections.table.seats import SCREEN, Seat
from projections.table.secrets import Unveiled, secrets_of, unveiled
from projections.table.state import Table
from projections.table.topic import Json
from projections.timeline.timeline import Timeline

LATEST = 50
_ON_A_PAGE = 30  # of those moves. A page asks for earlier ones as they are scrolled to


# Each entry's JSON, by its id and how it was drawn. Few entries change in a move, and the cast may be a thousand.
_written: dict[tuple[object, ...], tuple[Entry, str]] = {}


class _View:
    """The table and the latest moves, as some viewers see them."""

    def __init__(
        self, table: Table, told: list[tuple[Account, Json]], shared: Json, viewer: Seat, public: "_View | None"
    ) -> None:
        self._public = public
        self.table, self.known = table, unveiled(table)
        self.story = [drawn for _, drawn in told[-_ON_A_PAGE:]]
        self.told, self._shared, self._viewer = told, shared, viewer

    @cached_property
    def offers(self) -> Offers:
        return self._public.offers.knowing(self.table) if self._public else Offers(self.table)

    @cached_property
    def near(self) -> tuple[list[Entry], bool]:
        return near_at_hand(self.known)

    @cached_property
    def documented(self) -> str:
        """Members of the JSON object that a bot gets."""
        cast = self._entries(self.known.table.characters.values(), character_data)
        table = f'{{{_members(topics_data(self.known))}, "characters": {cast}}}'
        return f'"table": {table}, {_members({"moves": [told.data() for told, _ in self.told]})}'

    @cached_property
    def drawn(self) -> str:
        """Members of the JSON object that a page gets."""
        near, has_more = self.near
        rest = {**page_data(self.known), "has_more_entries": has_more, "story": self.story, **self._shared}
        return f'"entries": {self._entries(near, entry_for_page)}, {_members(rest)}'

    def _entries(self, entries: Iterable[Entry], data: Callable[[Entry, Unveiled], Json]) -> str:
        """An entry is a value, and a secret about it makes another, so the same one always reads the same."""
        texts, how = [], (data, self._viewer.is_gm, self.table.rules, self.table.allowance)
        for entry in entries:
            known = _written.get(key := (entry.id, *how))
            if known is None or known[0] is not entry:
                known = _written[key] = entry, json_line(data(entry, self.known))
            texts.append(known[1])
        return f"[{', '.join(texts)}]"


class Moment:
    def __init__(self, store: Store, last: Record, room: Room) -> None:
        self.last, self.room_changes, self._asking = last, room.changes, room.asking
        timeline = Timeline(store, last.head)
        self._table = timeline.table()
        self._moves = list(islice(timeline.backwards(), LATEST))[::-1]
        self._before, _ = timeline.split(self._moves[0].number)
        self._head_author = store.record_of(last.head).author
        self._can_redo = last.kind == "undo" or (last.kind == "redo" and last.tip != last.head)
        self._corrected = {move.number for move in self._moves if has_corrected_dice(timeline, move)}
        self._picture_up = room.picture_up(timeline, self._table, self._moves)
        self._shared = {
            "taken_back": taken_back(timeline, last.seq, self._moves[-_ON_A_PAGE:][0].slot),
            "sight": sight(visible(self._table, SCREEN)),
            "room": self.room_changes,
            "run": room.run,
            "picture_up": self._picture_up and self._picture_up._asdict(),
        }
        self._views: dict[Seat, _View] = {}
        self._lock = RLock()

    def table(self, viewer: Seat) -> Table:
        return visible(self._table, viewer)

    def shows(self, picture: str, viewer: Seat) -> bool:
        """True if the picture is up, in the latest moves or a portrait at hand, as that viewer sees them."""
        view = self._view(viewer)
        in_story = any(each.get("picture") == picture for each in view.story)
        is_up = self._picture_up is not None and self._picture_up.picture == picture
        return is_up or in_story or any(each.picture == picture for each in view.near[0])

    def changes(self, seat: Seat) -> bytes:
        with self._lock:
            return f'{{"seq": {self.last.seq}, {self._view(seat).documented}}}'.encode()

    def for_page(self, seat: Seat) -> bytes:
        with self._lock:
            view, last = self._view(seat), self.last
            drawn, offers = view.drawn, _offers(view, seat)
        own = {
            **offers,
            "pcs": [each.id for each in view.table.pcs if seat.kind == "player" and seat.is_called(each.player)],
            "runs_game": GM.permit(seat, view.table),
            "head": last.head,
            "undo": self._undo(seat),
            "whispers": [move.number for move in self._moves[-_ON_A_PAGE:] if is_whispered_to(seat, move)],
            "asking": self._asking if seat.is_gm else [],
            "may_redo": self._can_redo and seat.may_correct(last.author),
            "correctable": correctable(seat, view.story),
        }
        return f'{{"seq": {last.seq}, {drawn}, {_members(own)}}}'.encode()

    def _undo(self, seat: Seat) -> Json | None:
        """Returns the move that the seat's Undo takes back. The GM's notes after a player's move do not prevent it."""
        if self.last.head > 1 and seat.may_correct(self._head_author):
            is_own = seat.is_called(self._head_author or "gm")
            return {"command": "undo", "move": self.last.head, "is_own": is_own}
        for move in reversed(self._moves):
            if seat.may_correct(owner_of(move)) and move.number > 1 and ask_in(move.events):
                return {"command": "strike", "move": move.number, "is_own": True}
            if not is_private(move):
                break
        return None

    def _view(self, viewer: Seat) -> _View:
        with self._lock:
            if viewer not in self._views:
                if viewer.kind == "player" and self._seen_by(viewer) == self._seen_by(SCREEN):
                    self._views[viewer] = self._view(SCREEN)
                else:
                    public, told = None if viewer == SCREEN else self._view(SCREEN), list(self._told(viewer))
                    self._views[viewer] = _View(self.table(viewer), told, self._shared, viewer, public)
            return self._views[viewer]

    def _seen_by(self, viewer: Seat) -> object:
        return self.table(viewer).parts, [seen(move, viewer) for move in self._moves]

    def _told(self, viewer: Seat) -> Iterator[tuple[Account, Json]]:
        """Yields the latest moves, each as an account and as a page draws it. Most read as they do on the screen."""
        table, revealed = self._before.copy(), secrets_of(self.table(viewer)).revealed
        public = None if viewer == SCREEN else self._view(SCREEN).told
        for at, move in enumerate(self._moves):
            apply(table, move)
            frame = Frame(move, table, viewer)
            if public and frame.move == seen(move, SCREEN):
                yield public[at]
                continue
            told = account(frame)
            drawn = passage(told, frame.move, is_corrected=move.number in self._corrected)
            if public and told.data() != public[at][0].data():
                drawn["is_partly_secret"] = True
            if move.number in revealed:
                drawn["is_revealed"] = True
            yield told, drawn


def _members(data: Json) -> str:
    return json_line(data)[1:-1]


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
            whose.setdefault(offer.command, []).extend(view.offers.whose(offer, view.near[0]))
    for name, command in MOVES.items():
        if name not in whose and command.seats.permit(seat) and not command.seats.permit(seat, view.table):
            off[name] = f"That is for {command.seats.who}."
    return {"may": whose, "off": {name: why for name, why in off.items() if name not in whose}, "plays": plays}
