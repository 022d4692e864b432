"""Whether a line that is no move reads as story. Narration is public, so in doubt it is not offered."""

import re

from events.text import simplified
from journal.assist.draft import Draft, slip_for
from journal.assist.masking import masked
from journal.assist.slots import is_person
from journal.assist.starts import are_cards
from journal.assist.trial import Trial
from journal.syntax.lookups import characters, named
from journal.syntax.names import FILLER, Names
from projections.text.secrecy.signs import may_be_the_gms
from projections.text.words import SMALL_WORDS
from projections.topics.dice import rolls_of

_QUESTION = (
    r"[?？][!?)\s]*$|^(?:(?:ok|okay|so|and|but|wait|hey),? )*(?:"
    r"(?:what|where|when|how)(?:'?s| (?:is|are|was(?! left| once)|were|do|does|did|can|could|should|would|will|has|have"
    r"|many|much|long|far|about|to|now|next|happen\w*|if))\b|what \w+ (?:is|are|was|do|does|did)\b(?<!\ba \w)"
    r"|(?:who|who'?s|whose|whom|why|which)\b|(?:what|where|when|how|huh)$"
    r"|(?:is|isn'?t|are|aren'?t|was|were|does|doesn'?t|did|didn'?t|can|could|should|would|has|have|am|any(?:one|body)) "
    r"|(?:do|will|shall|may|don'?t) (?:i|we|you|they|he|she|it|the|that|this)\b)"
)
_TABLE_TALK = (
    r"^(?:w?h?oo+ps|wait|hang on|hold on|one sec\w*|actually|sorry|my bad|nvm|never ?mind|ok(?:ay)?|h+m+|u[hm]+|ugh+"
    r"|a+rgh+|lol|ha(?:ha)+|damn|shit|crap|fuck|wtf|oh|ah|nah|nope|yeah|yep|yes|wrong|thanks|let'?s|let me|alright"
    r"|(?:scratch|ignore|forget|cancel|disregard|redo|fix|change|make) (?:that|it|the last)|take that back|anyway"
    r"|no[,.!]|no (?:wait|no|not|sorry|just|that|thats|it|its|i|he|she|they|make)|not that|go back|good ?night"
    r"|that'?s (?:it|all|wrong|not)|that (?:was|should)|should (?:be|have))(?!\w)"
    r"|\b(?:i meant|meant to (?:say|type)|my (?:mistake|bad)|typo|mistyped|retcon|should(?:'ve| have) been"
    r"|(?:last|that|wrong|previous) (?:roll|move|line|entry|command)|undo (?:that|it)|(?:min|minute|snack) break)\b"
    r"|\b(?:hang on|one sec|lol|brb|nvm)\W*$"
)
_MECHANICS = (
    r"(?<!\S)(?:vs\.?|--[a-z-]{2,}|(?=0*[-+])[-+0]{4}|[0-9]*d[0-9f]+\S*|[-+−][0-9]+|[0-9]+/[0-9]+|/|=)(?![^\s:,.])|--?>|=>|→"
    r"|\b(?:fate points?|fp|xp|hp|n?pcs?|gm|aspects?|re-?rolls?|dc ?[0-9]+|recap)\b|^[/!.\\]\w|^\S+(?: \S+)? [0-9]+$"
)
# An order is for the program. None of these begins a story, unless it is a noun.
_ORDER = (
    r"(?:add|remove|delete|del|rm|show|list|ls|view|print|save|set|unset|create|make|change|update|reset|clear|mark"
    r"|kill|heal|wound|damage|drop|spend|pay|gain|lose|take|use|equip|award|advance|untick|fill|close|finish|start|stop"
    r"|draw|deal|shuffle|discard|find|check|switch|fail|failure|success|succeed)(?:,| (?!of |after |by )|$)"
)
_DOUBTFUL = r"\b(?:is|are|was|'s) (?:secretly|really (?:a|an|the))\b|^\(.*\)$|^\[.*\]$"
_AFTER_A_NOUN = ("of", "after", "by", "is", "are", "was", "were", "has")


def advice(trial: Trial, draft: Draft) -> str | None:
    """Returns what to try for a question, or for talk about the log."""
    if _has(_TABLE_TALK, draft):
        return "`undo` takes back a move, `amend M` changes one, and `ooc` logs table talk."
    if draft.line.is_speech and _is_question(trial, draft):
        return "Nobody at the table has that name. `@NAME: WORDS` brings in an NPC, and a secret one needs `reveal`."
    return "For an answer, try `table`, `who NAME` or `search TEXT`." if _is_question(trial, draft) else None


def _is_question(trial: Trial, draft: Draft) -> bool:
    # With a PC called Will, "will opens the door" asks nothing.
    begins_with_name = bool(characters(trial.table).called(draft.head[:1])) and draft.head[0].lower() not in FILLER
    return _has(_QUESTION, draft) and not (begins_with_name and "?" not in draft.typed)


def reads_as_story(trial: Trial, draft: Draft) -> bool:
    if not draft.head or masked(draft.line, trial.request.path):
        return False
    if _is_question(trial, draft) or any(_has(each, draft) for each in (_TABLE_TALK, _MECHANICS, _DOUBTFUL)):
        return False
    if may_be_the_gms(draft.typed) or _names_a_secret(trial, draft):
        return False
    first, *more = draft.head
    if is_person(trial.table, first.removesuffix("'s")):
        return False
    is_polished = first.istitle() and draft.typed[-1] in '.!…"”'
    if draft.command or first == "I":
        return _only_begins_like_a_command(trial, draft, is_polished=is_polished)
    if re.match(_ORDER, draft.typed.lower()) and not is_polished and not trial.is_someone(first):
        return False
    if are_cards([first]) and not first.istitle() and first.lower() not in SMALL_WORDS:
        return False
    if first.islower() and slip_for(first, trial.catalog) and not trial.is_someone(first):
        return bool(more) and more[0] in SMALL_WORDS - {"the", "a", "an"}
    return bool(more) or draft.colon or not (first.isascii() and first.isalnum())


def _names_a_secret(trial: Trial, draft: Draft) -> bool:
    names = (each.name for each in trial.unveiled.entries() if not trial.table.has(each.id)) if trial.unveiled else ()
    return any(
        re.search(rf"\b{re.escape(simplified(name).removeprefix('the '))}\b", simplified(draft.typed)) for name in names
    )


def _only_begins_like_a_command(trial: Trial, draft: Draft, *, is_polished: bool) -> bool:
    """True for "end of the rope is frayed", and false for "give the bell to bob"."""
    table, command, (first, *more) = trial.table, draft.command, draft.head
    known = named(table.entries(), "")
    if first in "iI":
        # `i` is also short for invoke, which names a character or an aspect next.
        nearly_parses = any(each.found(more[:1]) for each in (characters(table), Names(table.aspects_in_play(), "")))
        is_invoke = nearly_parses and bool(rolls_of(table).untold) and more[0] not in SMALL_WORDS
        return len(more) > (first == "i") and not is_invoke
    assert command
    if len(more) < 2 or command.style == "prose" or command.holds_move or len(first) == 1:
        return False
    is_verb = not command.needs_arguments and more[0].endswith("s") and not known.found(more[:1])
    if is_verb or more[0] in _AFTER_A_NOUN:
        return True
    words = (word.strip('.,!"”') for word in more if word not in SMALL_WORDS)
    has_arguments = command.name == "give" or any(word.isdecimal() or known.called([word]) for word in words)
    return is_polished and not has_arguments


def _has(pattern: str, draft: Draft) -> bool:
    # What a character says in quotes is story, whatever it is.
    text = re.sub(r'["“][^"“”]*["”]', '""', draft.typed.replace("’", "'"))
    return bool(re.search(pattern, text, re.IGNORECASE))
