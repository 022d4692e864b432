"""The four kinds of refusal. A refusal changes nothing."""


class Refusal(Exception):
    """What was wrong, and what to try."""

    kind: str

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(f"{problem} {hint}".strip())
        self.problem = problem
        self.hint = hint

    def within(self, place: str) -> "Refusal":
        return type(self)(f"{place}: {self.problem}", self.hint)


class Invalid(Refusal):
    """It cannot be read."""

    kind = "invalid"


class Ambiguous(Refusal):
    """It can be read in more than one way."""

    kind = "ambiguous"


class Illegal(Refusal):
    """It is against the rules."""

    kind = "illegal"


class StorageError(Refusal):
    """A file is missing, foreign, damaged or unwritable."""

    kind = "storage"


class Unreadable(StorageError):
    """SQLite cannot make sense of some part of the file."""


class Damaged(StorageError):
    """One record is not what was written."""

    def __init__(self, seq: int, what: str, why: str, last_good: int) -> None:
        rescue = f"Save what came before it: fatelog export --until {last_good} --output rescue.jsonl"
        super().__init__(f"{what} is damaged: {why}.", rescue if last_good > 0 else "Go back to a backup.")
        self.seq = seq
        self.why = why

    def within(self, place: str) -> Refusal:
        return StorageError(f"{place}: {self.problem}", self.hint)
