"""What a move is read from, and the look-ups that all moves share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn, TypeVar

from events.base import Ask, AspectId, CharacterId, Worded
from events.errors import Invalid
from journal.language import values
from journal.language.names import Names
from journal.language.splitter import Word, shown
from journal.rules.chance import Chance
from projections.table.state import Table

Earlier = TypeVar("Earlier", bound=Ask)


@dataclass
class Typed:
    table: Table
    number: int
    chance: Chance
    form: str
    arguments: list[Word]
    words: str | None = None
    # The move being retyped. Its words, title, date and dice are kept unless typed again.
    earlier: Ask | None = None

    def was(self, kind: type[Earlier]) -> Earlier | None:
        return self.earlier if isinstance(self.earlier, kind) else None

    def story(self, *, required: bool = False) -> str:
        kept = self.earlier.words if isinstance(self.earlier, Worded) else ""
        words = kept if self.words is None else values.story_words(self.words)
        if required and not words:
            self.missing("The words are")
        return words

    def title(self) -> str | None:
        kept: str | None = getattr(self.earlier, self.earlier.text_field or "") if self.earlier else None
        return values.title(self.arguments) or kept

    def who(self, words: Sequence[Word], *, leave: int = 0) -> tuple[CharacterId, list[Word]]:
        """The character that the words begin with, and the words after."""
        if not words:
            self.missing("A character is")
        return characters(self.table).take(words, leave=leave)

    def only_who(self) -> CharacterId:
        try:
            who, rest = self.who(self.arguments)
        except Invalid as refusal:
            if len(" ".join(self.arguments).split()) < 2:
                raise
            raise Invalid(refusal.problem, f"Type `{self.form}`, with the colon outside any quotes.") from None
        self.nothing_more(rest)
        return who

    def missing(self, subject: str) -> NoReturn:
        raise Invalid(f"{subject} missing.", f"Type `{self.form}`.")

    def nothing_more(self, words: Sequence[Word]) -> None:
        if words:
            raise Invalid(
                f"{shown(' '.join(words))} is not part of `{self.form}`.",
                "Story words go after a colon and a space; narration starts with `>`.",
            )


def characters(table: Table) -> Names[CharacterId]:
    names = {who: each.name for who, each in table.characters.items()}
    return Names(names, "character", "Add one with `pc NAME / ASPECT`.")


def aspects_of(table: Table, who: CharacterId | None) -> Names[AspectId]:
    owner = "the scene" if who is None else table.name(who)
    return Names(table.aspects_of(who), f"aspect of {owner}", "There are none yet; add one with `aspect`.")
