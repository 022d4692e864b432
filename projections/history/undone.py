"""The moves that no longer stand, among those that do."""

from dataclasses import replace

from projections import audience
from projections.history.entries import Entry, entry
from projections.sessions import Stretch
from projections.timeline import Timeline


def with_undone(stretch: Stretch) -> list[Entry]:
    """Every move made in the stretch. One that no longer stands reads as it did when it last did."""
    timeline = stretch.timeline
    found = {frame.number: entry(frame) for frame in stretch.frames()}
    on_line: set[int] = set()
    for record in timeline.store.line(timeline.head):
        if record.head < stretch.first:
            break
        on_line.add(record.head)
        if record.corrects in found:
            found[record.corrects].was = _as_at(stretch, record.corrects, record.corrects)[0].phrase
    for number in range(stretch.last, stretch.first - 1, -1):
        if number not in found:
            first = number
            while first > stretch.first and first - 1 not in found:
                first -= 1
            for each in _as_at(stretch, first, number):
                found[each.move] = replace(each, status="struck" if each.move in on_line else "undone")
    return [found[number] for number in sorted(found)]


def _as_at(stretch: Stretch, first: int, head: int) -> list[Entry]:
    timeline = Timeline(stretch.timeline.store, head)
    return [entry(frame) for frame in audience.frames(timeline, first, head, gm=stretch.gm)]
