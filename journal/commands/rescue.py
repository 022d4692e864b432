"""Builds a sound journal from the remains of a damaged one.

The records before the damage are copied as they are. Later ones are judged again with their own dice and cards, under
their own numbers. A move that is damaged, or that cannot stand without one that is, becomes a note for the GM.
"""

import datetime
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Literal

from events import limits
from events.errors import Damaged, Illegal, Refusal
from events.store.codec import Move, ask_in, decode, encode
from events.store.marks import marks_of
from events.store.pictures import pictures_in
from events.store.record import BEGINNING, Record
from events.store.remains import Remains
from events.store.store import Store
from events.text import clean
from events.types.base import Ask, Event
from events.types.corrections import Correction
from events.types.entries import FactNoted
from events.types.pictures import PictureShown
from events.types.secrets import SecretRevealed, disclosures
from events.types.story import CampaignBegun, CharacterSpoke, NoteMade, SessionStarted, StoryTold, TableTalked
from journal.engine import verify
from journal.engine.attachments import Attachments
from journal.engine.call import Progress
from journal.engine.campaign import Campaign, Stamp, Step
from journal.engine.judge import Change
from journal.moves.catalog import decide
from journal.moves.chance import Chance
from projections.table.accounts import account
from projections.table.audience import Frame
from projections.table.folding import apply
from projections.table.seats import GM_SEAT
from projections.table.state import Table
from projections.timeline import snapshots

# In the raw text, since damaged JSON cannot be parsed. The closing quotation mark may be the damaged part.
_WORDS = re.compile(r'"(?:words|disclosed|title|goal|name|newcomer)":"((?:[^"\\]|\\.)+)')
_CORRECTED = re.compile(r'"(?:target|amended|struck)":\[?([0-9,]{1,10000})')
# A correction may have been made to keep these from the table, and the rules need none of them.
_ONLY_TELLING = (StoryTold, CharacterSpoke, FactNoted, TableTalked, PictureShown, SecretRevealed)
_DAMAGED = "was damaged"
_NO_PICTURE = "had a damaged picture"
_IN_DOUBT = "may have been struck, reworded or made secret by a damaged correction"
_UNFOUNDED = "cannot stand without a move that was lost"


class Rescue:
    """Fills an empty draft, inside its transaction."""

    def __init__(self, remains: Remains, draft: Store, track: Progress) -> None:
        self._remains, self._draft, self._track = remains, draft, track
        self.lost: dict[int, str] = {}  # each move that is now a note, and why
        self.notices: list[str] = []
        self._unplaced: list[Record] = []  # damaged rows that no note has taken the place of yet

    def make(self) -> None:
        sound, damaged = self._remains.sound, self._remains.damaged
        start = self._copy_the_start()
        self._campaign = Campaign(self._draft, Chance(), Attachments(self._remains.pictures.values()), fresh=not start)
        later = sorted(seq for seq in {*sound, *damaged} if seq > start)
        previous = start
        for seq in self._track(later, len(later)):
            if seq not in sound:
                self._unplaced.append(damaged[seq])
                continue
            if missing := seq - previous - 1 - len(self._unplaced):
                self.notices.append(
                    f"Nothing is left of {missing:,} of the records before record {seq}. If they took a move back or "
                    "corrected one, that move reads as it did before."
                )
            self._bring(sound[seq])
            previous = seq
        self._bring_the_damaged_end()
        if self._remains.is_cut_short:
            self.notices.append(
                f"The file was cut short. Any move after move {self._campaign.next_number - 1} is lost."
            )

    def _copy_the_start(self) -> int:
        """Copies the records up to the first that is lost or does not fit, and returns how many they are."""
        records = list(self._unbroken())
        while records:
            try:
                with self._draft.attempt():
                    for record in records:
                        for id in pictures_in(record.events):
                            self._draft.pictures.put(self._remains.pictures[id])
                        self._draft.append(record)
                    verify.rebuild(self._draft, self._track(records, len(records)))
                break
            except Damaged as damaged:
                del records[max(damaged.seq, 1) - 1 :]
        return len(records)

    def _unbroken(self) -> Iterator[Record]:
        last = BEGINNING
        while (record := self._remains.sound.get(last.seq + 1)) and record.follows == last.checksum:
            if not self._has_pictures(record.events):
                return
            yield (last := record)

    def _has_pictures(self, events: str) -> bool:
        return all(id in self._remains.pictures for id in pictures_in(events))

    def _bring(self, record: Record) -> None:
        if record.move is None:
            self._fill_up_to(max(record.head, record.tip) + 1, record)
            self._step(record)
            return
        try:
            move = decode(record)
        except Damaged:
            self._unplaced.append(record)
            return
        first = move.events[0]
        inserted = [each.move for each in first.insertions] if isinstance(first, Correction) else []
        self._fill_up_to(min([move.number, *inserted]), record, ask_in(move.events))
        if move.number < self._campaign.next_number:
            self.notices.append(f"Record {record.seq} repeats the number of move {move.number}, and is left out.")
            return
        self._return_to(record.parent, record)
        stamp = Stamp(record.author, record.token, " ".join(marks_of(record)), record.at)
        if isinstance(first, Correction):
            self._correct(first, move.number, record, stamp)
        elif events := self._judged(self._campaign.table, move.events, move.number):
            self._campaign.add(events, stamp)
        else:
            self._note(self._why_not(record.events), record.events, record.at)

    def _judged(self, table: Table, events: Sequence[Event], number: int) -> Sequence[Event] | None:
        """Returns the move's events as they are at that table, or None if it cannot stand there."""
        ask = ask_in(events)
        if ask is None or not self._has_pictures(encode(events)):
            return None
        if ask.is_hidden:
            return events
        with suppress(Refusal):
            judged = decide(table, ask, number, Chance().repeating(events))
            # A lost move may have renamed the secret, or dropped a part of it.
            if not isinstance(ask, SecretRevealed) or disclosures(judged[1:]) <= disclosures(events[1:]):
                return judged
        if isinstance(ask, SecretRevealed):
            # A reveal carries what it shows, so it can do without its secret.
            with suppress(Refusal, LookupError):
                move, trial = Move(number, events), table.copy()
                apply(trial, move)
                account(Frame(move, trial, GM_SEAT))
                return events
        return None

    def _why_not(self, events: str) -> str:
        return _UNFOUNDED if self._has_pictures(events) else _NO_PICTURE

    def _note(self, why: str, events: object, at: str) -> None:
        number = self._campaign.next_number
        self._campaign.add([self._in_place_of(number, why, events)], Stamp(at=at))

    def _in_place_of(self, number: int, why: str, events: object) -> NoteMade:
        self.lost[number] = why
        words = " / ".join(dict.fromkeys(_words_in(str(events))))
        text = f"Move {number} {why}." + (f" It read: {words}" if words else "")
        return NoteMade(words=text[: limits.WORDS])

    def _fill_up_to(self, number: int, following: Record, ask: Ask | None = None) -> None:
        """Stands in for the damaged moves below that number. `following` is the next sound record, with its ask."""
        campaign = self._campaign
        rows = [each for each in self._unplaced if each.events != "[]"]
        self._unplaced.clear()
        while campaign.next_number < number:
            row = rows.pop(0) if len(rows) >= number - campaign.next_number else _numbered(rows, campaign.next_number)
            if campaign.next_number == 1:
                self._begin(following)
            elif not campaign.table.session.open and self._starts_session(row, number, ask):
                self.notices.append(f"Move {campaign.next_number} {_DAMAGED}, and an untitled session stands for it.")
                campaign.make(SessionStarted(date=_day_of(following)), Stamp(at=following.at))
            else:
                self._stand_in_for(row, following.at)

    def _starts_session(self, row: Record | None, number: int, following: Ask | None) -> bool:
        """True if a damaged move after `end` began the next session. Without one, none of its play could stand."""
        is_last = self._campaign.next_number == number - 1
        return bool(row and "session_started" in str(row.events)) or bool(is_last and following and following.is_play)

    def _begin(self, following: Record) -> None:
        """Stands in for move 1, with the settings of the earliest sound snapshot."""
        settings: dict[str, object] = {"title": "Rescued"}
        for move, (state, checksum) in sorted(self._remains.snapshots.items()):
            if checksum == snapshots.seal(move, state):
                table = json.loads(state.partition("\n")[0])
                settings = {"title": table["title"], "gm": table["gm"], "points": table["allowance"]}
                settings["rules"] = table.get("rules", "light")
                break
        begun = CampaignBegun.model_validate({"date": _day_of(following), **settings})
        self._campaign.make(begun, Stamp(at=following.at))
        self.notices.append(f"Move 1 {_DAMAGED}, and a `new` stands for it. Check its title, GM and date.")

    def _stand_in_for(self, row: Record | None, at: str) -> None:
        """Makes a note of a damaged move. Of a damaged correction, only what hides something is kept."""
        number = self._campaign.next_number
        if row is not None and (row.corrects is not None or '"revisions"' in str(row.events)):
            known = dict(self.lost)
            if self._corrects(self._hidings_of_damaged(row), Stamp(at=at)):
                self.notices.append(f"Move {number}, a correction, {_DAMAGED}. Only what it may have hidden is kept.")
                return
            self.lost = known
            self.notices.append(f"Move {number} was a correction, so what it changed reads as it did before.")
        self._note(_DAMAGED, row.events if row else "", at)

    def _hidings_of_damaged(self, row: Record) -> list[Change]:
        """Returns what a damaged correction plainly hid, and a note for any other words that it may have hidden."""
        changes = []
        with suppress(Refusal):
            (correction,) = decode(row._replace(head=self._campaign.next_number)).all(Correction)
            changes = self._hidings(correction)
        named = {int(each) for found in _CORRECTED.findall(str(row.events)) for each in re.findall("[0-9]{1,9}", found)}
        named = set() if "move_inserted" in str(row.events) else named or {row.corrects or 0}
        for number in named - {change.move for change in changes}:
            move = self._campaign.timeline.move(number) if number in range(self._campaign.next_number) else None
            if move and isinstance(ask_in(move.events), _ONLY_TELLING):
                changes.append(self._as_a_note(move, row))
        return changes

    def _as_a_note(self, move: Move, correction: Record) -> Change:
        note = self._in_place_of(move.number, _IN_DOUBT, f"{encode(move.events)}{correction.events}")
        return Change("amend", move.number, lambda table, was: note, may_lapse=True)

    def _bring_the_damaged_end(self) -> None:
        campaign = self._campaign
        if not campaign.head:
            raise Illegal("No move in it can be read.", "Go back to a backup.")
        for row in self._unplaced:
            if row.events != "[]":
                self._stand_in_for(row, campaign.last.at)
            elif row.head in range(1, campaign.head):
                self._return_to(row.head, campaign.last)
            elif row.kind == "undo":
                self._return_to(next(self._draft.branch(campaign.head)).parent, campaign.last)
            else:
                self.notices.append(f"Record {row.seq}, an undo, a redo or a restore, {_DAMAGED} and is left out.")

    def _return_to(self, head: int | None, record: Record) -> None:
        """Stands in for an undo, a redo or a restore that was lost."""
        if head and head != self._campaign.head:
            self._campaign.take(self._campaign.restoring(head), Stamp(at=record.at))

    def _step(self, record: Record) -> None:
        campaign, stamp = self._campaign, Stamp(record.author, record.token, at=record.at)
        towards_head = takewhile(lambda each: each.head >= record.head, self._draft.branch(record.tip))
        if record.kind == "merge":
            campaign.remember(record.origin or "", stamp)
        elif record.tip == campaign.last.tip and record.head in (each.head for each in towards_head):
            campaign.take(Step(record.kind, campaign.head, record.head, record.tip, []), stamp)
        else:
            campaign.take(campaign.restoring(record.head), stamp)

    def _correct(self, correction: Correction, number: int, record: Record, stamp: Stamp) -> None:
        campaign = self._campaign
        lost = dict(self.lost)
        try:
            changes = self._in_order(self._changes(correction))
            campaign.correct(changes, stamp, correction.applied)
        except Refusal:
            self.lost = lost
            if self._corrects(self._hidings(correction), Stamp(at=record.at)):
                self.notices.append(f"Move {number} {_UNFOUNDED}. Only what it struck or made secret is kept.")
        # Each number that the correction took is kept, with the words of the move that had it.
        events = {each.move: encode(each.events) for each in correction.revisions}
        while campaign.next_number <= number:
            amended = "".join(events.get(move, "") for move in correction.amendments)
            self._note(self._why_not(record.events), events.get(campaign.next_number, amended), record.at)

    def _changes(self, correction: Correction) -> Iterator[Change]:
        events = {each.move: each.events for each in correction.revisions}
        shown = disclosures(event for each in events.values() for event in each)
        anchors: dict[int, int] = {}
        for each in correction.insertions:
            anchors[each.move] = anchors.get(each.after, each.after)
            yield self._change("insert", anchors[each.move], each.move, events[each.move])._replace(author=each.author)
        for move in correction.amendments:
            yield self._change("amend", move, move, events[move])._replace(publishes=True, may_show=lambda _: shown)
        yield from (Change("strike", move) for move in correction.strikes)

    def _change(self, kind: Literal["amend", "insert"], target: int, number: int, events: Sequence[Event]) -> Change:
        """Returns the change that gives the move of that number those events or, if they cannot stand, their words."""

        def read(table: Table, was: Move | None) -> Ask:
            if ask := ask_in(self._judged(table, events, number)):
                self.lost.pop(number, None)
                return ask
            return self._in_place_of(number, self._why_not(encode(events)), encode(events))

        return Change(kind, target, read, recorded=events, may_lapse=True)

    def _hidings(self, correction: Correction) -> list[Change]:
        """Returns just those of a correction's changes that keep something from the table."""
        hiding = (each for each in correction.revisions if each.move in correction.amendments)
        return [
            *(Change("strike", move) for move in correction.strikes),
            *(
                self._change("amend", each.move, each.move, each.events)
                for each in hiding
                if (ask := ask_in(each.events)) and ask.is_hidden
            ),
        ]

    def _corrects(self, changes: Sequence[Change], stamp: Stamp) -> bool:
        """Makes the changes. False if there are none, or they do not fit."""
        with suppress(Refusal):
            return bool(changes and self._campaign.correct(self._in_order(changes), stamp))
        return False

    def _in_order(self, changes: Iterable[Change]) -> list[Change]:
        timeline = self._campaign.timeline
        return sorted(changes, key=lambda change: timeline.position(timeline.standing(change.move).number))


def _numbered(rows: list[Record], number: int) -> Record | None:
    return next((row for row in rows if number in (row.move, row.head)), None)


def _words_in(events: str) -> Iterator[str]:
    for escaped in _WORDS.findall(events):
        try:
            words = json.loads(f'"{escaped}"', strict=False)
        except ValueError:
            words = escaped
        yield clean(words).encode(errors="replace").decode()


def _day_of(record: Record) -> datetime.date:
    try:
        return datetime.date.fromisoformat(record.at[:10])
    except ValueError:
        return datetime.date.today()
