"""Fragments as sentences, with their capitals, their closing mark and their quotation marks."""

import re
from collections.abc import Iterator, Sequence

from events.text import clean
from events.types.formatting import Stressed
from projections.prose.names import Names, respelled
from projections.text import capitals, grammar
from projections.text.addresses import masked
from projections.text.dictionary import frequency
from projections.text.emphasis import with_emphasis
from projections.text.phrases import Phrase, Span, story_words

# What closes each opening quotation mark.
_PAIRS = {'"': '"”', "“": '”"', "”": "”", "'": "'", "‘": "’", "„": '“”"', "«": "»", "»": "«", "「": "」", "『": "』"}
# How a line is said, as in "(whispering) Down." It stays outside the quotation marks.
_MANNER = re.compile(r"\([^()\n]{1,60}\) +(?=\S)")


class Voice:
    """Puts story words into phrases. With `links`, the names in them carry their entries."""

    def __init__(self, *, emphasis: bool, links: bool) -> None:
        self.names = Names()
        self._emphasis = emphasis
        self._links = links

    def sentence(self, words: str, stressed: Sequence[Stressed] = (), skipped: int = 0) -> Phrase:
        """`skipped` says how many characters came before these words in the passage that is `stressed`."""
        words = tidy(words)
        return self._spans(words, stressed, skipped, is_start=True) if words else []

    def after(self, lead: Phrase, words: str) -> Phrase:
        """Returns the lead and then the words, which go on with its sentence."""
        words = tidy(words)
        first = grammar.WORD.match(words)
        # Only a common word surely has its capital from starting the sentence.
        is_common = first and first[0].istitle() and first[0][1:2].islower() and frequency(first[0].lower()) >= 1
        if (is_common or words.startswith("A ")) and not self._is_name_or_title(words):
            words = words[0].lower() + words[1:]
        return [*lead, *self._spans(words, is_start=False)] if words else []

    def after_verb(self, subject: Span, words: str, *, is_one: bool) -> Phrase:
        """Returns the words as a sentence about the subject if they surely begin with a verb, and else nothing."""
        text = self.without_names(words := tidy(words))
        joint = grammar.joint(text) if text[:1].isalpha() else None
        if joint is None or (joint != " " and not is_one):
            return []
        return [subject, joint, *self._spans(words[0].lower() + words[1:], is_start=False)]

    def without_names(self, words: str) -> str:
        """Returns the words as `grammar` reads them: in lower case, with `him` for each name."""
        text = masked(words)
        for name in reversed(self.names.found(text)):
            text = f"{text[: name.start]}him{text[name.end :]}"
        return text.lower()

    def speech(self, words: str, stressed: Sequence[Stressed] = ()) -> Phrase:
        words = tidy(words)
        if not (manner := _MANNER.match(words)):
            return self._quoted(words, stressed, 0)
        return [*story_words(manner[0], stressed), *self._quoted(words[manner.end() :], stressed, manner.end())]

    def _quoted(self, words: str, stressed: Sequence[Stressed], skipped: int) -> Phrase:
        opening, closers = words[:1], _PAIRS.get(words[:1], "")
        body = words[1:].strip()
        after_mark = skipped + len(words) - len(body)
        # A stop may have been typed outside the quotes.
        inner = body.rstrip(".!?")
        if closers and inner[:-1].strip() and inner[-1] in closers and not _has_quotes(inner[:-1], opening + closers):
            marks = ("“", "”") if opening in "\"'“‘”" else (opening, inner[-1])
            return [marks[0], *self.sentence(inner[:-1].rstrip() + body[len(inner) :], stressed, after_mark), marks[1]]
        if closers and _has_quotes(body, closers):
            return self.sentence(words, stressed, skipped)
        if body and opening in '"“':
            words, skipped = body, after_mark
        return ["“", *self.sentence(words, stressed, skipped), "”"]

    def _is_name_or_title(self, words: str) -> bool:
        first, second = (*grammar.WORD.findall(words[:60]), "", "")[:2]
        is_title = second.istitle() and first.lower() not in grammar.DETERMINERS
        return is_title or any(each.start == 0 for each in self.names.found(masked(words)))

    def _spans(self, words: str, stressed: Sequence[Stressed] = (), skipped: int = 0, *, is_start: bool) -> Phrase:
        outside = masked(words)
        names = self.names.found(outside)
        words = capitals.mended(words, outside, is_start=is_start)
        words = respelled(words, names, outside) if names else words
        if stressed:
            spans = story_words(words, stressed, skipped)
        else:
            spans = with_emphasis(words) if self._emphasis else [Span("words", words)]
        return [each for span in spans for each in self._linked(span)] if self._links else spans

    def _linked(self, span: Span) -> Iterator[Span]:
        """Yields the span in parts, so that each name in it carries its entry."""
        done = 0
        for start, end, entry, _ in self.names.found(masked(span.text)):
            if entry:
                yield from [span._replace(text=span.text[done:start])] if start > done else []
                yield span._replace(text=span.text[start:end], entry=entry)
                done = end
        if done < len(span.text):
            yield span._replace(text=span.text[done:]) if done else span


def tidy(words: str) -> str:
    return (words if words.isprintable() else clean(words)).strip()


def _has_quotes(text: str, marks: str) -> bool:
    """True if the text holds one of those marks. Apostrophes inside words are not quotation marks."""
    return any(mark in re.sub(r"(?<=\w)['’](?=\w)", "", text) for mark in marks)
