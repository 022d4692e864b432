"""Refuses a merge that would give a counter, a clock or fate points a number that nobody asked for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from events.store.codec import ask_in, decode
from events.store.marks import marks_of
from events.store.record import Record
from events.text import spelling
from events.types.base import Ask, EntryId, Event
from events.types.rolls import PointsGiven
from events.types.secrets import unwrapped
from events.types.tallies import ClockTicked, Counted
from journal.commands.merge.copies import Copy
from journal.commands.merge.gains import Gain, Gains, Misfits
from projections.table.folding import apply
from projections.table.secrets import secrets_of
from projections.table.state import Table
from projections.timeline.timeline import Timeline
from projections.topics.tallies import Counter, after_count, counter_named


class _Tally(NamedTuple):
    who: EntryId | str | None  # the clock, the counter's owner, or whoever is given fate points
    name: str = ""


def _tallies(ask: Event | None) -> list[_Tally]:
    match unwrapped(ask) if isinstance(ask, Ask) else None:
        case Counted(owners=owners, name=name):
            return [_Tally(owner.who, spelling(name)) for owner in owners]
        case ClockTicked(who=clock):
            return [_Tally(clock)]
        case PointsGiven(target=target):
            return [_Tally(target, "\0points")]
    return []


def require_no_retyped_change(gains: Gains, new: Sequence[Gain], misfits: Misfits) -> None:
    """Refuses the other copy's next change to a tally after one that stands in only one copy, unless it was taken.

    Someone who undoes +500 and types +50 means one of them, and a merge would count both.
    """
    theirs, ours = gains.theirs, gains.ours
    # By the other copy's numbers: the shared moves that just one of the two has undone.
    disputed = [record for record in theirs.off_branch if not record.corrects and marks_of(record)[0] in ours.numbers]
    disputed = [record for record in disputed if ours.timeline.move(ours.numbers[marks_of(record)[0]])]
    disputed += [each for each in theirs.branch if each.head in gains.declined and marks_of(each)[0] in ours.undone]
    arriving = {gain.move: gain for gain in new}
    for record, number in _next_changes(theirs, disputed):
        if number in arriving and not gains.is_taken(arriving[number]) and record.head not in arriving:
            raise misfits.retyped(arriving[number], record.head)
    _require_none_retyped_elsewhere(gains, {theirs.marks[gain.move]: gain for gain in new}, misfits)


def _require_none_retyped_elsewhere(gains: Gains, arriving: Mapping[str, Gain], misfits: Misfits) -> None:
    """Refuses to bring together two changes, of which a third copy undid the one and then typed the other."""
    theirs, ours = gains.theirs, gains.ours
    undone = (record for record in theirs.off_branch if marks_of(record)[0] in theirs.undone)
    own = {(marks_of(record)[0], theirs.marks[number]) for record, number in _next_changes(theirs, undone)}
    gains.to_remember.retyped = {pair for pair in own | theirs.remembered.retyped if pair[1] in arriving}
    for pair in sorted(ours.remembered.retyped | theirs.remembered.retyped):
        for mark, other in (pair, pair[::-1]):
            gain, here = arriving.get(mark), ours.numbers.get(other, 0)
            if gain and here in ours.places and not gains.is_taken(gain):
                raise misfits.retyped_elsewhere(gain, here)


def _next_changes(copy: Copy, records: Iterable[Record]) -> Iterator[tuple[Record, int]]:
    """Yields each record that changes a tally, with the copy's next standing move that changes the same one."""
    changes = ((record, _tallies(decode(record).events[0])) for record in records if not record.corrects)
    made = {record.head: (record, tallies) for record, tallies in changes if tallies}
    waiting: defaultdict[_Tally, list[Record]] = defaultdict(list)
    for number in sorted({*made, *copy.story} if made else ()):
        if number in made:
            record, tallies = made[number]
            for tally in tallies:
                waiting[tally].append(record)
        else:
            yield from ((record, number) for tally in _tallies(copy.ask(number)) for record in waiting.pop(tally, ()))


def require_any_order(gains: Gains, arrived: Mapping[int, Gain], merged: Timeline, misfits: Misfits) -> None:
    """Refuses if both copies changed one counter or clock, and it matters whose changes come first.

    Neither copy saw the other's, so no order is the right one, and each would choose its own.
    """
    theirs = {number for number, gain in arrived.items() if gain.is_new and _tallies(gain.ask)}
    unshared = (number for number in gains.ours.story if gains.ours.marks[number] not in gains.theirs.numbers)
    ours = {number for number in (unshared if theirs else ()) if _tallies(gains.ours.ask(number))}
    if not ours:
        return
    starts: dict[_Tally, Counter | None] = {}
    changes: defaultdict[_Tally, list[tuple[int, Counted]]] = defaultdict(list)
    table, moves = merged.since(min(merged.ancestry.slot_of(number) or number for number in ours | theirs))
    for move in moves:
        for tally, start, change in _as_counts(table, ask_in(move.events)):
            starts.setdefault(tally, start)
            changes[tally].append((move.number, change))
        apply(table, move)
    # To skip one of the other copy's changes is to say how that tally is to be settled.
    settled = {tally for number in gains.skipped for tally in _tallies(gains.numbering.of(gains.theirs.ask(number)))}
    for tally, made in (each for each in changes.items() if each[0] not in settled):
        here, there = ([number for number, _ in made if number in side] for side in (ours, theirs))
        orders = [made, *(sorted(made, key=lambda each: each[0] in last) for last in (ours, theirs))]
        if here and there and len({_after(starts[tally], (change for _, change in each)) for each in orders}) > 1:
            raise misfits.misfit(
                arrived[there[0]],
                f"Move {here[0]} here changes the same counter or clock, and the result depends on which comes first.",
            )


def _as_counts(table: Table, ask: Ask | None) -> Iterator[tuple[_Tally, Counter | None, Counted]]:
    """Yields each counter that the ask changes, as it stood before. A clock is a counter with its size as maximum."""
    match change := ask and unwrapped(ask):
        case Counted():
            for tally, owner in zip(_tallies(ask), change.owners, strict=True):
                yield tally, counter_named(table, owner.who, change.name), change
        case ClockTicked(who=who, by=by):
            if clock := table.entry(who) if table.has(who) else secrets_of(table).entries.get(who):
                tick = Counted.model_construct(owners=(), name="", how="add", amount=by)
                yield _Tally(who), Counter("", clock.filled, clock.size), tick


def _after(counter: Counter | None, changes: Iterable[Counted]) -> tuple[int, int | None] | None:
    for change in changes:
        counter = None if change.how == "drop" else after_count(counter, change)
    return counter and (counter.value, counter.maximum)
