"""Writes the table's words into a draft, and names who acts only where a reader needs it."""

import re
from collections.abc import Hashable

from events.types.base import CharacterId, EntryId
from events.types.formatting import Formatting
from projections.prose.draft import NARRATION, Draft
from projections.prose.names import is_one
from projections.prose.voice import Voice, tidy
from projections.table.notebook import Entry
from projections.text import grammar
from projections.text.addresses import masked
from projections.text.capitals import unstopped
from projections.text.phrases import Phrase, Span, strong

_PLAIN_CLAUSE = re.compile(r"[\w '’-]*\w\.?")


class Narrator:
    """With `abridged`, no paragraph leans on the one before it, since that may be cut."""

    def __init__(self, draft: Draft, voice: Voice, *, abridged: bool) -> None:
        self.draft = draft
        self.names = voice.names
        self._voice = voice
        self._abridged = abridged
        self._actor: CharacterId | None = None
        self._latest = ""  # narration that may have changed who acts. Reading it can wait until that matters
        self._is_acting = False  # the latest passage was the actor's own
        self._topic: tuple[EntryId, Phrase] = 0, []  # the latest fact, and what it was about

    def scene(self, title: Phrase, move: int) -> None:
        self.draft.scene(title, move)
        self._turn_to(None)

    def narration(self, words: str, move: int, run: Hashable = NARRATION, formatting: Formatting | None = None) -> None:
        if phrase := self._voice.sentence(words, formatting.stressed if formatting else ()):
            if formatting and formatting.opens_paragraph:
                self.draft.paragraph(None)
            self.draft.write(phrase, move, words, run, formatting.bullet if formatting else None)
            self._latest, self._is_acting = words, False

    def speech(self, speaker: Entry, words: str, move: int, formatting: Formatting | None) -> None:
        name, line = (
            self.names.called(speaker, "strong"),
            self._voice.speech(words, formatting.stressed if formatting else ()),
        )
        self.draft.write([name, strong(":"), " ", *line], move, words, None, formatting.bullet if formatting else None)
        self._turn_to(speaker.id)

    def deed(self, actor: Entry, words: str, move: int, run: Hashable = NARRATION, *, is_sure: bool = True) -> None:
        """Tells words about the actor. Unless that `is_sure`, only a verb with an object gets their name."""
        if not (words := tidy(words)):
            return
        runs_on = self.draft.runs_on(run, words)
        is_same = self._current() == actor.id and (runs_on or not self._abridged)
        # Players write "I", which would be taken for the narrator unless it follows their own passage.
        is_same &= (runs_on and self._is_acting) or not words.lower().startswith(("i ", "i'", "i’"))
        name = self.names.called(actor)
        phrase: Phrase = []
        if not self.names.opens(actor, words):
            if self._opener(words) or not (is_sure or grammar.has_object(words)):
                self.narration(words, move, run)
                return
            if joined := self._voice.after_verb(name, words, participles=is_one(actor)):
                phrase = [] if is_same and runs_on and self._is_acting else joined
            elif not is_same and not self.names.has(actor, words):
                if not is_sure or _stands_alone(words):
                    self.narration(words, move, run)
                    return
                phrase = self._voice.after([name, " — "], words)
        self.draft.write(phrase or self._voice.sentence(words), move, words, run)
        self._turn_to(actor.id, is_acting=True)

    def reason(self, actor: Entry, words: str, move: int, run: Hashable) -> None:
        """Tells why an aspect matters. Such words are as often about the scene as about the actor."""
        if words:
            is_own = self._current() == actor.id or not grammar.OWN.isdisjoint(words.lower().split())
            is_sure = is_own or bool(self._voice.after_verb(self.names.called(actor), words, participles=True))
            self.deed(actor, words, move, run, is_sure=is_sure)

    def unnamed_deed(self, role: str, words: str, move: int, run: Hashable) -> None:
        """Tells words about someone who has a role and no name."""
        if phrase := self._voice.after_verb(Span("name", role), words, participles=True):
            self.draft.write(phrase, move, words, run)
        else:
            self.narration(words, move, run)

    def fact(self, entry: Entry, words: str, move: int) -> None:
        """Tells words after the name of what they are about."""
        if not (words := tidy(words)):
            return
        name = self.names.called(entry, "strong")
        last = self.draft.last.passages[-1].phrase if self.draft.last.passages else None
        goes_on = not (self._abridged or entry.is_character) and self._topic == (entry.id, last)
        is_named = self.names.opens(entry, words) and not entry.can_be_resolved
        if is_named or (goes_on and self.draft.runs_on(NARRATION, words)):
            phrase = self._voice.sentence(words)
        else:
            phrase = self._voice.after_verb(name, words, participles=False) if entry.is_character else []
        if not phrase and name.text.endswith(("?", "!")):
            phrase = [name, " ", *self._voice.sentence(words)]
        self._topic = entry.id, phrase or self._voice.after([name, ": "], words)
        self.draft.write(self._topic[1], move, words)
        self._turn_to(entry.id if entry.is_character else self._current())

    def about(self, entry: Entry, words: str, move: int, change: Phrase = ()) -> None:
        """Tells words that go with a change to the entry. A fragment needs its name, and a sentence does not."""
        is_sentence = _stands_alone(words := tidy(words)) and not words.startswith(("It ", "It'", "Its "))
        if is_sentence or self._opener(words) or self.names.has(entry, words):
            self.narration(words, move)
        elif change:
            self.draft.write(self._voice.after([self.names.called(entry, "strong"), *change, ": "], words), move, words)
        else:
            self.fact(entry, words, move)

    def coming_or_going(self, who: Entry, what: str, ours: Phrase, words: str, move: int) -> None:
        """Tells that someone is `dead`, `gone` or `back`: in the table's words, and in ours if those do not say it."""
        words = tidy(words)
        is_named = self.names.has(who, words)
        joined = self._voice.after_verb(self.names.called(who), words, participles=False)
        if joined and is_one(who) and _PLAIN_CLAUSE.fullmatch(words) and not grammar.tells(words, what):
            self.draft.write([*unstopped(joined), ", and", *ours[1:]], move, words)
            self._turn_to(who.id)
        elif joined or self.names.opens(who, words):
            self.deed(who, words, move)
            self.draft.write([] if grammar.tells(words, what) else ours, move, who.name)
        elif words and is_one(who) and not (is_named or self._opener(words) or _stands_alone(words)):
            joint = " " if grammar.is_circumstance(words) else ": "
            self.draft.write(self._voice.after([*ours[:-1], joint], words), move, words)
            self._turn_to(who.id)
        else:
            self.draft.write([] if is_named and grammar.tells(words, what) else ours, move, who.name)
            self.narration(words, move)

    def _opener(self, words: str) -> CharacterId | None:
        """Returns the character whose name the words begin with."""
        start = 4 * words[:4].lower().startswith("the ")
        first = next(iter(self.names.found(masked(words))), None)
        return first.entry if first and first.start <= start and self.names.is_character(first.entry) else None

    def _current(self) -> CharacterId | None:
        """Returns whom a `he` or `she` would mean: who acted or spoke last, or whom narration has named since."""
        if self._latest:
            named = (each.entry for each in self.names.found(self._latest) if self.names.is_character(each.entry))
            self._actor, self._latest = [self._actor, *named][-1], ""
        return self._actor

    def _turn_to(self, actor: CharacterId | None, *, is_acting: bool = False) -> None:
        self._actor, self._latest, self._is_acting = actor, "", is_acting


def _stands_alone(words: str) -> bool:
    """True for what was typed as a whole sentence, with no pronoun that needs a name before it."""
    is_sentence = words[:1].isupper() and words.rstrip("\"”')")[-1:] in ".!?…" and words.count(" ") > 2
    return is_sentence and grammar.PRONOUNS.isdisjoint(grammar.WORD.findall(words[:40].partition(". ")[0].lower())[:3])
