"""What a line's arguments are read against."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from events import limits
from events.errors import Ambiguous, Hint, Invalid
from events.types.base import Ask, AspectOwner, CharacterId, EntryId
from events.types.pictures import PictureId
from journal.syntax import values, wishes
from journal.syntax.lexer import Word, shown
from journal.syntax.line import Line
from journal.syntax.lookups import aspects_in_play, aspects_of, characters, means_game, named, require_no_rival
from journal.syntax.names import Names, first_letters
from projections.table.notebook import Entry
from projections.table.seats import OWNER, Seat
from projections.table.secrets import Unveiled
from projections.table.state import Table
from projections.timeline.timeline import Timeline

Earlier = TypeVar("Earlier", bound=Ask)


class BareOption(Ambiguous):
    def __init__(self, option: str) -> None:
        super().__init__(f"That could be part of the name, or {option}.", "Add the dashes, or quote the name.")
        self.option = option


@dataclass
class Reading:
    table: Table  # as the seat can see it
    line: Line
    seat: Seat = OWNER
    # The move being retyped. Its words, title, date and dice are kept unless typed again.
    earlier: Ask | None = None
    # For a line that may name secrets, whose `table` then holds them too.
    secret: Unveiled | None = None
    timeline: Timeline | None = None
    is_latest: bool = True  # false where a correction puts it among earlier moves
    kinds: tuple[type[Ask], ...] = ()  # of ask that the line's command makes
    today: Table | None = None  # as everyone sees it, if the move may be among earlier ones
    picture: PictureId | None = None  # of the file that the line names
    notices: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.form = self.line.accepted().form
        self.left = list(self.line.arguments)  # those that no argument has taken yet

    def take_all(self) -> list[Word]:
        words, self.left = self.left, []
        return words

    def was(self, kind: type[Earlier]) -> Earlier | None:
        return self.earlier if isinstance(self.earlier, kind) else None

    def kept(self, field: str) -> str | None:
        """Returns the title that the move being retyped has in that field, if it is the same kind of move."""
        is_same = isinstance(self.earlier, self.kinds) and self.earlier.text_field == field
        return getattr(self.earlier, field) if is_same else None

    def changeable(self, words: Sequence[Word] = ()) -> list[Entry]:
        """Returns what the line may rename, retire or resolve: with --secret, only what is still secret.

        Given words, it leaves out many that they could not name.
        """
        among = self.table.entries_mentioning(first_letters(words)) if words else self.table.entries()
        return [entry for entry in among if self.secret is None or entry.id in self.secret.entries]

    def who(self, words: Sequence[Word], *, leave: int = 0) -> tuple[CharacterId, list[Word]]:
        """Returns the character that the words begin with, and the words after."""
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

    def only_who(self, words: Sequence[Word]) -> CharacterId:
        """Returns the character that all of the words name."""
        try:
            who, rest = self.who(words)
        except Invalid as refusal:
            if len(" ".join(words).split()) > 1:
                refusal.hints = [Hint(f"Type `{self.form}`, with the colon outside any quotes.")]
            raise
        self.nothing_more(rest)
        return who

    def owner(self, words: list[Word], *, known_after: bool) -> tuple[CharacterId | None, list[Word]]:
        """Returns a character, or None for the scene, and the words after, which name something known or new."""
        cast = characters(self.table)
        size, whole = cast.longest(words or self.missing("A character is"), whole=True)
        if not whole and not words[0].braced and words[0].without_colon().lower() == "scene":
            return None, words[2:] if len(words) > 1 and words[1].means("/") else words[1:]
        slash = next((at for at in range(max(size, 1), len(words)) if words[at].means("/")), 0)
        if slash and cast.found(words[:slash]):
            return cast.one(words[:slash]), words[slash + 1 :]
        if known_after:
            return self.who(words)
        # New words could be anything, so they are never taken for part of a name.
        return cast.only(words[: size or 1], whole or cast.found(words[:1])), words[size or 1 :]

    def aspect_owner(self, words: list[Word], *, known_after: bool) -> tuple[AspectOwner, list[Word]]:
        """As `owner`, which may also be the game or a staged scene."""
        if staged := self._staged_scene(words):
            return staged
        if words and means_game(self.table, words[0]):
            return "game", words[2:] if len(words) > 1 and words[1].means("/") else words[1:]
        who, rest = self.owner(words, known_after=known_after)
        if who and words[0].means("game") and len(words) - len(rest) == 1:
            if rest and aspects_of(self.table, "game").found(rest):
                require_no_rival(self.table, words[0], "the whole game")
            self.notices.append(f"That was for {self.table.name(who)}. For the whole game, `undo` and type {{#game}}.")
        return who, rest

    def _staged_scene(self, words: list[Word]) -> tuple[EntryId, list[Word]] | None:
        """Returns the scene that the words begin with, unless as many of them name a character."""
        secret = map(self.table.entry, self.secret.entries if self.secret and words else ())
        scenes, cast = named((each for each in secret if each.kind == "scene"), "staged scene"), characters(self.table)
        if not scenes.names or words[0].means("scene") or not scenes.found(words[:1]):
            return None
        sizes = range(min(len(words), limits.NAME), 0, -1)
        ours, theirs = (next((size for size in sizes if each.called(words[:size])), 0) for each in (scenes, cast))
        return None if cast.found(words[:1]) and theirs >= ours else self.before_new_name(words, scenes)

    def before_new_name(self, words: list[Word], names: Names[EntryId]) -> tuple[EntryId, list[Word]]:
        """Returns the entry that the words begin with, and the new name after it, which may follow a slash.

        Beyond its first word, the entry takes only whole words of its own name.
        """
        slash = next((at for at, word in enumerate(words) if at and word.means("/")), 0)
        if slash and names.found(words[:slash]):
            return names.one(words[:slash]), words[slash + 1 :]
        sizes = range(min(len(words or self.missing("A name is")), limits.NAME) - 1, 1, -1)
        size = next((size for size in sizes if len(names.called(words[:size])) == 1), 1)
        return names.one(words[:size]), words[size:]

    def require_no_bare_secret(self, words: Sequence[Word], *, is_character: bool = False) -> None:
        """Refuses a new name that has the word `secret` where --secret was likelier meant."""
        can_be_secret = "--secret" in self.line.accepted().options
        if can_be_secret and not self.secret and wishes.bare_label(words, is_character=is_character):
            raise wishes.Wish(can_be_secret=True, is_name=True)

    def require_plain_name(self, words: Sequence[Word], *, is_character: bool = False) -> None:
        """Refuses a new name or aspect that holds a likely slip: a `secret`, an arrow, or an option without dashes."""
        self.require_no_bare_secret(words, is_character=is_character)
        if any(re.search(values.ARROW, word) for word in words if not word.quoted):
            raise Ambiguous(
                "The arrow could be part of a name, or a change of name.",
                "Type `rename NAME [ASPECT] --to NEW`, or put the name in quotes.",
            )
        lacking = self.line.accepted().options.keys() - {name for name, _ in self.line.options}
        for at, word in enumerate(words[1:-1], 1):
            if word.means(*values.BARE_OPTIONS) and (option := f"--{word.lower()}") in lacking:
                value = words[at + 1 :]
                if characters(self.table).called(value) if option == "--with" else len(value) == 1:
                    raise BareOption(option)

    def missing(self, subject: str, hint: str = "") -> NoReturn:
        raise Invalid(f"{subject} missing.", f"Type `{self.form}`.", hint)

    def nothing_more(self, words: Sequence[Word]) -> None:
        if words:
            raise Invalid(
                f"{shown(' '.join(words))} is not part of `{self.form}`.",
                "Story words go after a colon and a space; narration starts with `>`.",
            )
