"""Who is asking, or looking."""

from typing import Literal, NamedTuple

from events.errors import Forbidden
from events.text import spelling


class _Blank(str):
    """The type of `BLANK`, so that no typed name is the same object."""


# In an offer, a name that is still to be typed: it is free, and may be the seat's own.
BLANK = _Blank("\0")


class Seat(NamedTuple):
    kind: Literal["owner", "gm", "screen", "player"]
    name: str | None = None  # a record's `author`

    @classmethod
    def named(cls, name: str) -> "Seat":
        match spelling(name):
            case "gm":
                return cls("gm", "gm")
            case "screen":
                return cls("screen", "screen")
        return cls("player", name)

    @property
    def is_gm(self) -> bool:
        """True for the one viewer who is shown notes, secrets and hidden hands. The owner must ask with --gm."""
        return self.kind == "gm"

    @property
    def audience(self) -> str:
        """Whom a file that was written for this viewer may be handed to."""
        return "gm" if self.is_gm else "table"

    @property
    def keeps_secrets(self) -> bool:
        return self.kind in ("owner", "gm")

    def is_called(self, name: str | None) -> bool:
        if name is None or self.name is None:
            return False
        return name is BLANK or spelling(name) == spelling(self.name)

    def may_correct(self, author: str | None) -> bool:
        """True if the seat may undo or correct a move by that author."""
        return self.keeps_secrets or (self.kind == "player" and self.is_called(author))

    def refusal(self, what: str, who_may: str = "") -> Forbidden:
        seat = {"gm": "The GM's seat", "screen": "The screen"}.get(self.kind, self.name)
        return Forbidden(f"{seat} may not {what}.", who_may and f"That is for {who_may}.")


OWNER = Seat("owner")
GM_SEAT = Seat.named("gm")
# Everyone can see the screen, so it is shown only what is public.
SCREEN = Seat.named("screen")
AUDIENCES = (SCREEN, GM_SEAT)
