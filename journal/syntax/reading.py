"""What a move is read from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from events.errors import Invalid
from events.types.base import Ask, CharacterId
from journal.syntax import values
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import aspects_in_play, characters
from projections.game.notebook import Entry
from projections.game.seats import OWNER, Seat
from projections.game.secrets import Unveiled
from projections.game.state import Table
from projections.timeline.timeline import Timeline

Earlier = TypeVar("Earlier", bound=Ask)


class Leftover(Invalid):
    """Words after the end of a move, which may be its story's."""

    def __init__(self, words: Sequence[Word], form: str) -> None:
        super().__init__(
            f"{shown(' '.join(words))} is not part of `{form}`.",
            "Story words go after a colon and a space; narration starts with `>`.",
        )
        self.count = len(words)


@dataclass
class Typed:
    table: Table
    form: str
    arguments: list[Word]
    words: str | None = None
    seat: Seat = OWNER
    # The move being retyped. Its words, title, date and dice are kept unless typed again.
    earlier: Ask | None = None
    # For a line with --secret, whose `table` then holds the secrets too.
    secret: Unveiled | None = None
    timeline: Timeline | None = None
    is_latest: bool = True  # false where a correction puts it among earlier moves
    notices: list[str] = field(default_factory=list)

    def was(self, kind: type[Earlier]) -> Earlier | None:
        return self.earlier if isinstance(self.earlier, kind) else None

    def story(self, *, required: bool = False) -> str:
        kept = self.earlier.story if self.earlier else ""
        words = kept if self.words is None else values.story_words(self.words)
        if required and not words:
            self.missing("The words are")
        return words

    def title(self, kind: type[Ask]) -> str | None:
        earlier = self.was(kind)
        kept: str | None = getattr(earlier, kind.text_field or "") if earlier else None
        return values.title(self.arguments) or kept

    def changeable(self) -> list[Entry]:
        """What this line may rename, retire or resolve: with --secret, only what is still secret."""
        return [each for each in self.table.entries() if self.secret is None or each.id in self.secret.entries]

    def who(self, words: Sequence[Word], *, leave: int = 0) -> tuple[CharacterId, list[Word]]:
        """The character that the words begin with, and the words after."""
        if not words:
            self.missing("A character is")
        cast = characters(self.table)
        who, rest = cast.take(words, leave=leave)
        # A former name may begin as the present one does.
        if rest and self.table.characters[who].formerly:
            size = cast.formerly(words[: len(words) - leave], who)
            other = cast.matches(rest[:1]) or aspects_in_play(self.table, who).matches(rest[:1])
            rest = list(words[size:]) if size > len(words) - len(rest) and not other else rest
        return who, rest

    def only_who(self) -> CharacterId:
        try:
            who, rest = self.who(self.arguments)
        except Invalid as refusal:
            if len(" ".join(self.arguments).split()) > 1:
                refusal.hint = f"Type `{self.form}`, with the colon outside any quotes."
            raise
        self.nothing_more(rest)
        return who

    def missing(self, subject: str) -> NoReturn:
        raise Invalid(f"{subject} missing.", f"Type `{self.form}`.")

    def nothing_more(self, words: Sequence[Word]) -> None:
        if words:
            raise Leftover(words, self.form)
