"""The one classifier of signs of secrecy, for typed lines, pages and notes alike.

A sign is sure if it is markup whose only use is to hide, or a spelling of --secret. It is doubtful if it is one of a
few words, standing where a label stands. Neither is ever made public. `labels.py` and `markup.py` say what each hides.
"""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum

from projections.text.secrecy import words as known
from projections.text.secrecy.labels import Label, labels_in
from projections.text.secrecy.option import without_option
from projections.text.secrecy.words import BEFORE_A_NOUN, GM, SECRET, Weight, plain_words, weight

# Given one word of a name, says whether it is, or nearly is, a character's, a player's or the GM's.
IsSomeone = Callable[[str], bool]

_MARKUP = ("%%", "<", "||", "\\|", ">!", "[!", "[/", "```", "~~~", ":::")
# Words for one listener, or that nobody is to hear yet.
_ASIDE = r"(?:pm|ps+t|shh+|hide|only \w+ (?:sees|knows|hears|notices)|no ?(?:body|one) knows|secretly \w+ (?:is|was))\b"
_TO_DO = r"(?:to ?do|nb|remember|reminder|memo|prep|idea|maybe|next session|dont forget)"


class Sign(IntEnum):
    NO = 0
    DOUBTFUL = 1
    SURE = 2


def anyone(word: str) -> bool:
    return True


def nobody(word: str) -> bool:
    return False


def sign_in(text: str, is_someone: IsSomeone) -> Sign:
    """Returns the surest sign in some words."""
    if without_option(text) is not None:
        return Sign.SURE
    spans = []
    if any(mark in text for mark in _MARKUP):
        # Few lines have any, and a move from the shell then compiles no pattern for it.
        from projections.text.secrecy.markup import secret_spans

        spans = secret_spans(text)
    if any(not span.doubt for span in spans):
        return Sign.SURE
    return Sign.DOUBTFUL if spans or labels_for(text, is_someone) else Sign.NO


def labels_for(text: str, is_someone: IsSomeone) -> list[Label]:
    """Returns the text's labels, given who is at the table. `Whisper Hollow:` is one only if Hollow is."""
    return [each for each in labels_in(text) if not each.if_someone or any(map(is_someone, each.if_someone))]


def label_in_name(typed: Sequence[str], *, is_title: bool = False, is_character: bool = False) -> range | None:
    """Returns the places of the words at either end of a new name that are likelier a label than part of it.

    `Keeps a secret` and `Secret Cove` are names. A scene's or a session's title is a heading, as in `NPC secrets`.
    """
    if not known.may_hold_one(name := " ".join(typed)) or (is_character and name.lower() in GM):
        return None
    for size in range(min(len(typed), 3), 0, -1):
        if _ends_name(" ".join(typed[-size:]), " ".join(typed[-size - 1 : -size]), is_title=is_title):
            return range(len(typed) - size, len(typed))
    first, second = (*typed, "")[:2]
    if first in ("hidden", "private") and second.istitle() and is_character:
        return range(1)
    is_in_the_name = first.istitle() and not second.islower() and not is_character
    return range(1) if first.lower() in ("secret", "spoiler") and not (is_in_the_name or is_title) else None


def may_be_the_gms(text: str) -> bool:
    """True for words that could be story, and could as well be the GM thinking aloud. They are offered as no story."""
    words = plain_words(text[:2_000])
    return bool(sign_in(text, anyone) or known.not_for_them(words) or _is_to_self(text))


def _is_to_self(text: str) -> bool:
    """True for `todo stat up the cutter` and `secret hale is lying`, and false for `Remember the Maine!`"""
    plain, is_polished = " ".join(plain_words(text[:2_000])), text[:1].isupper() and text.rstrip()[-1:] in '.!…"”'
    states_a_fact = re.match(
        rf"(?:{_TO_DO}|secret|private|spoiler|ps+t|shh+) .*\b(?:is|are|was|has|works|knows)\b", plain
    )
    is_aside = re.match(_ASIDE, plain) or re.match(r"(?i)(?:for|to) \w+ ?:", text)
    return bool(states_a_fact or is_aside or re.match("to ?do " if is_polished else f"{_TO_DO} ", plain))


def _ends_name(ending: str, before: str, *, is_title: bool) -> bool:
    """True if the ending of a name is a label. `before` is the word before it."""
    words = plain_words(ending)
    if not weight(words) or words[0] in BEFORE_A_NOUN or words[0].isdecimal():
        return False
    if weight(words) is Weight.FIRM and not GM.isdisjoint(words):
        return True
    if before.lower() in BEFORE_A_NOUN or before.endswith(("'s", "’s", "s'")):
        return False
    if weight(words) is Weight.WEAK:
        # `Well Hidden` is an aspect. In `Mole hidden`, the last word is no part of the name.
        is_set_after = words == ["secretly"] or (ending == "hidden" and before.istitle())
        return words in (["gm"], ["dm"]) or (bool(before) and is_set_after)
    # Nobody types `secrets` for --secret, and `Keeps Secrets` is an aspect.
    return words[-1] in SECRET | {"only"} and (is_title or words[-1] != "secrets") if before else True
