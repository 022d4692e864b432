"""What has changed in the journal, as messages. This is the one path to the channel, and it looks as `screen`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from events.store.codec import Move, decode
from events.store.record import Record
from events.types.corrections import Correction
from events.types.sheets import TurnTaken
from events.types.story import SessionEnded, Whispered
from journal.commands.catalog import line_of
from journal.discord import choices
from journal.discord.journal import Journal
from journal.discord.register import EVERYONE, Member, Register, Told
from journal.discord.wording import Button, Message, saying
from journal.engine.path import play
from journal.hosting.undoing import who_took_back
from journal.replies.answers import after_move
from projections.recap.formats.discord import LIMIT, escaped, messages_of_lines
from projections.reports import board
from projections.reports.recent import recent_entries
from projections.reports.whispers import is_whispered_to
from projections.table.accounts import account
from projections.table.audience import Frame, is_private
from projections.table.seats import SCREEN
from projections.text.phrases import Phrase, count, joined, stressed
from projections.timeline.frames import frames
from projections.timeline.timeline import Timeline
from projections.topics.sheets import conflict_of

_MOST_RETOLD = 5  # moves of one correction that are posted anew
_RECENT = 200  # moves in which an NPC must be named, to be in the pinned table
_FOOTER = 500  # room for a move's number and author, and for a ping

# By whom they are for, and their keys.
Messages = dict[tuple[int, str], Message]


class Item(NamedTuple):
    """All the messages that a move's account should have. If it no longer `stands`, nothing of it should remain."""

    move: int
    messages: Messages
    stands: bool = True


@dataclass
class News:
    told: Told
    items: list[Item] = field(default_factory=list)
    is_replaced: bool = False  # by another copy, so that nothing can be compared


def news_since(journal: Journal, register: Register) -> News:
    with journal.reading() as (timeline, last):
        news, told = News(Told(last.seq, last.checksum, last.head)), register.told
        if news.told == told and not register.unsettled:
            return news
        if timeline.store.checksum_at(told.seq) != told.checksum:
            news.is_replaced = True
        else:
            news.items = _Changes(journal, register, timeline).items()
        return news


def is_account(key: str) -> bool:
    """True for a message that follows its move through corrections. The others are sent once, and only deleted."""
    return key.startswith("move ")


class _Changes:
    def __init__(self, journal: Journal, register: Register, timeline: Timeline) -> None:
        self._journal, self._register, self._timeline = journal, register, timeline
        self._members = register.members()
        self._wanted = set(register.unsettled)  # moves to post, or to bring up to date
        self._touched: set[int] = set()  # moves to bring up to date if they have been posted
        self._remarks: dict[int, Messages] = {}  # by the move that each goes with

    def items(self) -> list[Item]:
        timeline, register = self._timeline, self._register
        left, arrived = _parted(timeline, register.told.head)
        for record in left:
            self._note_leaving(record)
        for _, together in groupby(arrived, lambda record: "merged" if record.origin else record.at):
            self._note_arriving(list(together))
        posted = {move for move in self._touched - self._wanted if register.sent_of(move)}
        accounted = {move for move in posted if any(is_account(each.key) for each in register.sent_of(move))}
        accounts = dict(self._accounts(self._wanted | accounted))
        items = [Item(move, {}, stands=False) for move in self._wanted | posted if not timeline.move(move)]
        items += self._taken_back({item.move for item in items if register.sent_of(item.move)})
        for move in sorted(accounts.keys() | self._remarks.keys(), key=timeline.position):
            items.append(Item(move, accounts.get(move, {}) | self._remarks.get(move, {})))
        return items

    def _note_leaving(self, record: Record) -> None:
        self._touched.add(record.head)
        if record.corrects:
            targets = self._note_correction(record)
            store, is_there = self._timeline.store, self._register.is_from_post
            if len(targets) <= _MOST_RETOLD:
                self._wanted.update(move for move in targets if not is_there(store.record_of(move).token))

    def _note_arriving(self, records: Sequence[Record]) -> None:
        """The records were saved together."""
        moves: list[int] = []
        for record in records:
            moves += self._note_correction(record) if record.corrects else [record.head]
        if self._register.is_from_post(records[0].token):
            return
        is_one_line = bool(records[0].origin) or len(records) > 1 or len(moves) > _MOST_RETOLD
        if not is_one_line:
            self._wanted.update(moves)
            return
        made = [decode(record) for record in records]
        revised = (each for move in made for correction in move.all(Correction) for each in correction.revisions)
        self._wanted.update(each.move for each in revised if isinstance(each.events[0], Whispered))
        self._wanted.update(move.number for move in made if isinstance(move.events[0], Whispered))
        if public := [move for move in made if not is_private(move)]:
            first = public[0].number
            self._remarks[first] = {(EVERYONE, f"together {first}"): _in_one_line(records[0], public)}

    def _note_correction(self, record: Record) -> list[int]:
        """Returns the moves that it was made for. Others may have come out differently too."""
        (correction,) = decode(record).all(Correction)
        targets = [*correction.amendments, *correction.strikes, *(each.move for each in correction.insertions)]
        self._touched.update(targets, (each.move for each in correction.revisions))
        return targets

    def _taken_back(self, deleted: set[int]) -> Iterator[Item]:
        store = self._timeline.store
        for before, step in store.steps(self._register.told.seq) if deleted else ():
            if step.kind == "undo" and before in deleted and (text := who_took_back(store, before, step)):
                yield Item(0, {(EVERYONE, f"undo {step.checksum}"): saying([text])[0]})

    def _accounts(self, moves: Iterable[int]) -> Iterator[tuple[int, Messages]]:
        following: Iterator[Frame] = iter(())
        for number in sorted(filter(self._timeline.move, moves), key=self._timeline.position):
            # Most come one after another, and then one table serves for all.
            frame = next(following, None)
            if frame is None or frame.number != number:
                frame = next(following := frames(self._timeline, number, SCREEN))
            move = self._timeline.standing(number)
            yield number, self._whispered(frame, move) if is_private(move) else self._announced(frame)

    def _whispered(self, frame: Frame, move: Move) -> Messages:
        found: Messages = {}
        for member in self._members:
            if is_whispered_to(member.seat, move):
                phrase = account(Frame(move, frame.table, member.seat)).phrase
                found |= _keyed(member.account, move.number, _with_footer([phrase], f"move {move.number}"))
        return found

    def _announced(self, frame: Frame) -> Messages:
        told, (_, *rows) = account(frame), after_move(frame, SCREEN).rows
        author = {None: "", "gm": "GM"}.get(told.author, told.author)
        amended = "amended" if frame.number in self._timeline.ancestry.amended(frame.number) else ""
        inserted = f"inserted after move {frame.move.slot}" if frame.move.slot != frame.number else ""
        footer = " · ".join(filter(None, [f"move {frame.number}", author, inserted, amended]))
        *messages, last = _with_footer([told.phrase, *(row.phrase for row in rows)], footer)
        picture = self._timeline.store.pictures.find(told.picture) if told.picture else None
        last = last._replace(buttons=_buttons(frame), picture=picture)
        if isinstance(frame.event, TurnTaken) and (player := self._player_of(frame)):
            is_still_theirs = conflict_of(self._journal.table(SCREEN)).turn == frame.event.who
            text = f"{last.text} · <@{player.account}>"
            last = last._replace(text=text, pings=player.account if is_still_theirs else None)
        return _keyed(EVERYONE, frame.number, [*messages, last])

    def _player_of(self, frame: Frame) -> Member | None:
        who = conflict_of(frame.table).turn
        name = frame.table.entry(who).player if who else None
        return next((each for each in self._members if each.seat.is_called(name)), None)


def pinned_table(journal: Journal) -> Message:
    with journal.reading() as (timeline, _):
        table = journal.table(SCREEN)
        heading, *rows = board.rows(table, recent_entries(timeline, SCREEN, _RECENT))
    top = [stressed([table.title]), heading.phrase]
    whole = [joined(": ", [row.label, row.phrase]) for row in rows]
    brief = [joined(": ", [row.label, row.brief or row.phrase]) for row in rows if row.brief != []]
    if len(fitted := saying(*top, *whole)) == 1:
        return fitted[0]
    more = "\n-# `/f table` shows all of it."
    return Message(next(messages_of_lines([*top, *brief], LIMIT - len(more))) + more)


def recap_of(journal: Journal, move: int) -> list[Message]:
    """Returns the recap of the session that the move ended, or nothing if it no longer does."""
    with journal.reading() as (timeline, _):
        frame = next(frames(timeline, move, SCREEN)) if timeline.move(move) else None
    if frame is None or not isinstance(frame.event, SessionEnded):
        return []
    outcome = play(journal.request(SCREEN), line_of(f"recap --format discord --session {frame.session}"))
    return [Message(text) for text in outcome.data().get("messages", [])]


def _parted(timeline: Timeline, old_head: int) -> tuple[list[Record], list[Record]]:
    """Returns the records that stood at the old head and do not now, and those that stand only now, oldest first."""
    old, new = timeline.store.branch(old_head), timeline.store.branch(timeline.head)
    left, arrived = [], []
    was, now = next(old), next(new)
    while was.head != now.head:
        if was.head > now.head:
            left.append(was)
            was = next(old)
        else:
            arrived.append(now)
            now = next(new)
    return left, arrived[::-1]


def _in_one_line(first: Record, public: Sequence[Move]) -> Message:
    if first.origin:
        what = "Another copy of the journal was merged in"
    elif first.corrects and len(public) == 1:
        what = "Several moves were corrected"
    else:
        what = f"{count(len(public), 'move')} came in from a file"
    return saying(f"{what}, up to move {public[-1].number}. `/f log` shows the story as it stands.")[0]


def _with_footer(lines: Sequence[Phrase], footer: str) -> list[Message]:
    *texts, last = messages_of_lines(lines, LIMIT - _FOOTER)
    return [*map(Message, texts), Message(f"{last}\n-# {escaped(footer)}")]


def _keyed(account: int, move: int, messages: Sequence[Message]) -> Messages:
    return {(account, f"move {move} {at}"): message for at, message in enumerate(messages)}


def _buttons(frame: Frame) -> list[Button]:
    if isinstance(frame.event, SessionEnded):
        return [Button("Post the recap", f"recap {frame.number}")]
    return choices.buttons_after(frame.event, frame.table)
