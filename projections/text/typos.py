"""When one word is a slip for another. It is strict, since a wrong guess is worse than none."""

from collections.abc import Iterable
from difflib import SequenceMatcher


def is_slip(typed: str, word: str) -> bool:
    """True if the typed word has two letters swapped or, from five letters on, one added, missing or wrong."""
    if typed == word or abs(len(typed) - len(word)) > 1:
        return False
    at = next((at for at, (one, other) in enumerate(zip(typed, word, strict=False)) if one != other), None)
    at = min(len(typed), len(word)) if at is None else at
    if typed[at : at + 2] == word[at : at + 2][::-1] and typed[at + 2 :] == word[at + 2 :]:
        return len(word) > 2
    ends = (typed[at + 1 :], word[at + 1 :]), (typed[at + 1 :], word[at:]), (typed[at:], word[at + 1 :])
    return at > 0 and max(len(typed), len(word)) > 4 and any(one == other for one, other in ends)


def close_to(typed: str, words: Iterable[str]) -> list[str]:
    """Returns the words that are worth a "Did you mean", the closest first."""
    scores = {}
    for word in (each for each in words if abs(len(each) - len(typed)) <= 3):
        matcher = SequenceMatcher(None, word, typed)
        least = 0.75 if word[:1] == typed[:1] else 0.8
        if is_slip(typed, word) or (matcher.quick_ratio() >= least and matcher.ratio() >= least):
            scores[word] = matcher.ratio() + is_slip(typed, word)
    return sorted(scores, key=lambda word: -scores[word])
