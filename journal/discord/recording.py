"""A post as moves: saving it, in the open or in secret, and following its edits. All of this runs on threads."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

from events.errors import Illegal
from events.store.codec import ask_in, decode
from events.store.pictures import Picture
from events.types.base import Ask
from events.types.corrections import Correction
from events.types.pictures import PictureShown
from journal.commands.catalog import CATALOG
from journal.discord.journal import Journal
from journal.discord.posts import Passage, passages_in
from journal.discord.register import Member, Register
from journal.engine.call import Request
from journal.engine.path import play_together
from journal.hosting.forms import filled_in
from journal.moves.catalog import MOVES, command_of
from journal.moves.story import require_session
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from projections.table.audience import seen
from projections.table.seats import GM_SEAT, SCREEN
from projections.timeline.timeline import Timeline

_QUOTABLE = 200  # how many moves back a quotation is looked for


class Image(NamedTuple):
    picture: Picture
    caption: str = ""


class _Made(NamedTuple):
    """What a post has written so far."""

    records: int
    standing: dict[int, Ask]  # its public moves, in the story's order
    is_whole: bool  # nobody else has taken one out, or made it secret


class Recorder:
    """Each method may be called again after a crash, and then does nothing twice."""

    def __init__(self, journal: Journal, register: Register, author: Member, message: int) -> None:
        self._journal, self._register, self._author, self._message = journal, register, author, message

    def save(self, prose: str, images: Sequence[Image]) -> None:
        """Makes the journal say what the post does. It refuses to bring back what was taken out or made secret."""
        with self._journal.reading() as (timeline, _):
            made, was_said = self._made(timeline), partial(self._was_said, timeline)
            passages = passages_in(prose, self._journal.table(SCREEN), was_said)
        if not made.is_whole:
            raise Illegal(
                "Some of it has been undone, struck or made secret since.", "Post it anew, or use `/f amend`."
            )
        wanted = [*map(_line, passages), *map(_picture_line, images)]
        request = replace(self._request(made), uploaded=tuple(each.picture for each in images))
        if images and not made.standing:
            # A picture needs no session, but belongs in one.
            request = replace(request, guard=lambda campaign: require_session(campaign.table))
        self._play(request, _corrections(made.standing, wanted) if made.standing else wanted)

    def strike(self) -> None:
        with self._journal.reading() as (timeline, _):
            made = self._made(timeline)
        self._play(self._request(made), _corrections(made.standing, []))

    def hide(self, text: str, images: Sequence[Image]) -> list[int]:
        """Saves the post for the GM alone, and returns its moves, those of its pictures last."""
        seat = self._author.seat
        words = (
            Line("", CATALOG, command=MOVES["note"], story=text)
            if seat.is_gm
            else filled_in(MOVES["whisper"], {"to": ["gm"], "words": text})
        )
        # Only the GM's seat can make a secret picture.
        for_pictures = self._journal.request(GM_SEAT, f"{self._message} pictures")
        requests = [
            (self._journal.request(seat, f"{self._message} secret"), [words] if text.strip() else []),
            (for_pictures, [_picture_line(each, is_secret=True) for each in images]),
        ]
        for request, lines in requests:
            if lines:
                play_together(replace(request, uploaded=tuple(each.picture for each in images)), lines)
        with self._journal.reading() as (timeline, _):
            return [each.head for request, _ in requests for each in timeline.store.with_token(request.token or "")]

    def _request(self, made: _Made) -> Request:
        return self._journal.request(self._author.seat, f"{self._message} after {made.records}")

    def _play(self, request: Request, lines: Sequence[Line]) -> None:
        if lines:
            self._register.keep_token(request.token or "", self._message)
            play_together(request, lines)

    def _made(self, timeline: Timeline) -> _Made:
        tokens = self._register.tokens_of(self._message)
        records = [record for token in tokens for record in timeline.store.with_token(token)]
        corrections = [each for record in records for each in decode(record).all(Correction)]
        own = {record.head for record in records if not record.corrects}
        own |= {insertion.move for each in corrections for insertion in each.insertions}
        own -= {move for each in corrections for move in each.strikes}
        moves = sorted(filter(None, map(timeline.move, own)), key=lambda move: timeline.position(move.number))
        asks = {move.number: ask for move in moves if isinstance(ask := move.events[0], Ask) and not ask.is_hidden}
        return _Made(len(records), asks, is_whole=asks.keys() == own)

    def _was_said(self, timeline: Timeline, words: str) -> bool:
        latest = (seen(move, SCREEN) for move in islice(timeline.backwards(), _QUOTABLE))
        others = (ask_in(move.events) for move in latest if not self._author.seat.is_called(move.author or "gm"))
        return len(words) > 3 and any(ask and words in ask.story for ask in others)


def _line(passage: Passage) -> Line:
    words, speaker = passage.words, [Word.naming(passage.who)] if passage.who else []
    # Two people's posts must not run on as one paragraph.
    formatting = words.formatting(opens_paragraph=True)
    return Line("", CATALOG, command=MOVES[passage.command], arguments=speaker, story=words.text, formatting=formatting)


def _picture_line(image: Image, *, is_secret: bool = False) -> Line:
    return filled_in(MOVES["picture"], {"picture": image.picture.id, "words": image.caption}, is_secret=is_secret)


def _corrections(standing: dict[int, Ask], wanted: Sequence[Line]) -> list[Line]:
    """Returns the lines that turn a post's moves into the wanted ones."""
    amends, struck, inserts = [], [], []
    for number, line in zip_longest(standing, wanted):
        if line is None:
            struck.append(Word(str(number)))
        elif number is None:
            inserts.append(_correction("insert", list(standing)[-1], held=line))
        elif amend := _amend(number, standing[number], line):
            amends.append(amend)
    strikes = [Line("", CATALOG, command=CATALOG.get("strike"), arguments=struck)] if struck else []
    # Each insertion comes straight after the same move, so the last goes in first.
    return [*amends, *reversed(inserts), *strikes]


def _amend(number: int, was: Ask, line: Line) -> Line | None:
    if isinstance(was, PictureShown) and line.form:
        return None if was.picture == line.form["picture"] else _correction("amend", number, held=line)
    speaker = getattr(was, "who", None)
    if command_of(was) is not line.command or line.arguments != ([Word.naming(speaker)] if speaker else []):
        return _correction("amend", number, held=line)
    if (was.story, getattr(was, "formatting", line.formatting)) == (line.story, line.formatting):
        return None
    return replace(_correction("amend", number), story=line.story, formatting=line.formatting)


def _correction(name: str, number: int, held: Line | None = None) -> Line:
    return Line("", CATALOG, command=CATALOG.get(name), arguments=[Word(str(number))], held=held)
