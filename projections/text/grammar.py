"""The little English that the teller is sure of. In doubt, each answer is the one that adds nothing."""

import re
from collections.abc import Sequence
from functools import lru_cache

from projections.text.dictionary import frequency, is_everyday
from projections.text.words import BEFORE_NOUNS, words_in

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
DETERMINERS = BEFORE_NOUNS | words_in("some every each another no")
PRONOUNS = words_in("i he she they we him her them his their my our me us")
OWN = words_in("i he she him her his my me")
PRONOUN = re.compile(r"(?i)(he|she|they|his|her|their)(\'s|’s)? +(?=\w)")
TITLES = words_in(
    "doc professor prof sergeant sgt lieutenant major colonel general admiral commander commodore corporal private "
    "king queen prince princess duke duchess count countess baron baroness jarl chief master mistress madam madame "
    "mister dame elder saint agent detective inspector officer sheriff marshal judge magistrate mayor warden reverend "
    "bishop abbot abbess friar auntie mama papa nana granny gaffer grandma grandpa sir ser lady lord mr mrs ms "
    "miss dr st captain "
    "doctor brother sister mother father aunt uncle old young little big constable deputy ensign "
    "capt cpt lt cpl cmdr pvt fr rev mx ds di dc dci"
)
# What follows a verb, and hardly ever a plural noun.
_OBJECTS = words_in("the his her their its it him them himself herself themselves everyone everything")
_PARTICLES = words_in("a an that for to at into onto through over across up down out off away back with about who what")
_AFTER_A_NOUN = words_in("of are were have is was aren't weren't")
_ALWAYS_VERBS = words_in(
    "is was has had does knows owes needs wants seems lies can cannot can't cant won't wont isn't isnt doesn't doesnt "
    "hasn't hasnt must"
)
# "Is he lying" and "does the rope hold" are questions, with or without their mark.
_QUESTION = re.compile(
    r"(?:is|was|has|does|can)(?:n?'?t)? (?:he|she|i|we|they|there|anyone|anybody)$"
    r"|(?:is|was|does|can)(?:n?'?t)? (?:him|it|this|that|anything)$|(?:does|can)(?:n?'?t)? (?:the|his|her|their)$"
)
_ASKED = re.compile(
    r"(?i)(?:(?:why|where|whose|who|what|how) (?:is|are|was|were|do|does|did|can)(?: it| that| this| the| your| my)"
    r"|(?:(?:why|where|whose|who|what|how) )?(?:is|are|was|were|do|does|did|can|will) (?:i|you|he|she|we|they|there))"
    r"\b[^.!?…:;,\n]*"
)
_ADVERBS = words_in("just then still also never always almost now")
_PREPOSITIONS = words_in("in on at from with under by of past along around before after while when")
_NOT_PARTICIPLES = words_in("morning evening lightning ceiling during according considering regarding including")
_SECOND_CLAUSE = re.compile(r"^[^,.;:]*\b(?:is|was)\b|^[^.;:]*, (?:he|she|they|i|we|it)\b")
_HAS_SUBJECT = re.compile(r"\b(?:is|was|are|were|he|she|they|i|we)\b|, (?:it|him|the \w+) \w+s\b")
_FIRST_PERSON = re.compile(r"(?i)(?<![\w'’.-])(?:i(?:['’](?:m|d|ll|ve))?|my)(?= )")
_ANOTHER_PARTY = re.compile(
    r"(?i)(?!(?:he|she|they)\b)[^.;]*\b(?:but|so) (?:he|she|they) |he\b[^.;]*\bher\b|she\b[^.;]*\b(?:him|his)\b"
)
_FOR_ONE = {"are": "is", "were": "was", "have": "has", "don't": "doesn't", "aren't": "isn't"}
_MODALS = words_in("can can't cannot will won't must could would should might had did didn't")
_UNDERGOING = words_in("takes gets loses catches is feels drops clutches hits breathes gives")
_KINDS = words_in(
    "goblin orc troll ogre ghoul ghost wraith wight witch hag demon dragon giant golem spirit zombie beast hound rat "
    "spider serpent worm drone robot bandit pirate knight monk nun priest mage wizard merchant chief mob folk"
)
_MANY = re.compile(r"^\d|(?:[^su'’]s|men|folk|people|children|mice|geese)(?:$| of )| and | & ")
_TELLINGS = {
    "dead": r"die[sd]?|dead|dying|death|kill(?:s|ed)|slain|slays|murder(?:s|ed)|drown(?:s|ed)|perish(?:es|ed)"
    r"|executed|bleeds out|breathes \w+ last",
    "gone": r"leaves?|left|departs?|flees|retires?|gone|vanishes|disappears|exits?|quits|goes home"
    r"|(?:go(?:es)?|slips|walks|rides|runs|sails|flies|storms|sets|heads|wanders) (?:off|away|out)",
    "back": r"returns?|returned|rejoins?|reappears?|(?:is|are|comes?|walks|rides|limps) back",
}


def is_english(words: Sequence[str]) -> bool:
    """True if at least two in three of the lower-case words are English. Leave the names out."""
    return 3 * sum(frequency(word.replace("’", "'").removesuffix("'s")) > 0 for word in words) >= 2 * len(words)


def joint(text: str) -> str | None:
    """Returns what joins a fragment to its subject, " " or " is ", or None unless it surely begins with a verb.

    The text is in lower case, with `him` for each name.
    """
    first, after, later = (*WORD.findall(" ".join(text.split(maxsplit=3)[:3])), "", "", "")[:3]
    if (first in _ADVERBS or (first.endswith("ly") and frequency(first[:-2]))) and after:
        first, after = after, later
    form = _verb(first.replace("’", "'"), after)
    if form is None or text.endswith("?") or not is_english(WORD.findall(text)):
        return None
    return None if form == " is " and _SECOND_CLAUSE.search(text) else form


@lru_cache(maxsize=4_096)
def _verb(word: str, after: str) -> str | None:
    if after in _AFTER_A_NOUN or _QUESTION.match(f"{word} {after}"):
        return None
    if word in _ALWAYS_VERBS:
        return " "
    if word.endswith("ing") and word not in _NOT_PARTICIPLES:
        stems = word[:-3], word[:-3] + "e", word[:-4], word[:-4] + "ie"
        is_verb = any(word in _ings(stem) and frequency(stem + "s") + frequency(stem + "es") for stem in stems)
        goes_on = after in _OBJECTS or after in _PARTICLES or after in _PREPOSITIONS or not after
        is_long = len(word) > 5 or word in ("going", "doing", "using", "tying")  # and not bring, swing or thing
        return " is " if is_verb and is_long and frequency(word) and goes_on else None
    if word.endswith("ed"):
        return " " if after in _OBJECTS and len(word) > 4 and frequency(word) else None
    if not word.endswith("s") or word.endswith(("ss", "'s")) or not frequency(word):
        return None
    # A plural noun has a far rarer -ing form than a verb has: eyeing and eyes, but climbing and climbs.
    bases = word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"
    share = max((frequency(each) for stem in bases if len(stem) > 2 or stem == "go" for each in _ings(stem)), default=0)
    least = 0.005 if after in _OBJECTS or after in ("a", "an") else 0.1 if after in _PARTICLES else 1
    return " " if share >= least * frequency(word) else None


def _ings(stem: str) -> tuple[str, ...]:
    return stem + "ing", stem.removesuffix("e") + "ing", stem + stem[-1:] + "ing", stem.removesuffix("ie") + "ying"


def loose_joint(text: str, *, is_one: bool) -> str | None:
    """Returns what joins a fragment with no finite verb to its subject, or None if it is best left without one.

    The text is as `joint` takes it.
    """
    first, after = (*WORD.findall(text[:80]), "", "")[:2]
    if not is_english(words := WORD.findall(text)):
        # One odd word is more likely jargon.
        return " — " if len(words) > 1 or not text.isascii() else None
    if text.endswith("?") or _HAS_SUBJECT.search(text) or not text[:1].isalpha():
        return None
    tries = " tries " if is_one else " try "
    if first == "to" and _is_plain_verb(after, ""):
        return tries
    goes_on = after in _OBJECTS or after in _PARTICLES or after in _PREPOSITIONS
    return f"{tries}to " if goes_on and first not in _PARTICLES and _is_plain_verb(first, after) else None


def is_fragment(text: str) -> bool:
    """True if the text, as `joint` takes it, says only where or how: "up the rope", or "chanting in the dark"."""
    first, after = (*WORD.findall(text[:80]), "", "")[:2]
    if text.endswith("?") or _HAS_SUBJECT.search(text) or not text[:1].isalpha():
        return False
    is_place = first in _PREPOSITIONS or (first in _PARTICLES and first not in BEFORE_NOUNS | {"that", "who", "what"})
    return is_place or bool(first.endswith("ing") and _verb(first, after))


def without_pronoun(words: str, *, is_one: bool) -> tuple[str, str] | None:
    """Returns what follows a name that takes a leading pronoun's place, and the rest of the words."""
    if not (found := PRONOUN.match(words)):
        return None
    pronoun, rest = found[1].lower(), words[found.end() :]
    if found[2] or pronoun in ("his", "her", "their"):
        return ("'s ", rest) if is_one else None
    if pronoun != "they" or not is_one:
        return " ", rest
    # One person's `they` has a plural verb. A second verb would be left without its ending.
    verb, _, more = rest.partition(" ")
    if not more or re.search(r"\b(?:and|then|but|or|all|both)\b|,", rest):
        return None
    if verb in _FOR_ONE or _is_plain_verb(verb, more.partition(" ")[0]):
        return f" {_FOR_ONE.get(verb) or _with_s(verb)} ", more
    return (" ", rest) if verb.endswith("ed") or verb in _MODALS else None


def _is_plain_verb(word: str, after: str) -> bool:
    is_other = word in BEFORE_NOUNS or word in _ALWAYS_VERBS or word in _MODALS
    return word.isalpha() and not is_other and _verb(_with_s(word), after or "it") == " "


def _with_s(verb: str) -> str:
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else f"{verb}s"


def is_first_person(words: str) -> bool:
    """True if the first sentence has an `I` or a `my`, outside quotation marks."""
    opening = re.split(r"[.!?\n]", re.sub(r'["“][^"“”]*["”]?', "", words[:300]), maxsplit=1)[0]
    return bool(_FIRST_PERSON.search(opening)) and is_english(WORD.findall(opening.lower())[:4])


def is_own_doing(words: str) -> bool:
    """True if an -ing word begins them and they speak of `me`, so that they are in the first person."""
    return bool(re.match(r"(?i)\w{3,}ing\b[^.!?\"“]*\b(?:me|my|myself)\b", words))


def has_another_party(words: str) -> bool:
    """True if the opening may be about someone else, as in "sirens outside but she stays" or "he knows her face"."""
    return bool(_ANOTHER_PARTY.match(words))


def ends_in_a_question(text: str, *, is_start: bool) -> bool:
    """True if the last sentence is surely a question. Without `is_start`, the first follows its subject."""
    _, stop, last = text.rpartition(". ")
    return bool((is_start or stop) and _ASKED.fullmatch(last))


def is_undergone(words: str) -> bool:
    """True if the words, should they begin with a verb, tell what happens to its subject and not to another."""
    return not has_object(words) or words.partition(" ")[0].lower() in _UNDERGOING


def is_circumstance(text: str) -> bool:
    """True if the words say only where, when or how, as "in the yard" does."""
    words = WORD.findall(text[:200].lower())
    return bool(words) and words[0] in _PREPOSITIONS and text[:1].islower() and not _SECOND_CLAUSE.search(text)


def has_object(text: str) -> bool:
    """True if the second word begins an object, so that the first is something that a person does."""
    second = (*text.split(maxsplit=2), "", "")[1].lower().rstrip(".,;!?")
    return second in _OBJECTS or second in ("a", "an")


@lru_cache(maxsize=4_096)
def may_be_many(name: str) -> bool:
    """True for a name that a singular verb might not fit, such as Eel Priests."""
    return bool(_MANY.search(name.lower()))


def describes(words: Sequence[str]) -> bool:
    """True if a name's words say what someone is, as in Eel Seller, and not who, as in Magistrate Crane."""
    if len(words) < 2 or (len(words) == 2 and words[0] in TITLES):
        return False
    last = words[-1]
    is_noun = last in _KINDS or is_everyday(last) or last.endswith(("er", "or", "man", "s", "ist", "ion"))
    return is_noun and all(map(frequency, words))


def tells(text: str, what: str) -> bool:
    """True if the text has a word for being `dead`, `gone` or `back`, and does not deny it."""
    text = text.lower()
    return bool(re.search(rf"\b(?:{_TELLINGS[what]})\b", text)) and not re.search(r"n['’]t\b|\b(?:not|never)\b", text)
