"""The story at one level of detail, as the blocks that each format draws."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from projections.phrases import Phrase, aspects, count, emphasis, joined, names, spelled, strong
from projections.recap.model import Beat, Fact, Member, Session, Story
from projections.recap.story import gather
from projections.sessions import Stretch

Kind = Literal["title", "part", "scene", "paragraph", "list", "aside", "contents"]


class Block(NamedTuple):
    kind: Kind
    lines: Sequence[Phrase]


def blocks(stretch: Stretch, detail: str) -> Iterator[Block]:
    """`detail` is story, rolls or full."""
    story = gather(stretch, numbered=detail == "full")
    yield from _front(story)
    for session in story.sessions:
        yield from _session(session, detail)


def anchor(heading: str) -> str:
    """The id that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _front(story: Story) -> Iterator[Block]:
    yield Block("title", [[story.title]])
    if len(story.sessions) > 1:
        yield Block("part", [["Contents"]])
        yield Block("contents", [[session.heading] for session in story.sessions])
    if story.cast:
        yield Block("part", [["Cast"]])
        yield Block("list", [_member(member) for member in story.cast])


def _member(member: Member) -> Phrase:
    formerly = f"formerly {names(member.formerly)}" if member.formerly else ""
    about = "; ".join(filter(None, [member.player, formerly, "retired" if member.retired else ""]))
    return joined(": ", [[strong(member.name), f" ({about})" if about else ""], aspects(member.aspects)])


def _session(session: Session, detail: str) -> Iterator[Block]:
    yield Block("part", [[session.heading]])
    yield Block("paragraph", [[emphasis(session.byline)]])
    for scene in session.scenes:
        if scene.title:
            yield Block("scene", [[scene.title]])
        if scene.aspects:
            yield Block("paragraph", [aspects(scene.aspects)])
        yield from _accounted(scene.beats) if detail == "full" else _told(scene.beats, detail)
    if session.standing:
        yield Block("scene", [["Where things stand"]])
        yield Block("list", session.standing)


def _told(beats: Iterable[Beat], detail: str) -> Iterator[Block]:
    for worded, run in groupby(beats, lambda beat: bool(beat.paragraphs)):
        if worded:
            for beat in run:
                yield from _paragraphs(beat)
                if detail == "rolls" and (aside := joined(" ", beat.asides)):
                    yield Block("aside", [aside])
        elif detail == "rolls":
            if asides := [aside for beat in run if (aside := joined(" ", beat.asides))]:
                yield Block("aside", asides)
        elif facts := [fact for beat in run for fact in beat.facts]:
            yield Block("paragraph", [[_gathered(facts)]])


def _accounted(beats: Iterable[Beat]) -> Iterator[Block]:
    """Loose and wordless beats share one list of moves, so that a conversation is not cut up."""
    for alone, run in groupby(beats, lambda beat: bool(beat.paragraphs) and not beat.loose):
        for group in [[beat] for beat in run] if alone else [list(run)]:
            for beat in group:
                yield from _paragraphs(beat)
            if moves := sorted(move for beat in group for move in beat.moves):
                yield Block("aside", [[strong(f"Move {number}."), " ", *account] for number, account in moves])


def _paragraphs(beat: Beat) -> Iterator[Block]:
    return (Block("paragraph", [paragraph]) for paragraph in beat.paragraphs)


def _gathered(facts: Iterable[Fact]) -> str:
    deeds: dict[str, list[str]] = {}
    for (subject, verb, noun), times in Counter(facts).items():
        if noun:
            deed = f"{verb} a {noun}" if times == 1 else f"{verb} {count(times, noun, spell=True)}"
        else:
            deed = verb if times == 1 else f"{verb} twice" if times == 2 else f"{verb} {spelled(times)} times"
        deeds.setdefault(subject, []).append(deed)
    return " ".join(f"{subject} {names(done)}." for subject, done in deeds.items())
