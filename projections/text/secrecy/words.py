"""The few words with which people label something as the GM's, and how surely a run of them is such a label."""

import re
from collections.abc import Sequence
from enum import IntEnum

from events.text import simplified
from projections.text.words import BEFORE_NOUNS, words_in

SECRET = words_in(
    "secret secrets spoiler spoilers private confidential geheim geheimnis geheimnisse secreto secretos secreta "
    "segreto segreti segredo segredos"
)
GM = words_in("gm dm")
# Prose sets these apart too, as in "Hidden, she waits."
_ORDINARY = words_in("hidden secretly privately prep")
# A character may be called one of these, so they count only beside a word such as `notes`.
_OTHER_GMS = words_in("referee storyteller sl mj")
NOTES = words_in("only note notes notizen notas info information eyes section stuff")
# What a GM keeps to themselves. `Secret Identity` is a fine aspect, so these count only in a heading or a lead-in.
_MATTERS = words_in(
    "agenda agendas background backstory goal goals identity knowledge lore message motivation motive motives plan "
    "plans plot plots reminder reminders thought thoughts tip tips truth twist"
)
_OF_THE_GM = NOTES | _MATTERS | words_in("for screen material content area use")
_COMPANIONS = NOTES | words_in("a the in my for to top alert warning ahead session true yes")
# With one of these, a longer sentence is a label too: "Everything below is secret."
_POINTERS = words_in("below following follows follow onward onwards rest here point line begin begins start starts")
_AROUND_A_POINTER = words_in("everything all is are this from past beyond after on of what players please stop vv vvv")
# With one of these, a line says what the whole note or section is: "Visibility: GM".
PROPERTIES = words_in("tag tags visibility audience access status type category classification")
BEFORE_A_NOUN = BEFORE_NOUNS | words_in("no one in it is was of this that")

# Any text with a word above, or with a phrase below, holds one of these.
_STEMS = (*SECRET, *GM, *_ORDINARY, *_OTHER_GMS, *words_in("master g.m d.m player pcs only not n't dont screen self"))
_MORE_STEMS = ("whisper", "pst", "psst", "pssst", "sh:", "/w", "from", "keep", "unaware", "mustnt", "doesnt", "for me")

WORD = r"(?i:[gd]\.m\b\.?)|[^\W_]+(?:['’][^\W_]+)?"
_SAME_AS = (
    (r"\b(?:game|dungeon) ?masters?\b|\b[gd]ms\b|\b[gd]\.m\b\.?", "gm"),
    (r"\b([gd]m|top|secret)(?=(?:only|notes?|secrets?)\b)", r"\1 "),
    (r"\b(?:referee|storyteller)s\b", "referee"),
    (r"\bplayers (?:please )?(?:stop reading|stop here|keep out|look away|(?:do not|dont) read)\b", "gm only"),
    (r"\b(?:do not|dont) (?:share|read(?: out| aloud)?|show|reveal)\b|\bbehind the (?:\w+ )?screen\b", "hidden"),
    (r"\bhidden(?= (?:past|beyond) this point)", "gm only"),
    (r"\bnotes? to self\b", "hidden"),
    (r"^(?:(?:for )?my )?eyes only$", "secret"),
)
_PLAYERS = r"(?:the |my )?(?:players?|pcs)"
_THEM = rf"(?:{_PLAYERS}|them|they|anyone|(?:the )?(?:table|party|group|others))"
_KEPT_FROM = (
    r"\b(?:(?:dont|do not|never) (?:tell|show|reveal|share)(?: this| it)?(?: to| with)? {who}"
    r"|{who} (?:dont|do not|doesnt|does not|mustnt|must not|shouldnt|should not|cant|cannot|must never)"
    r" (?:yet )?(?:know|find out|read this)|not for {who}|unknown to {who}|{who} (?:is|are) unaware"
    r"|(?:hidden|secret|(?:hide|keep) (?:this|it)) from {who})\b"
)
# No story says these, wherever they stand. "The GM only laughs" is story.
_NOT_FOR_PLAYERS = (
    _KEPT_FROM.format(who=_PLAYERS)
    + r"|\bfor (?:the )?[gd]m (?:eyes )?only\b|(?<!\bthe )(?<!\bour )(?<!\ba )\b[gd]m (?:only|notes?|eyes|secrets?)\b"
)
# A story may say these too.
_NOT_FOR_THEM = (
    _KEPT_FROM.format(who=_THEM)
    + r"|\b(?:keep (?:this|that) (?:secret|hidden|quiet|private)|for (?:me|my eyes) only|just for me|to self)\b"
)


class Weight(IntEnum):
    """How little punctuation a run of words needs round it to be a label."""

    NONE = 0
    WEAK = 1  # "hidden", "the secret"
    STRONG = 2  # "secret"
    FIRM = 3  # "GM only", which is no part of any sentence


def may_hold_one(text: str) -> bool:
    """False for most text, which then needs no closer look."""
    folded = simplified(text)
    return any(stem in folded for stem in (*_STEMS, *_MORE_STEMS))


def plain_words(text: str) -> list[str]:
    """Returns the text's words in lower case, without apostrophes, and with one spelling for each label."""
    plain = " ".join(re.findall(WORD, simplified(text))).replace("'", "")
    for pattern, word in _SAME_AS:
        plain = re.sub(pattern, word, plain)
    return plain.split()


def weight(words: Sequence[str]) -> Weight:
    """Returns NONE unless all of the plain words are a label's."""
    given = {word for word in words if not word.isdecimal()}
    labels, is_gm = given & (SECRET | _ORDINARY), bool(given & GM or (given & _OTHER_GMS and given & NOTES))
    others = given - labels - GM - _OTHER_GMS - _COMPANIONS - (_OF_THE_GM if is_gm else frozenset())
    points_on = bool(others & _POINTERS) and others <= _POINTERS | _AROUND_A_POINTER
    if not (labels or is_gm) or (others and not points_on):
        return Weight.NONE
    if is_gm and (labels or given & _OF_THE_GM):
        return Weight.FIRM
    if not labels & SECRET:
        return Weight.NONE if points_on and "players" not in given and len(given) < 4 else Weight.WEAK
    if len(words) == 2 and words[0] in BEFORE_A_NOUN:
        return Weight.WEAK
    return Weight.FIRM if given & NOTES or points_on else Weight.STRONG


def is_a_matter(words: Sequence[str]) -> bool:
    """True for `Secret motive` and `Private message to Wren`."""
    is_whole = len(words) == 2 or (len(words) in (4, 5) and words[2] in ("to", "for", "of"))
    return is_whole and words[0] in SECRET | {"hidden"} and words[1] in _MATTERS


def without_notes(words: Sequence[str]) -> Sequence[str]:
    """Returns the words without any such as `notes` or `only`, or numbers, at their end."""
    size = len(words)
    while size and (words[size - 1] in NOTES or words[size - 1].isdecimal()):
        size -= 1
    return words[:size]


def not_for_players(words: Sequence[str]) -> re.Match[str] | None:
    return re.search(_NOT_FOR_PLAYERS, " ".join(words))


def not_for_them(words: Sequence[str]) -> re.Match[str] | None:
    return re.search(_NOT_FOR_THEM, " ".join(words))


def label_word_in(name: str) -> str:
    """Returns any of the label's words that a class, a kind of block or a picture's name holds, or ""."""
    return next((word for word in plain_words(spaced(name)) if word in SECRET | GM), "")


def spaced(name: str) -> str:
    """Returns a file's name, a tag or a property as words: `GMNotes_2` is `GM Notes 2`."""
    return re.sub(r"[-_.+]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])", " ", name)
