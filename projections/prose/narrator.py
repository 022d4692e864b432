"""Writes the table's words into a draft, and names who acts only where a reader needs it."""

import re
from collections.abc import Hashable

from events.types.base import CharacterId
from events.types.formatting import Formatting
from projections.prose.draft import NARRATION, Draft
from projections.prose.glosses import Gloss
from projections.prose.names import is_one
from projections.prose.voice import Voice, tidy
from projections.table.notebook import Entry
from projections.text import grammar
from projections.text.addresses import masked
from projections.text.capitals import unstopped
from projections.text.phrases import Phrase, Span, label, strong

_PLAIN_CLAUSE = re.compile(r"[\w '’-]*\w\.?")
_STATE = re.compile(
    r"[a-z]{3,}(?:ed|ing)(?: (?:in|by|on|at|with|from) [\w '’-]+)?\.?"
)  # as in "limping", or "killed by the eel"


class Narrator:
    """With `abridged`, no paragraph leans on the one before it, or on an aside, since those may be cut."""

    def __init__(self, draft: Draft, voice: Voice, *, abridged: bool) -> None:
        self.draft = draft
        self.names = voice.names
        self.abridged = abridged
        self._voice = voice
        self._actor: CharacterId | None = None
        self._latest = ""  # narration that may have changed who acts. Reading it can wait until that matters
        self._is_acting = False  # the latest passage was the actor's own

    def scene(self, title: Phrase, move: int, *, is_continued: bool = False) -> None:
        self.draft.scene(title, move, is_continued=is_continued)
        self._turn_to(None)

    def narration(self, words: str, move: int, run: Hashable = NARRATION, formatting: Formatting | None = None) -> None:
        if self._write([], words, move, run, formatting):
            self._latest, self._is_acting = words, False

    def post(self, pc: Entry, words: str, move: int, formatting: Formatting | None) -> None:
        """Tells narration by a PC's player, whose `I` is that PC."""
        if grammar.is_first_person(words):
            self._in_first_person(pc, words, move, NARRATION, formatting)
        else:
            self.narration(words, move, formatting=formatting)

    def speech(self, speaker: Entry, words: str, move: int, formatting: Formatting | None) -> None:
        name, line = (
            self.names.called(speaker, "strong"),
            self._voice.speech(words, formatting.stressed if formatting else ()),
        )
        self.draft.write([name, strong(":"), " ", *line], move, words, None, formatting.bullet if formatting else None)
        self._turn_to(speaker.id)

    def deed(self, actor: Entry, words: str, move: int, run: Hashable = NARRATION) -> None:
        """Tells words that are about the actor, unless they have a subject of their own."""
        if not (words := tidy(words)):
            return
        if self.names.opens(actor, words):
            phrase = self._voice.sentence(words)
        elif grammar.is_own_doing(words) or (grammar.is_first_person(words) and not self._after_verb(actor, words)):
            self._in_first_person(actor, words, move, run, None)
            return
        elif self._opener(words) or not (phrase := self._with_subject(actor, words, run)):
            self.narration(words, move, run)
            return
        self.draft.write(phrase, move, words, run)
        self._turn_to(actor.id, is_acting=True)

    def maybe_deed(self, actor: Entry, words: str, move: int, run: Hashable = NARRATION) -> None:
        """Tells words that may be about anyone or anything. Only a verb with an object is taken for the actor's."""
        words = tidy(words)
        is_theirs = self.names.opens(actor, words) or (grammar.has_object(words) and self._after_verb(actor, words))
        if is_theirs or (actor.kind == "pc" and grammar.is_first_person(words[:4])):
            self.deed(actor, words, move, run)
        else:
            self.narration(words, move, run)

    def befalls(self, who: Entry, words: str, move: int, run: Hashable = NARRATION) -> None:
        """Tells words about a blow or an end. A verb with an object may as well be the deed of whoever dealt it."""
        words = tidy(words)
        if grammar.is_undergone(words) and self._after_verb(who, words):
            self.deed(who, words, move, run)
        else:
            self.narration(words, move, run)

    def reason(self, actor: Entry, words: str, move: int, run: Hashable) -> None:
        """Tells why an aspect matters. Such words are as often about the scene as about the actor."""
        if grammar.has_another_party(words):
            self.narration(words, move, run)
        elif grammar.OWN.intersection(words.lower().split()[:1]) or (words and self._after_verb(actor, words)):
            self.deed(actor, words, move, run)
        else:
            self.maybe_deed(actor, words, move, run)

    def unnamed_deed(self, role: str, words: str, move: int, run: Hashable) -> None:
        """Tells words about someone who has a role and no name."""
        if phrase := self._voice.after_verb(Span("name", role), words, is_one=True):
            self.draft.write(phrase, move, words, run)
        else:
            self.narration(words, move, run)

    def fact(self, entry: Entry, words: str, move: int) -> None:
        """Puts a fact in the aside, after its entry's name. To be read aloud, it is a sentence."""
        if not (words := tidy(words)):
            return
        name, is_named = (
            self.names.called(entry, "strong"),
            self.names.opens(entry, words) and not entry.can_be_resolved,
        )
        if self.abridged:
            own = self._voice.sentence(words) if is_named else entry.is_character and self._after_verb(entry, words)
            self.draft.write(own or self._voice.after([name, ": "], words), move, words)
        elif is_named:
            self.draft.gloss(Gloss(unstopped(self._voice.sentence(words))), move)
        else:
            self.draft.gloss(Gloss(unstopped(self._voice.after([], words)), about=name), move)

    def coming_or_going(self, who: Entry, what: str, verb: str, words: str, move: int) -> None:
        """Tells that one person is `dead`, `gone` or `back`: in the table's words, and with `verb` if those do not."""
        words, name = tidy(words), self.names.called(who)
        ours: Phrase = [name, f" {verb}."]
        is_theirs = self.names.opens(who, words) or grammar.PRONOUN.match(words)
        joined = self._after_verb(who, words)
        if _STATE.fullmatch(words):
            self.draft.write(self._voice.after([name, f" {verb}, "], words), move, words)
            self._turn_to(who.id)
        elif joined and _PLAIN_CLAUSE.fullmatch(words) and not grammar.tells(words, what):
            self.draft.write([*unstopped(joined), f", and {verb}."], move, words)
            self._turn_to(who.id)
        elif joined or is_theirs:
            self.deed(who, words, move)
            self.draft.write([] if grammar.tells(words, what) else ours, move, who.name)
        elif grammar.is_circumstance(words):
            self.draft.write(self._voice.after([name, f" {verb} "], words), move, words)
            self._turn_to(who.id)
        else:
            is_told = self.names.has(who, words) and grammar.tells(words, what)
            self.draft.write([] if is_told else ours, move, who.name)
            self._turn_to(who.id)
            self.narration(words, move)

    def _with_subject(self, actor: Entry, words: str, run: Hashable) -> Phrase:
        """Returns the words as the actor's deed, or nothing if they read better as they are."""
        runs_on = self.draft.runs_on(run, words)
        is_known = self._current() == actor.id and (runs_on or not self.abridged)
        name = self.names.called(actor)
        if joined := self._after_verb(actor, words):
            return self._voice.sentence(words) if is_known and runs_on and self._is_acting else joined
        if is_known or self.names.has(actor, words):
            return self._voice.sentence(words)
        if replaced := grammar.without_pronoun(words, is_one=is_one(actor)):
            return self._voice.after([name, replaced[0]], replaced[1])
        text = self._voice.without_names(words)
        if joint := grammar.loose_joint(text, is_one=is_one(actor)):
            return self._voice.after([name, joint], words)
        return [*self._label(actor), *self._voice.sentence(words)] if grammar.is_fragment(text) else []

    def _label(self, actor: Entry) -> Phrase:
        return [self.names.called(actor, "label"), label(":"), " "]

    def _in_first_person(self, pc: Entry, words: str, move: int, run: Hashable, formatting: Formatting | None) -> None:
        """With several PCs, an `I` needs a name before it, unless it follows that PC's own passage."""
        is_known = self.names.is_only_pc(pc) or (self._is_acting and self._current() == pc.id and not self.abridged)
        if not is_known and self.draft.last.passages:
            self.draft.paragraph(None)
        self._write([] if is_known else self._label(pc), words, move, run, formatting)
        self._turn_to(pc.id, is_acting=True)

    def _write(self, lead: Phrase, words: str, move: int, run: Hashable, formatting: Formatting | None) -> bool:
        """False if there were no words."""
        if phrase := self._voice.sentence(words, formatting.stressed if formatting else ()):
            if formatting and formatting.opens_paragraph:
                self.draft.paragraph(None)
            self.draft.write([*lead, *phrase], move, words, run, formatting.bullet if formatting else None)
        return bool(phrase)

    def _after_verb(self, actor: Entry, words: str) -> Phrase:
        return self._voice.after_verb(self.names.called(actor), words, is_one=is_one(actor))

    def _opener(self, words: str) -> CharacterId | None:
        """Returns the character whose name the words begin with."""
        start = 4 if words[:4].lower() == "the " else 0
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
