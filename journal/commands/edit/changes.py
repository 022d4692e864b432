"""The changes that an edited file asks for."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import count

from events.errors import Illegal, Invalid, Refusal
from events.store.codec import Move, ask_in
from events.types import story
from events.types.base import Ask
from events.types.corrections import Applied, AppliedLine
from journal.commands.edit import sheet
from journal.commands.edit.applied import Earlier, digest
from journal.commands.edit.sheet import HIDDEN, Header, SheetLine
from journal.engine import corrections
from journal.engine.asks import ask_of, require_no_wish, reworded
from journal.engine.call import Call
from journal.engine.campaign import Campaign
from journal.engine.judge import Change
from journal.moves.hooks import with_chance_of
from journal.syntax import dice
from journal.syntax.lexer import TextLexer
from journal.syntax.line import Line
from journal.syntax.parser import parse
from projections.table.state import Table
from projections.timeline.timeline import Timeline

_AFRESH = "Write a new file with `edit --output FILE`, and copy your changes into it."
_LIKENESS = 0.75  # how alike a deleted and an added line must be to count as one that was moved and reworded


class _Draft(Timeline):
    """The timeline plus the moves that the file has inserted so far, so that a later line can reveal one."""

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
    def __init__(
        self, call: Call, campaign: Campaign, header: Header, sheet_lines: Sequence[SheetLine], file: str
    ) -> None:
        """Refuses a file of another journal. `file` tells this file from others with the same header."""
        store = campaign.store
        if not 1 <= header.move <= store.last_move() or store.record_of(header.move).checksum != header.checksum:
            raise Invalid("The file is of another journal, or of another copy of this one.", "Name it with --file.")
        self._call, self._campaign, self._now = call, campaign, _Draft(campaign)
        self._header, self._sheet_lines = header, sheet_lines
        then = campaign.timeline.at(header.move)
        # Each move's line as the file was given it, in the story's order.
        self._given = {
            move.number: sheet.text_for(move, table) for move, table in sheet.moves_of(then, header.sessions)
        }
        self._places = {number: place for place, number in enumerate(self._given)}
        self._earlier = Earlier(campaign.timeline, header, file)
        self._then = then  # the journal as this file last knew it
        if self._earlier.is_same_file:
            self._then = campaign.timeline.at(self._earlier.move)
        self._applied_lines: list[AppliedLine] = []

    @property
    def applied(self) -> Applied:
        """What `changes` found changed or added in the file, for the next time that it is applied."""
        return self._earlier.superseded_by(self._applied_lines)

    def changes(self) -> list[Change]:
        """Returns the changes in the story's order."""
        sheet_lines = [
            each._replace(move=None) if each.move in self._earlier.struck else each for each in self._sheet_lines
        ]
        self._require_in_order(sheet_lines)
        made = self._earlier.moves_of(sheet_lines, self._places)
        kept = {each.move for each in sheet_lines} | set(made.values())
        deleted = self._deleted([number for number in (*self._given, *self._earlier.added) if number not in kept])
        moved = self._moved([each for each in sheet_lines if each.move is None and each not in made], deleted)
        changes: list[Change] = []
        numbers: dict[int, int] = {}  # of the moved lines, from old to new
        fresh, above, latest = count(self._campaign.next_number), 0, None
        for sheet_line in sheet_lines:
            with _naming(sheet_line.label):
                if move := sheet_line.move or made.get(sheet_line):
                    changes += self._amendment(sheet_line, latest := move)
                else:
                    changes.append(self._insertion(sheet_line, latest or self._move_before(), moved.get(sheet_line)))
                    move = next(fresh)
                    numbers |= {moved[sheet_line].number: move} if sheet_line in moved else {}
                if not self._is_as_given(sheet_line):
                    self._applied_lines.append(self._applied_line(sheet_line, move, None if sheet_line.move else above))
                above = sheet_line.move or above
        changes += [Change("strike", each.number, label=_deletion(each.number)) for each in deleted]
        changes += list(self._stars(numbers, changes))
        return sorted(changes, key=lambda change: self._campaign.timeline.position(change.move))

    def _parsed(self, text: str) -> Line:
        line = parse(TextLexer(text, exact=True), self._call.catalog)
        if not line.accepted().is_move or line.has("--file") or line.has("--json"):
            raise Invalid("An edit file holds only moves.", "Change, delete or add a line to correct the story.")
        return line

    def _ask(self, line: Line, table: Table) -> Ask:
        return ask_of(self._call, line, table, self._campaign.table, self._now)

    def _is_as_given(self, sheet_line: SheetLine) -> bool:
        return sheet_line.move in self._given and (
            sheet_line.text == HIDDEN or _alike(sheet_line.text, self._given[sheet_line.move])
        )

    def _applied_line(self, sheet_line: SheetLine, move: int, after: int | None) -> AppliedLine:
        line = self._parsed(sheet_line.text)
        bare = digest(_without_words(line))
        return AppliedLine(move=move, after=after, text=digest(sheet_line.text), without_words=bare, dice=_throws(line))

    def _require_in_order(self, sheet_lines: Sequence[SheetLine]) -> None:
        latest = None
        for sheet_line in sheet_lines:
            if (number := sheet_line.move) is None:
                continue
            with _naming(sheet_line.label):
                if number not in self._places:
                    raise Invalid(f"The file was written without a move {number}.", "A new move's line has no number.")
                if number == latest:
                    raise Invalid(f"Move {number} is there twice.", "Take the number off the line that is new.")
                if latest and self._places[number] < self._places[latest]:
                    raise Invalid(
                        f"It is out of order: move {number} stands before move {latest}.",
                        "To put a move elsewhere, take the number off its line.",
                    )
            latest = number

    def _deleted(self, numbers: Sequence[int]) -> list[Move]:
        standing = [move for number in numbers if (move := self._now.move(number))]
        for move in standing:
            with _naming(_deletion(move.number)):
                self._require_untouched(move)
        return standing

    def _moved(self, added: Sequence[SheetLine], deleted: Sequence[Move]) -> dict[SheetLine, Move]:
        """Returns the added lines that are deleted ones put elsewhere, as they were or with slight changes."""
        lines: dict[str, list[Move]] = {}
        for move in deleted if added else ():
            line = self._given.get(move.number) or self._line_of(move, self._now)
            lines.setdefault(line, []).append(move)
        moved = {each: lines[each.text].pop(0) for each in added if lines.get(each.text)}
        for sheet_line in added:
            left = [line for line, moves in lines.items() if moves and self._is_shown(moves[0])]
            if sheet_line not in moved and (close := get_close_matches(sheet_line.text, left, 1, _LIKENESS)):
                moved[sheet_line] = lines[close[0]].pop(0)
        return moved

    def _is_shown(self, move: Move) -> bool:
        return self._header.has_secrets or move.events[0].public

    def _stars(self, numbers: dict[int, int], changes: Sequence[Change]) -> Iterator[Change]:
        """Yields the changes that make each star follow its line, given the moved lines' new numbers."""
        changed = {change.move for change in changes if change.kind != "insert"}
        later = self._now.moves(min(numbers, key=self._now.position)) if numbers else ()
        for move in later:
            star = move.events[0]
            if isinstance(star, story.MoveStarred) and star.starred in numbers and move.number not in changed:
                yield _restarring(move.number, star, numbers[star.starred])

    def _move_before(self) -> int:
        first = next(iter(self._given))
        earlier = (move.number for move in self._now.backwards() if ask_in(move.events))
        if first not in earlier or (before := next(earlier, None)) is None:
            raise Illegal(f"Nothing can go before move {first}.", "Put the line further down.")
        return before

    def _insertion(self, sheet_line: SheetLine, after: int, moved: Move | None) -> Change:
        line, was = self._parsed(sheet_line.text), ask_in(moved.events if moved else None)

        def read(table: Table, _: Move | None) -> Ask:
            ask = self._ask(line, table)
            self._now.add(ask := with_chance_of(ask, was) if was else ask)
            return ask

        change = Change("insert", after, read, sheet_line.label)
        if moved is None or was is None:
            return change
        return change._replace(moved_from=moved.number, recorded=moved.events)

    def _amendment(self, sheet_line: SheetLine, number: int) -> list[Change]:
        move = self._now.move(number)
        if move is None:
            raise Illegal("That move was undone or struck after the file was written.", "Delete its line.")
        earlier, applied = ask_in(move.events), self._earlier.lines.get(number)
        assert earlier
        if applied and applied.text == digest(sheet_line.text) and not self._earlier.is_same_file:
            return []
        self._require_untouched(move)
        is_same = applied.text == digest(sheet_line.text) if applied else _alike(sheet_line.text, self._given[number])
        if is_same or (sheet_line.text == HIDDEN and earlier.is_hidden):
            return []
        if not sheet_line.text or sheet_line.text.startswith(HIDDEN):
            raise Invalid("That is no move.", "Type the whole move, or delete the whole line to strike it.")
        line = self._parsed(sheet_line.text)
        bare = applied.without_words if applied else digest(_without_words(self._parsed(self._given[number])))
        if line.accepted().style == "title" or digest(_without_words(line)) != bare:
            # Dice that fatelog rolled for this file are not in its line, so the line has not lost them.
            keeps_dice = applied is not None and _throws(line) >= applied.dice
            return [self._retyping(sheet_line, number, line, earlier, keeps_dice=keeps_dice)]
        require_no_wish(line, self._campaign.table)
        ask = reworded(earlier, line.story or "", line.formatting)
        return [] if ask == earlier else [corrections.rewording(number, ask, sheet_line.label, openly=False)]

    def _retyping(self, sheet_line: SheetLine, number: int, line: Line, earlier: Ask, *, keeps_dice: bool) -> Change:
        def read(typed: Line, table: Table) -> Ask:
            ask = self._ask(typed, table)
            ask = with_chance_of(ask, earlier, keeps_dice=keeps_dice)
            dated = story.CampaignBegun | story.SessionStarted
            # A session always has a date, and the day of the editing is not it.
            if isinstance(earlier, dated) and isinstance(ask, dated) and not line.has("--date"):
                return ask.model_copy(update={"date": earlier.date})
            return ask

        if self._header.has_secrets and earlier.is_hidden and not self._stays_revealed(number):
            return Change("amend", number, lambda table, was: read(line, table), sheet_line.label, publishes=True)
        return corrections.retyping(self._campaign, number, line, read, sheet_line.label)

    def _stays_revealed(self, secret: int) -> bool:
        """True if a reveal of that move stands, and the file does not delete it."""
        deleted = self._given.keys() - {each.move for each in self._sheet_lines}
        return any(reveal not in deleted for reveal in corrections.reveals_of(self._campaign, secret))

    def _require_untouched(self, move: Move) -> None:
        """Refuses a move whose line has changed since the file was written. Being judged again is no change."""
        was = self._then.move(move.number)
        if was and (
            was.events[0] == move.events[0] or self._line_of(was, self._then) == self._line_of(move, self._now)
        ):
            return
        raise Illegal("That move was corrected after the file was written.", _AFRESH)

    def _line_of(self, move: Move, timeline: Timeline) -> str:
        return sheet.text_for(move, timeline.split(move.number)[0])


def _restarring(number: int, star: story.MoveStarred, starred: int) -> Change:
    return Change("amend", number, lambda table, was: star.model_copy(update={"starred": starred}))


def _deletion(number: int) -> str:
    return f"The deleted line of move {number}"


def _alike(text: str, other: str) -> bool:
    """True if the texts are equal, however an editor stores their accents."""
    return text == other or unicodedata.normalize("NFC", text) == unicodedata.normalize("NFC", other)


@contextmanager
def _naming(label: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.within(label) from None


def _without_words(line: Line) -> str:
    """Returns text that is the same for two lines which differ only in their story words."""
    options = sorted(each for each in line.options if each[0] != "--words")
    return ascii((line.accepted().name, line.arguments, options))


def _throws(line: Line) -> int:
    """Returns how many sets of dice the line shows."""
    return sum(len(word) > 3 and dice.looks_like(word) for word in line.arguments)
