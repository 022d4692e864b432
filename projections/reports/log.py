"""The moves of a stretch: those that stand and, on request, those that no longer do."""

from dataclasses import replace

from projections.reports.past import Past
from projections.table.accounts import Account, account
from projections.table.secrets import unveiled
from projections.text.phrases import quiet
from projections.timeline.frames import frames
from projections.timeline.sessions import Stretch


def standing(stretch: Stretch) -> list[Account]:
    lapsed = unveiled(stretch.today).lapsed
    accounts = [account(frame) for frame in stretch.frames()]
    return [
        replace(each, phrase=[quiet("(lapsed) "), *each.phrase]) if each.move in lapsed else each for each in accounts
    ]


def with_undone(stretch: Stretch, past: Past) -> list[Account]:
    """Returns the accounts of every move made in the stretch. One that no longer stands reads as it was made."""
    timeline, ancestry = stretch.timeline, stretch.timeline.ancestry
    found = standing(stretch)
    first = ancestry.slot_of(stretch.first) or 1
    amended = ancestry.amended(first)
    for each in found:
        if each.move in amended:
            each.was = _as_made(stretch, past, {each.move})[0].phrase
    until = stretch.until and ancestry.slot_of(stretch.until)
    numbers = range(first, until or timeline.store.last_move() + 1)
    gone = {number for number in numbers if ancestry.slot_of(number) is None or ancestry.is_struck(number)}
    for each in _as_made(stretch, past, gone):
        found.append(replace(each, status="struck" if ancestry.is_struck(each.move) else "undone"))
    return sorted(found, key=lambda each: ancestry.slot_of(each.move) or each.move)


def _as_made(stretch: Stretch, past: Past, numbers: set[int]) -> list[Account]:
    """Returns the accounts of those moves as they were made.

    Consecutive ones are read together, from the branch that ends with the last of them.
    """
    found: dict[int, Account] = {}
    for last in sorted(numbers, reverse=True):
        if last in found:
            continue
        then, first = stretch.timeline.at(last), last
        while first - 1 in numbers and all(then.ancestry.slot_of(each) == each for each in (first, first - 1)):
            first -= 1
        for frame in frames(then, first, stretch.viewer):
            if frame.number in numbers:
                found.setdefault(frame.number, past.account(then, frame))
            if frame.number == last:
                break
    return [found[number] for number in sorted(found)]
