"""The changes that an edited file asks for."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from events import story
from events.base import Ask
from events.codec import Move
from events.errors import Illegal, Invalid, Refusal
from journal.call import Call
from journal.campaign import Campaign
from journal.mending import sheet
from journal.mending.lines import with_chance_of, written
from journal.mending.notation import EditLine
from journal.mending.sheet import HIDDEN, Header, Row
from journal.reading import reworded
from journal.rules.corrections import Change
from projections.table.state import Table
from projections.timeline import Timeline

_AFRESH = "Write a new file with `edit --output FILE`, and copy your changes into it."


class _Draft(Timeline):
    """With the moves that the file has inserted so far, so that a later line can reveal one."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign.store, campaign.head)
        self._first = campaign.next_number
        self._added: dict[int, Move] = {}

    def add(self, ask: Ask) -> None:
        number = self._first + len(self._added)
        self._added[number] = Move(number, [ask])

    def move(self, number: int) -> Move | None:
        return self._added.get(number) or super().move(number)


class Edit:
    def __init__(self, call: Call, campaign: Campaign, header: Header) -> None:
        store = campaign.store
        if not 1 <= header.move <= store.last_move() or store.record_of(header.move).checksum != header.checksum:
            raise Invalid("The file is of another journal, or of another copy of this one.", "Name it with --file.")
        self._call, self._campaign, self._now = call, campaign, _Draft(campaign)
        then = campaign.timeline.at(header.move)
        # Each move as the file was given it, in the story's order.
        self._given = {
            move.number: (move.events[0], written(call, move, table, then))
            for move, table in sheet.moves_of(then, header.sessions)
        }
        self._places = {number: place for place, number in enumerate(self._given)}

    def changes(self, rows: Sequence[Row]) -> list[Change]:
        """In the story's order."""
        changes, latest = [], None
        for row in rows:
            with _naming(row.label):
                if row.move is None:
                    changes.append(self._insertion(row, latest or self._move_before()))
                    continue
                self._require_in_order(row.move, latest)
                changes += self._amendment(row, latest := row.move)
        kept = {row.move for row in rows}
        for number in self._given:
            if number not in kept and (move := self._now.move(number)):
                with _naming(label := f"The deleted line of move {number}"):
                    self._require_untouched(move)
                changes.append(Change("strike", number, label=label))
        return sorted(changes, key=lambda change: self._places.get(change.move, -1))

    def _require_in_order(self, number: int, latest: int | None) -> None:
        if number not in self._places:
            raise Invalid(f"The file was written without a move {number}.", "A new move's line has no number.")
        if number == latest:
            raise Invalid(f"Move {number} is there twice.", "Take the number off the line that is new.")
        if latest and self._places[number] < self._places[latest]:
            raise Invalid(
                f"It is out of order: move {number} stands before move {latest}.",
                "To put a move elsewhere, take the number off its line.",
            )

    def _move_before(self) -> int:
        first = next(iter(self._given))
        earlier = (move.number for move in self._now.backwards() if isinstance(move.events[0], Ask))
        if first not in earlier or (before := next(earlier, None)) is None:
            raise Illegal(f"Nothing can go before move {first}.", "Put the line further down.")
        return before

    def _insertion(self, row: Row, after: int) -> Change:
        line = EditLine(self._call, row.text)

        def read(table: Table, was: Move | None) -> Ask:
            self._now.add(ask := line.ask(table, self._campaign.table, self._now))
            return ask

        return Change("insert", after, read, row.label)

    def _amendment(self, row: Row, number: int) -> list[Change]:
        move, given = self._now.move(number), self._given[number][1]
        if move is None:
            raise Illegal("That move was undone or struck after the file was written.", "Delete its line.")
        earlier = move.events[0]
        assert isinstance(earlier, Ask)
        self._require_untouched(move)
        if _alike(row.text, given) or (row.text == HIDDEN and earlier.is_hidden):
            return []
        if not row.text or row.text.startswith(HIDDEN):
            raise Invalid("That is no move.", "Type the whole move, or delete the whole line to strike it.")
        line = EditLine(self._call, row.text)
        if not line.differs_only_in_words(EditLine(self._call, given)):
            return [Change("amend", number, self._retyping(row, line, earlier), row.label)]
        ask = reworded(earlier, line.words or "")
        return [] if ask == earlier else [Change("reword", number, lambda table, was: ask, row.label)]

    def _retyping(self, row: Row, line: EditLine, earlier: Ask) -> Callable[[Table, Move | None], Ask]:
        def read(table: Table, was: Move | None) -> Ask:
            ask = with_chance_of(earlier, line.ask(table, self._campaign.table, self._now))
            if earlier.is_hidden and not ask.is_hidden:
                self._call.notices.append(f"Move {row.move} was secret, and what you typed for it is public.")
            dated = story.CampaignBegun | story.SessionStarted
            # A session always has a date, and the day of the editing is not it.
            if isinstance(earlier, dated) and isinstance(ask, dated) and not line.has("date"):
                return ask.model_copy(update={"date": earlier.date})
            return ask

        return read

    def _require_untouched(self, move: Move) -> None:
        """One that was only judged again, after a correction of another, still has the same line."""
        ask, line = self._given[move.number]
        if move.events[0] != ask and written(self._call, move, self._now.split(move.number)[0], self._now) != line:
            raise Illegal("That move was corrected after the file was written.", _AFRESH)


def _alike(text: str, other: str) -> bool:
    """Some editors store accents in another way than they were given them."""
    return text == other or unicodedata.normalize("NFC", text) == unicodedata.normalize("NFC", other)


@contextmanager
def _naming(label: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.within(label) from None
