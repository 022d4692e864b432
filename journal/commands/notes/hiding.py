"""Applies the labels in a file's blocks: each hides all that it governs. Nobody is there to ask, so doubt hides."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from journal.commands.notes import wrapping
from journal.commands.notes.blocks import Block, row_of
from journal.commands.notes.inline import Line
from journal.commands.notes.parting import SURE, Hiding, Secret
from journal.commands.notes.speech import speech_in
from journal.commands.notes.titles import Title, byline_name
from journal.syntax.lookups import characters, is_someone_at
from projections.table.state import Table
from projections.text.secrecy.labels import Label, heading_label, is_only_a_label, reads_as_heading, tagging_label
from projections.text.secrecy.option import without_option
from projections.text.secrecy.signs import labels_for
from projections.text.secrecy.words import plain_words

_ANY_HEADING = 6
_FOOTNOTE = re.compile(r"\[([^\[\]\s]{1,50})\]")
_WRAPPED_WIDTH = 40
# These lead in to one speaker's turn, so in a log of a chat they end where a character speaks.
_TURNS = ("GM", "DM", "whisper", "only")


class Hider:
    """Goes through one file's blocks in order."""

    def __init__(self, table: Table, numbers: Sequence[int]) -> None:
        """`numbers` are those that the text's lines have in the file."""
        self._cast, self._is_someone, self._numbers = characters(table), is_someone_at(table), numbers
        self._scene_level = 0  # of the latest heading, if it is a scene's
        # What hides all that follows, until a heading of that level or a higher one.
        self._section: tuple[Hiding, int] | None = None
        self._is_just_labelled = False
        self._inside: tuple[Hiding, int] | None = None  # what hides the blocks before that line
        self._lead: Hiding | None = None  # of the paragraph before, which a list or a quotation may go on from
        self._latest: Hiding | None = None  # of anything in the block before

    def hidden(self, blocks: Sequence[Block], secrets: Sequence[Secret]) -> list[Block]:
        pairs = zip_longest(blocks, blocks[1:])
        return list(_with_footnotes([each for pair in pairs for each in self._next(*pair)], secrets))

    def _next(self, block: Block, following: Block | None) -> Iterator[Block]:
        if block.level:
            self._enter(block, following)
        if self._inside and block.line >= self._inside[1]:
            self._inside = None
        goes_on = block.within or block.is_verbatim or block.picture
        self._lead = self._lead if goes_on else None
        governing = (self._section or self._inside or (self._lead,))[0]
        self._is_just_labelled = False
        if block.picture:
            column = next(filter(None, (self._of_heading(each.source, block) for each, _ in block.cells)), None)
            own = block.hiding or column or self._of_heading(block.text, block)
            yield block._replace(hiding=governing or self._latest or own)
        elif governing:
            # A label inside a quotation may reach beyond it.
            if not (self._section or block.level or block.cells):
                self._with_hidden_lines(block)
            self._latest = governing
            yield block._replace(hiding=governing)
        elif block.cells:
            yield from self._row(block)
        else:
            yield block if block.level else self._with_hidden_lines(block)
        has_nothing_inside = block.bullet and following and following.line >= block.within
        if has_nothing_inside and self._latest and not governing and is_only_a_label(block.text):
            # An item or a table that is only a label is about what follows it.
            self._section = self._latest, self._scene_level or _ANY_HEADING

    def _enter(self, heading: Block, following: Block | None) -> None:
        """Begins or ends a hidden section."""
        self._latest = None
        if self._section and self._is_just_labelled and heading.level > self._scene_level:
            # A label straight above a heading is that section's, and its sisters'.
            self._section = self._section[0], max(heading.level - 1, self._scene_level)
        elif not self._section or heading.level <= self._section[1]:
            hiding = self._of_heading(" ".join(line.source for line in heading.lines), heading, heading.text)
            tags = [tagging_label(line.words.text) for line in following.lines] if following else []
            if following and not hiding and any(tags):
                hiding = self._doubt(max(tags), following)
            self._section = (hiding, heading.level) if hiding else None
            is_scene = heading.level > 1 and Title.of(heading.text).number is None
            self._scene_level = heading.level if is_scene else 0

    def _of_heading(self, marked: str, block: Block, text: str = "") -> Hiding | None:
        if without_option(text or marked) is not None:
            return SURE
        labels = labels_for(marked, self._is_someone)
        word = labels[0].word if labels else heading_label(text or marked.replace("*", ""))
        return self._doubt(word, block) if word else None

    def _doubt(self, word: str, block: Block, line: int = 0) -> Hiding:
        return Hiding(word, f"line {self._numbers[min(block.line + line, len(self._numbers) - 1)]}")

    def _row(self, row: Block) -> Iterator[Block]:
        """Hides the cells under a heading such as Secret, and those that a label opens. Any other hides the row."""
        hidings = []
        for heading, cell in row.cells:
            column, labels = self._of_heading(heading.source, row), labels_for(cell.source, self._is_someone)
            is_a_tick = column and plain_words(cell.source) in ([], ["yes"], ["true"], ["x"], ["y"])
            own = (
                self._doubt(labels[0].word, row)
                if labels
                else SURE
                if without_option(cell.source) is not None
                else None
            )
            if is_a_tick or own is SURE or any(label.reach in ("paragraph", "under") for label in labels):
                self._latest = column or own
                yield row._replace(hiding=self._latest)
                return
            hidings.append(column or own)
        self._latest = next(filter(None, hidings), None)
        public = [cell for cell, hiding in zip(row.cells, hidings, strict=True) if not hiding]
        hidden = [cell for cell, hiding in zip(row.cells, hidings, strict=True) if hiding]
        yield from [row._replace(lines=[row_of(public)])] if public else []
        yield from [row._replace(lines=[row_of([*public[:1], *hidden])], hiding=self._latest)] if hidden else []

    def _with_hidden_lines(self, block: Block) -> Block:
        """Returns a paragraph with its lines marked, and notes what its labels govern beyond it."""
        lines: list[Line] = []
        hiding: Hiding | None = None
        turn, is_for_a_turn = 0, False  # where the latest speaker's lines begin, and whether `hiding` ends with them
        for at, sentence in _sentences(block.lines):
            speaker = None if block.is_verbatim else speech_in(sentence[0].words, self._cast)[0]
            if speaker:
                turn, hiding = len(lines), None if is_for_a_turn else hiding
            labels = self._labels(sentence, block, speaker)
            is_sure = without_option(" ".join(line.words.text for line in sentence)) is not None
            if not (labels or is_sure):
                lines += (line._replace(hiding=hiding) for line in sentence)
                continue
            was, hiding = hiding, self._doubt(labels[0].word, block, at) if labels else SURE
            reaches = {label.reach for label in labels} or {"paragraph"}
            is_for_a_turn = (is_for_a_turn or not was) and "under" not in reaches
            is_for_a_turn &= bool(speaker) or all(label.word in _TURNS for label in labels)
            # A tag or a bracket on a line of its own may as well be about the lines before it.
            ends_paragraph = at + len(sentence) == len(block.lines) and sentence[0].words.text[0] in "#("
            if not reaches.isdisjoint({"paragraph", "brackets"}) or ends_paragraph:
                lines[turn:] = (line._replace(hiding=line.hiding or hiding) for line in lines[turn:])
            elif not was and len(sentence) == 1 and labels[0].reach == "onward":
                before, sentence = _parted_at(labels[0], sentence[0])
                lines += before
            lines += (line._replace(hiding=hiding) for line in sentence)
            self._govern(block, hiding, is_label="under" in reaches, is_last=at + len(sentence) == len(block.lines))
        self._latest = next((line.hiding for line in lines if line.hiding), None)
        return block._replace(lines=lines)

    def _labels(self, sentence: Sequence[Line], block: Block, speaker: int | None) -> list[Label]:
        first = sentence[0]
        if first.is_byline and plain_words(byline_name(first.words.text))[:1] in (["gm"], ["dm"]):
            # The GM posts the story too. Only more than their name is a label.
            name = re.sub(r"\(.*", "", byline_name(first.words.text))
            if len(name.split()) == 1:
                return [each for each in labels_for(first.source, self._is_someone) if each.word not in _TURNS]
        text = " ".join(line.source for line in sentence)
        labels = labels_for(text, self._is_someone)
        if speaker and self._cast.whole(first.words.text.partition(":")[0].split()):
            # A character may be called Whisper, or Private.
            labels = [each for each in labels if each.start > text.find(":") or each.reach == "paragraph"]
        if not labels and not speaker and reads_as_heading(first.words.text) and (word := heading_label(text)):
            return [Label(0, len(text), "under", word)] if len(sentence) == 1 else []
        if speaker or "*" not in text:
            return labels
        # Markup may stand inside a label, as in GM **only**. Its place is then not known, so it hides the paragraph.
        unmarked = labels_for(" ".join(line.words.text for line in sentence), self._is_someone)
        whole = [each for each in unmarked if each.reach == "under"]
        return whole or labels or [each._replace(reach="paragraph") for each in unmarked]

    def _govern(self, block: Block, hiding: Hiding, *, is_label: bool, is_last: bool) -> None:
        """Hides the rest of an item or a quotation, what a paragraph leads to, and all under a label."""
        if is_label and not block.bullet:
            self._section = self._section or (hiding, self._scene_level or _ANY_HEADING)
            self._is_just_labelled = is_last and len(block.text.split()) <= 8
        elif block.within:
            self._inside = self._inside or (hiding, block.within)
        else:
            self._lead = hiding


def _sentences(lines: Sequence[Line]) -> Iterator[tuple[int, list[Line]]]:
    """Yields each line with its place, and with the lines that plainly only go on with its sentence."""
    start = 0
    for at, is_wrapped in enumerate([*wrapping.is_wrapped(lines)[1:], False], 1):
        before = lines[at - 1]
        is_full = is_wrapped and len(before.words.text) >= _WRAPPED_WIDTH and lines[at].words.text[0].islower()
        if not (is_full or (is_wrapped and wrapping.is_unfinished(before) and lines[at].words.text[0].islower())):
            yield start, list(lines[start:at])
            start = at


def _parted_at(label: Label, line: Line) -> tuple[list[Line], list[Line]]:
    """Returns the sentences of a line before a lead-in, if there are any, and the rest."""
    words_before = len(re.findall(r"[^\W_]", line.source[: label.start]))
    letters = [found.start() for found in re.finditer(r"[^\W_]", line.words.text)]
    stop = re.compile(r""".*[.!?。]["'”’)]*""", re.DOTALL).match(line.words.text, 0, letters[words_before])
    if not stop or not re.search(r"[^\W\d_]", stop[0]):
        return [], [line]
    return [line._replace(words=line.words[: stop.end()])], [Line(line.words[stop.end() :].strip(), True)]


def _with_footnotes(blocks: Sequence[Block], secrets: Sequence[Secret]) -> Iterator[Block]:
    """Yields the blocks, with each footnote hidden that a secret refers to."""
    hidings = {name: secret.hiding for secret in secrets for name in re.findall(r"\[\^([^\[\]\s]+)\]", secret.words)}
    for block in blocks:
        for line in block.lines:
            if hiding := block.hiding or line.hiding:
                hidings |= dict.fromkeys(_FOOTNOTE.findall(line.words.text), hiding)
    inside: tuple[Hiding, int] | None = None
    for block in blocks:
        if block.bullet and (sign := _FOOTNOTE.match(block.text)) and sign[1] in hidings:
            inside = hidings[sign[1]], block.within
        yield block._replace(hiding=block.hiding or inside[0]) if inside and block.line < inside[1] else block
