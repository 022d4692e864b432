"""Amend, strike and insert: later moves are judged again by `decide`, on their recorded dice and cards."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from events.errors import Illegal, Refusal
from events.store.codec import Move, ask_in
from events.types.base import Ask, Event
from events.types.cast import AspectAdded
from events.types.corrections import Insertion
from events.types.secrets import Disclosure, SecretRevealed, disclosures, unwrapped
from events.types.story import CampaignBegun
from journal.engine.results import Results
from journal.engine.whispers import corrected_whisper
from journal.moves.catalog import decide
from journal.moves.chance import Chance
from journal.moves.hooks import stake
from journal.moves.secrets import disclosing, stays_secret
from projections.table.folding import apply
from projections.table.paged import Paged
from projections.table.secrets import secrets_of
from projections.table.state import Table
from projections.timeline import snapshots


class Change(NamedTuple):
    """One part of a correction. An insertion follows `move`; several after one move keep their order."""

    kind: Literal["amend", "reword", "strike", "insert"]
    move: int
    # Given the table as it stood there, and the move as it was unless this inserts one.
    read: Callable[[Table, Move | None], Ask] | None = None
    label: str = ""  # names it in a refusal
    # The dice and shuffles that it is to have, if it was first played in another copy of the journal.
    recorded: Sequence[Event] = ()
    # Given a secret as amended, what its reveal may now show. By default, nothing that it did not show before.
    may_show: Callable[[Ask], frozenset[Disclosure]] = lambda ask: frozenset()
    publishes: bool = False  # the GM took --secret or `note` off its line in an edit file
    may_lapse: bool = False  # if it is a secret, it was judged when it was made, and is taken as it is
    author: str | None = None  # of an insertion, if it is not the record's
    moved_from: int | None = None  # for an insertion, the struck move whose line it is


class WouldShow(Illegal):
    """A correction would change what a standing reveal shows."""

    def __init__(self, reveal: int, change: Change, news: frozenset[Disclosure]) -> None:
        problem = f"Move {reveal} is a reveal, and the table would see that change there."
        super().__init__(f"{change.label}: {problem}" if change.label else problem)
        self.where, self.cause = change.label, problem
        self.reveal = reveal
        self.news = news


@dataclass
class Judgement:
    revised: dict[int, Sequence[Event]] = field(default_factory=dict)
    insertions: list[Insertion] = field(default_factory=list)
    results: Results = field(default_factory=Results)
    retold: dict[int, int] = field(default_factory=dict)  # each amended secret that was revealed, and its reveal
    published: list[int] = field(default_factory=list)
    kept_secret: set[int] = field(default_factory=set)  # amended with no word of secrecy, and not revealed
    is_private: bool = False  # it changes or adds a whisper, a note or a secret
    settled: int | None = None
    table: Table | None = None  # after the last move, unless it settled before


class Judge:
    """Plays the old story and the corrected one side by side, until their tables are the same again.

    Every correction passes through here, a merge's too, so this is where a secret is kept from becoming public.
    """

    def __init__(self, table: Table, next_number: int, chance: Chance, reveals: Paged[int]) -> None:
        """`table` is as it stood before the first change. `reveals` is today's: each secret, and its reveal."""
        self._old, self._new = table.copy(), table
        self._next_number = next_number
        self._chance = chance
        self._reveals = reveals
        self._found = Judgement()
        self._changed: dict[int, Ask | None] = {}
        self._latest: Change | None = None
        self._awaited: set[int] = set()
        self._words_only = True
        self._may_show: dict[int, frozenset[Disclosure]] = {}
        self._in_secret: Change | None = None  # the latest change to a secret that the table is not meant to see

    def judge(self, moves: Iterable[Move], changes: Sequence[Change]) -> Judgement:
        waiting: dict[int, list[Change]] = {}
        for change in changes:
            waiting.setdefault(change.move, []).append(change)
        slot = 0
        for move in moves:
            if move.slot != slot and not waiting and not self._awaited and _same(self._old, self._new):
                self._found.settled = move.slot
                return self._found
            slot, here = move.slot, waiting.pop(move.number, [])
            if isinstance(move.events[0], Ask):
                self._play(move, next((each for each in here if each.kind != "insert"), None))
            after = move.number
            for change in here:
                if change.kind == "insert":
                    after = self._insert(change, after, slot)
        self._found.table = self._new
        return self._found

    def _play(self, move: Move, change: Change | None) -> None:
        self._awaited.discard(move.number)
        if self._latest and move.number in secrets_of(self._new).revealed:
            raise _in_the_way(move.number, self._latest, Illegal("It would be revealed before it is made."))
        events = self._corrected(move, change) if change else self._again(move)
        again = None if events is None else move if events is move.events else move._replace(events=events)
        if events and isinstance(reveal := events[0], SecretRevealed) and (change is None or change.kind == "reword"):
            self._require_same_shown(move, reveal, events)
        if events is not None and (change or events is not move.events):
            self._found.revised[move.number] = events
        apply(self._old, move)
        if again:
            apply(self._new, again)
        self._found.results.note(self._old, move, self._new, again)

    def _corrected(self, move: Move, change: Change) -> Sequence[Event] | None:
        self._latest = change
        if reveal := self._reveals.get(move.number):
            self._awaited.add(reveal)
        events = self._read(change, move.number, move) if change.read else None
        self._words_only &= change.kind == "reword"
        was, ask = ask_in(move.events), ask_in(events)
        if was and ask and (whisper := corrected_whisper(move.number, was, ask, change.label)):
            ask, events = whisper, [whisper]
        self._changed[move.number] = ask
        self._found.is_private |= any(each.is_hidden for each in (was, ask) if each)
        if was and was.is_hidden:
            self._secret_changed(move.number, change, was, ask)
        return events

    def _secret_changed(self, number: int, change: Change, was: Ask, ask: Ask | None) -> None:
        if ask and not ask.is_hidden:
            if not change.publishes:
                refusal = stays_secret(number)
                raise refusal.within(change.label) if change.label else refusal
            self._found.published.append(number)
            return
        if shown := ask and change.may_show(ask):
            self._found.kept_secret.add(number)
        if shown and not self._is_partly_secret(number, was):
            self._may_show[number] = shown
        else:
            self._in_secret = change

    def _is_partly_secret(self, number: int, was: Ask) -> bool:
        """True if its aspects are revealed one by one, if at all: retyping could then swap a secret one in."""
        added = unwrapped(was)
        return isinstance(added, AspectAdded) and bool(added.more) and number not in self._reveals

    def _require_same_shown(self, move: Move, reveal: SecretRevealed, events: Sequence[Event]) -> None:
        if self._latest is None:
            return
        old, new = disclosures(move.events[1:]), disclosures(events[1:])
        news = (new - old).difference(*self._may_show.values())
        amended = self._shown_by(move.number, reveal).intersection(self._may_show)
        # A public correction may leave less to show, as when an item's holder is struck.
        if news or (new != old and self._in_secret and not amended):
            raise WouldShow(move.number, self._in_secret or self._latest, news)
        self._found.retold |= dict.fromkeys(amended, move.number)
        self._found.kept_secret -= amended

    def _shown_by(self, number: int, reveal: SecretRevealed) -> set[int]:
        """Returns the changed moves that the reveal shows: its own secret, or the sheet that came with that."""
        return {move for move in self._changed if move == reveal.secret or self._reveals.get(move) == number}

    def _insert(self, change: Change, after: int, slot: int) -> int:
        number, self._next_number = self._next_number, self._next_number + 1
        self._latest, self._words_only = change, False
        move = Move(number, self._read(change, number, None))
        if (ask := ask_in(move.events)) and ask.is_hidden:
            self._in_secret, self._found.is_private = change, True
            was = ask_in(change.recorded) if change.moved_from else None
            if was and (whisper := corrected_whisper(change.moved_from or 0, was, ask, change.label)):
                move = Move(number, [whisper])
        if change.moved_from:
            self._found.results.moved(change.moved_from, number)
        self._found.revised[number] = move.events
        self._found.insertions.append(Insertion(move=number, after=after, slot=slot, author=change.author))
        apply(self._new, move)
        self._found.results.note(self._old, None, self._new, move)
        return number

    def _read(self, change: Change, number: int, was: Move | None) -> Sequence[Event]:
        assert change.read
        try:
            ask = change.read(self._new, was)
            if number == 1 and not isinstance(ask, CampaignBegun):
                raise Illegal("Move 1 stays a `new`.", "Retype it as `amend 1 new TITLE`.")
            if isinstance(ask, SecretRevealed) and ask.secret in self._changed:
                ask = disclosing(ask, self._changed[ask.secret])
            elif was and change.kind == "reword" and self._words_only:
                return [ask, *was.events[1:]]
            # A secret that was judged when it was made may have lapsed since, and stands in nobody's way.
            if ask.is_hidden and (change.kind == "reword" or change.may_lapse):
                return [ask]
            return decide(
                self._new, ask, number, self._chance.repeating(change.recorded or (was.events if was else ()))
            )
        except Refusal as refusal:
            raise refusal.within(change.label) if change.label else refusal from None

    def _again(self, move: Move) -> Sequence[Event]:
        ask = move.events[0]
        assert isinstance(ask, Ask)
        reveals_change = isinstance(ask, SecretRevealed) and self._shown_by(move.number, ask)
        # Words decide nothing, and a secret that no longer fits lapses instead of standing in the way.
        if self._latest is None or ask.is_hidden or (self._words_only and not reveals_change):
            return move.events
        try:
            if isinstance(ask, SecretRevealed) and ask.secret in self._changed:
                ask = disclosing(ask, self._changed[ask.secret])
            events = decide(self._new, ask, move.number, self._chance.repeating(move.events))
            if events == list(move.events):
                return move.events
            if _stakes(events) != _stakes(move.events):
                raise Illegal("It would move other fate points or cards.")
        except Refusal as refusal:
            raise _in_the_way(move.number, self._latest, refusal) from None
        return events


def _in_the_way(number: int, change: Change, refusal: Refusal) -> Refusal:
    cause = (
        f"depends on what follows move {change.move}" if change.kind == "insert" else f"depends on move {change.move}"
    )
    blocked = Illegal(
        f"Move {number} {cause}. {refusal.problem}",
        f"Amend or strike move {number} first, or go back with `restore` and play on from there.",
    )
    return blocked.within(change.label) if change.label else blocked


def _same(old: Table, new: Table) -> bool:
    """True if the tables are equal down to the order of things, which a snapshot keeps and `==` does not see."""
    old.move = new.move
    return old == new and snapshots.dump(old) == snapshots.dump(new)


def _stakes(events: Sequence[Event]) -> list[object]:
    return [kept for kept in map(stake, events) if kept is not None]
