"""The kinds of refusal. A refusal changes nothing."""

from typing import NamedTuple

FREE_TEMPORARY = "Free some space there, or name another folder with TMPDIR."
ADD_IT_AGAIN = "Adding the same image again, with `picture FILE`, repairs it. You can then `undo` that move."
RESCUE = "To save all that is sound, type `export --rescue --output rescue.jsonl`."


class Hint(NamedTuple):
    """One piece of advice in a refusal."""

    text: str
    line: str | None = None  # the line that it suggests; a seat that could not play it is not given the hint
    shows_cards: bool = False

    @property
    def is_for_typing(self) -> bool:
        """True if it names a line or an option, which is no help to someone who filled in a form."""
        return self.line is not None or "`" in self.text or "--" in self.text


def suggest(line: str, text: str, *, shows_cards: bool = False) -> Hint:
    """Returns a hint that suggests the line, which stands in the text where {} does."""
    return Hint(text.replace("{}", f"`{line}`"), line, shows_cards)


class Refusal(Exception):
    """A refused request: what was wrong, and what to try."""

    kind: str

    def __init__(self, problem: str, *hints: Hint | str) -> None:
        super().__init__(problem)
        self.problem = problem
        self.hints = [Hint(each) if isinstance(each, str) else each for each in hints if each]
        # A whole line that can be played instead.
        self.fix: str | None = None
        # Set by `within`: where it happened, and the problem without that.
        self.where, self.cause = "", problem

    @property
    def hint(self) -> str:
        return " ".join(each.text for each in self.hints)

    def __str__(self) -> str:
        return f"{self.problem} {self.hint}".strip()

    def within(self, where: str) -> "Refusal":
        """Returns a plain refusal of the same kind that says where it happened."""
        kind = next(each for each in type(self).__mro__ if "kind" in vars(each))
        within: Refusal = kind(f"{where}: {self.problem}", *self.hints)
        within.where, within.cause = where, self.problem
        return within


class Invalid(Refusal):
    """The input cannot be read."""

    kind = "invalid"


class Ambiguous(Refusal):
    """The input can be read in more than one way."""

    kind = "ambiguous"


class Illegal(Refusal):
    """The move is against the rules."""

    kind = "illegal"


class Forbidden(Refusal):
    """The seat may not do what it asked."""

    kind = "forbidden"


class StorageError(Refusal):
    """A file is missing, foreign, damaged or unwritable."""

    kind = "storage"


class Unreadable(StorageError):
    """SQLite cannot make sense of some part of the file."""


class OtherCampaign(StorageError):
    """The path now holds another campaign than the one that the caller opened."""


class Damaged(StorageError):
    """One record is not what was written."""

    def __init__(self, seq: int, what: str, why: str, cure: str = "") -> None:
        super().__init__(f"{what} is damaged: {why}.", cure, RESCUE)
        self.seq = seq
        self.why = why
