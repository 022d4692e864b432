"""When one word is a slip for another. Every test of a near miss is built from these."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches


def likeness(one: str, other: str) -> float:
    """From 0, for nothing in common, to 1."""
    return SequenceMatcher(None, one, other).ratio()


def likest(typed: str, words: Iterable[str], least: float) -> str | None:
    """Returns the word that is most like the typed one, if its `likeness` is at least that."""
    return next(iter(get_close_matches(typed, list(words), 1, least)), None)


def is_swap(typed: str, word: str) -> bool:
    """True if two neighbouring letters have changed places."""
    return any(typed[:at] + typed[at : at + 2][::-1] + typed[at + 2 :] == word != typed for at in range(len(typed) - 1))


def has_extra_letter(typed: str, word: str) -> bool:
    return len(typed) == len(word) + 1 and any(typed[:at] + typed[at + 1 :] == word for at in range(len(typed)))


def has_wrong_letter(typed: str, word: str) -> bool:
    return len(typed) == len(word) and sum(one != other for one, other in zip(typed, word, strict=True)) == 1


def is_slip(typed: str, word: str) -> bool:
    """True if the typed word has two letters swapped or, from five letters on, one added, missing or wrong."""
    if abs(len(typed) - len(word)) > 1 or typed[:1] not in word[:2]:
        return False
    if is_swap(typed, word):
        return len(word) > 2
    is_one_off = has_wrong_letter(typed, word) or has_extra_letter(typed, word) or has_extra_letter(word, typed)
    # A wrong guess is worse than none, and people seldom miss the first letter.
    return is_one_off and typed[:1] == word[:1] and max(len(typed), len(word)) > 4


def close_to(typed: str, words: Iterable[str]) -> list[str]:
    """Returns the words that are worth a "Did you mean", the closest first."""
    scores = {}
    for word in (each for each in words if abs(len(each) - len(typed)) <= 3):
        matcher = SequenceMatcher(None, word, typed)
        least = 0.75 if word[:1] == typed[:1] else 0.8
        if is_slip(typed, word) or (matcher.quick_ratio() >= least and matcher.ratio() >= least):
            scores[word] = matcher.ratio() + is_slip(typed, word)
    return sorted(scores, key=lambda word: -scores[word])
