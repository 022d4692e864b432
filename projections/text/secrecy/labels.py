"""Finds a label's words where a label stands, whatever the punctuation or markup round them.

A line is cut into pieces at every mark, and a piece that is nothing but such words is a label. No mark is looked for,
so a new way of dressing a label is found too. The exceptions are the few places where prose sets such a word apart.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from events.text import simplified
from projections.text.secrecy import words as known
from projections.text.secrecy.words import BEFORE_A_NOUN, GM, SECRET, Weight, plain_words, weight

# What a label governs: the brackets that it opens, all from it to the paragraph's end, its whole paragraph, or that
# and all under it.
Reach = Literal["brackets", "onward", "paragraph", "under"]

_JOINING = r"[^\S\n]++|[-‐‑_/.@]"
_PIECE = rf"(?:{known.WORD})(?:(?:{_JOINING})(?:{known.WORD}))*+"
_TAG = r"(?<![\w&#/])#([^\W\d][\w/-]*+)"
_INSIDE_A_SENTENCE = frozenset(" \t*_~=`\"'“”«»„,")
_OPENERS, _CLOSERS, _STOPS = frozenset("([{<【"), frozenset(")]}>】"), frozenset(".!?。")
_DASH = r"\s[-–−]|[-–−]\s|--|—"
_ROLL_CALL = r"(?i)\W*+(?:present|players|attending|attendees|attendance|at the table)[*_]*+:"
_ADDRESS = r"[^:：.!?\n]{0,80}+[:：]"


class Label(NamedTuple):
    start: int  # of its first word
    end: int  # of its last
    reach: Reach
    word: str  # one of ours, so that a message can name the label and repeat no secret
    is_bare: bool = False  # it is only a label's words, and says nothing of its own
    if_someone: Sequence[str] = ()  # it is a label only if one of these words names someone at the table


class _Piece(NamedTuple):
    start: int
    end: int
    typed: str
    words: list[str]
    before: str  # the marks on either side
    after: str
    is_first: bool  # on its line, apart from any list's number
    is_last: bool

    @property
    def opens_sentence(self) -> bool:
        return self.is_first or not _STOPS.isdisjoint(self.before)

    @property
    def leads_in(self) -> bool:
        return ":" in self.after

    @property
    def is_bracketed(self) -> bool:
        return not _OPENERS.isdisjoint(self.before) and not _CLOSERS.isdisjoint(self.after)


def labels_in(text: str) -> Iterator[Label]:
    """Yields the labels of running text, line by line."""
    offset = 0
    for line in text.split("\n") if known.may_hold_one(text) else ():
        for label in _in_line(line) if known.may_hold_one(line) else ():
            yield label._replace(start=label.start + offset, end=label.end + offset)
        offset += len(line) + 1


def heading_label(text: str) -> str:
    """Returns the word that makes a heading a label, or "". It ends a part of it, or stands only with its kin."""
    for part in re.split(r"(?i)[^\w\s'’.-]|\s-|-\s|\.\s|\band\b", text) if known.may_hold_one(text) else ():
        words = plain_words(part)
        rest = known.without_notes(words)
        is_the_gms = any(word in GM and words[max(at - 1, 0)] != "the" for at, word in enumerate(words))
        is_a_list = words[:1] in (["secrets"], ["spoilers"]) and words[1:2] != ["of"]
        has_pair = any(weight(words[at : at + size]) is Weight.FIRM for size in (2, 3) for at in range(len(words)))
        is_ended = bool(rest) and rest[-1] in SECRET
        if weight(words) or is_ended or is_the_gms or is_a_list or has_pair or known.is_a_matter(words):
            return _word_of(words)
    return next((label.word for label in labels_in(text) if not label.if_someone), "")


def name_label(name: str) -> str:
    """As `heading_label`, for the name of a file, a folder, a tag or a property."""
    name = known.spaced(name)
    numbers_apart = plain_words(re.sub(r"[0-9]+", " ", name))
    return heading_label(name) or (_word_of(numbers_apart) if weight(numbers_apart) else "")


def is_only_a_label(text: str) -> bool:
    """True for words such as `GM only below`, which say nothing of their own."""
    return "\n" not in text.strip() and any(label.reach == "under" for label in labels_in(text))


def tagging_label(line: str) -> str:
    """Returns the label's word if the line only tags a note or a section, as `#secret` or `Visibility: GM` does."""
    key, colon, values = line.partition(":")
    if not (colon and len(plain_words(key)) == 1 and plain_words(key)[0] in known.PROPERTIES):
        return "" if re.search(r"\w", re.sub(_TAG, "", line)) else next((tag.word for tag in _tags(line)), "")
    labels = (_word_of(words) for value in values.split(",") if weight(words := plain_words(value)))
    return next(labels, "") or next((tag.word for tag in _tags(values)), "")


def reads_as_heading(line: str) -> bool:
    """True for a few words that are no sentence, such as `NPC secrets`, and so may be a heading without its marks."""
    words = re.findall(known.WORD, line)
    is_titled = sum(word[0].islower() for word in words) <= 1 and not line[:1].islower()
    is_short = len(words) <= 2 or (len(words) <= 4 and is_titled)
    is_sentence = not BEFORE_A_NOUN.isdisjoint(word.lower() for word in words[1:]) or line.endswith(".")
    return is_short and not is_sentence and not re.search(r"[:：(\[#].", line.strip("*"))


def _in_line(line: str) -> Iterator[Label]:
    if word := tagging_label(line):
        yield Label(0, len(line), "under", word)
        return
    if re.match(_ROLL_CALL, line):
        line = re.sub(r"\([GD]M\)", "    ", line)
    pieces = list(_pieces(line))
    found = [label for piece in pieces if (label := _label(piece, line))]
    is_all_labels = bool(found) and all(
        weight(piece.words) or weight([*piece.words, "secret"]) or _is_phrase(piece) or piece.words == ["players"]
        for piece in pieces
    )
    for label in sorted([*found, *_tags(line)]):
        announces = label.end == pieces[-1].end and pieces[-1].leads_in
        yield label._replace(reach="under") if is_all_labels or announces else label


def _pieces(line: str) -> Iterator[_Piece]:
    found = list(re.finditer(_PIECE, line))
    first = next((at for at, each in enumerate(found) if not each[0].isdecimal()), 0)
    edges = [0, *(edge for each in found for edge in each.span()), len(line)]
    for at, each in enumerate(found):
        before, after = simplified(line[edges[2 * at] : each.start()]), simplified(line[each.end() : edges[2 * at + 3]])
        yield _Piece(*each.span(), each[0], plain_words(each[0]), before, after, at == first, at == len(found) - 1)


def _tags(line: str) -> Iterator[Label]:
    for tag in re.finditer(_TAG, line):
        if word := known.label_word_in(tag[1]) or next(filter(None, map(name_label, tag[1].split("/"))), ""):
            yield Label(*tag.span(), "paragraph", word, is_bare=True)


def _label(piece: _Piece, line: str) -> Label | None:
    label = Label(piece.start, piece.end, _reach(piece), _word_of(piece.words))
    if _stands_as_label(piece):
        return label._replace(is_bare=True)
    if address := _address(piece, line):
        return address
    if _is_a_lead_in(piece):
        return label if len(piece.words) <= 4 else label._replace(reach="paragraph")
    if size := _opening_size(piece):
        end = piece.start + list(re.finditer(known.WORD, piece.typed))[size - 1].end()
        return label._replace(end=end, reach="onward" if piece.opens_sentence else "paragraph", is_bare=True)
    *_, before_last, last = ["a", *piece.typed.split()]
    is_shouted = last.isupper() and last.lower() in SECRET and not before_last.isupper()
    if (
        known.not_for_players(piece.words)
        or _is_aside(piece)
        or (is_shouted and before_last.lower() not in BEFORE_A_NOUN)
    ):
        return label._replace(reach="paragraph", is_bare=_is_phrase(piece))
    if piece.is_bracketed and len(piece.words) > 1 and piece.words[-1] == "only":
        return label._replace(word="only", if_someone=piece.typed.split()[:-1])
    return None


def _is_aside(piece: _Piece) -> bool:
    """True for `(they don't know)` and `(secret until session 5)`."""
    is_for_a_while = piece.words[0] == "secret" and piece.words[1:2] in (["for"], ["from"], ["until"], ["till"])
    return piece.is_bracketed and bool(is_for_a_while or known.not_for_them(piece.words))


def _stands_as_label(piece: _Piece) -> bool:
    """True if the piece is only a label's words, and not where prose would set those words apart."""
    strength = weight(piece.words)
    if strength is Weight.NONE or strength is Weight.FIRM or piece.leads_in or piece.is_bracketed:
        return strength is not Weight.NONE
    if piece.words == ["private"] and _is_quoted_in_a_sentence(piece):
        return False
    if not piece.is_first and _INSIDE_A_SENTENCE.issuperset(piece.before):
        # As in "a *secret* door". Capitals or a dash after it make it no part of the sentence.
        return strength is Weight.STRONG and (piece.typed.isupper() or _is_set_after(piece))
    goes_on = piece.after.strip("\"'”*_ ") == "," and not piece.is_last
    if strength is Weight.STRONG:
        # "Private, fetch the rope" speaks to a soldier, and "Secrets, lies and debts" is a list.
        return not goes_on or (piece.opens_sentence and piece.words not in (["private"], ["secrets"]))
    is_alone = piece.is_first and piece.is_last
    if piece.words[0] in BEFORE_A_NOUN or (not is_alone and not _STOPS.isdisjoint(piece.after)):
        return is_alone and _STOPS.isdisjoint(piece.after)
    is_a_mention = piece.is_last and piece.before.endswith("@")
    return (piece.is_first or (piece.opens_sentence and not piece.is_last) or is_a_mention) and not goes_on


def _is_quoted_in_a_sentence(piece: _Piece) -> bool:
    """True for a sign on a door, as in `It is marked "PRIVATE".`, and for a shout, as in `"Private!" he roars`."""
    is_marked = not piece.is_first and piece.before in (' "', " “") and piece.after in ('".', "”.")
    return is_marked or (not piece.is_last and piece.after in ('!" ', "!” "))


def _is_set_after(piece: _Piece) -> bool:
    """True for a word that hangs on the end of a line, with no stop, as in `he did it, secret`."""
    return piece.is_last and _STOPS.isdisjoint(piece.after) and "," in piece.before and piece.words == ["secret"]


def _is_a_lead_in(piece: _Piece) -> bool:
    """True for `NPC secrets:`, `Secret motive:` and `he smiles GM:`, and false for `he tells her a dark secret:`."""
    *before, last = known.without_notes(piece.words) or [""]
    if piece.leads_in and known.is_a_matter(piece.words):
        return True
    if not piece.leads_in or last not in SECRET | GM:
        return False
    if last in GM:
        return before[-1:] not in (["the"], ["our"], ["a"]) or before[-2:] == ["for", "the"]
    if len(before) <= 2:
        return BEFORE_A_NOUN.isdisjoint(before[1:])
    return BEFORE_A_NOUN.isdisjoint(before[-3:]) and "'s" not in simplified(piece.typed)


def _opening_size(piece: _Piece) -> int:
    """Returns how many first words are a label that no mark follows, as in `GM only he lies` or `SECRET he lies`."""
    typed = re.findall(known.WORD, piece.typed)[:4]
    for size in range(min(len(typed) - 1, 3), 0, -1):
        words = plain_words(" ".join(typed[:size]))
        is_shouted = "".join(typed[:size]).isupper() and not typed[size].isupper() and piece.opens_sentence
        is_the_gms = len(words) > 1 and words[0] in GM and words[-1] in known.NOTES | SECRET
        if weight(words) >= Weight.STRONG and (is_shouted or is_the_gms):
            return size
    return 0


def _address(piece: _Piece, line: str) -> Label | None:
    """Returns the label of words that are for one listener, as after `whisper wren:` or `for wren only:`."""
    first = piece.words[0]
    if piece.is_first and piece.before.endswith("/") and first in ("w", "whisper"):
        return Label(piece.start, piece.end, "onward", "whisper")
    if piece.is_bracketed and piece.words[:2] == ["whisper", "to"]:
        return Label(piece.start, piece.end, "paragraph", "whisper")
    is_set_apart = piece.is_first or not _INSIDE_A_SENTENCE.issuperset(piece.before)
    if not is_set_apart or not (found := re.compile(_ADDRESS).match(line, piece.start)):
        return None
    typed, words = re.findall(known.WORD, found[0]), plain_words(found[0])
    reach = _reach(piece._replace(after=":", is_last=False))
    label = Label(piece.start, found.end() - 1, reach, "only" if "only" in words else "whisper")
    says_to = words[1:2] in (["to"], ["for"])
    if len(words) > 5 or words[1:2] == ["of"]:
        return None
    if first == "whisper":
        is_a_name = len(typed) > 1 and typed[0][0].isupper() and typed[1][0].isupper() and not says_to
        return label._replace(if_someone=typed[1:]) if is_a_name else label
    if first in ("whispers", "whispered"):
        return label if says_to or len(words) == 1 else label._replace(if_someone=typed[1:2])
    if re.fullmatch("ps+t|sh+", first) or (says_to and (first == "only" or weight([first]))):
        return label
    if first == "only" and len(words) > 1:
        return label._replace(if_someone=typed[1:2])
    if words[-1] == "only" and len(words) > 1:
        return label if first in ("to", "for") else label._replace(if_someone=typed[:-1])
    return None


def _reach(piece: _Piece) -> Reach:
    if piece.is_last or piece.is_bracketed:
        return "paragraph"
    is_followed = piece.leads_in or bool(re.search(_DASH, piece.after))
    if is_followed and piece.before.rstrip("*_~=\"'“ ").endswith(("(", "[")):
        return "brackets"
    return "onward" if piece.opens_sentence and (is_followed or piece.is_first) else "paragraph"


def _is_phrase(piece: _Piece) -> bool:
    """True if the piece says only that the players must not know."""
    found = known.not_for_players(piece.words)
    return found is not None and found[0] in (" ".join(piece.words), " ".join(piece.words).removesuffix(" yet"))


def _word_of(words: Sequence[str]) -> str:
    word = next((word for word in words if weight([word])), "not for the players")
    return word.upper() if word in GM else word
