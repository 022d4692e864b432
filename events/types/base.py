"""What all events share."""

from enum import Enum
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from events import limits

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Words = Annotated[str, Field(max_length=limits.WORDS)]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]


# A field that few moves use is left out of their records while it is unused.
IF_SET = Field(exclude_if=lambda value: value is None or value is False or value in ("", ()))


class Id(Enum):
    """Marks a field that holds an id. Ids come from move numbers, which are never reused, so none ever shifts."""

    ENTRY = "the move that made a character, place, item or thread"
    MOVE = "any move"
    ROLL = "the move that made a roll, with the roller too if that move made several"
    ASPECT = "such as 3.2, the second aspect that move 3 added"


EntryId = Annotated[int, Id.ENTRY]
CharacterId = EntryId
MoveId = Annotated[int, Id.MOVE]
RollId = Annotated[int, Id.ROLL]
AspectId = Annotated[str, Id.ASPECT]

# A character, the whole campaign or, as null, the scene.
AspectOwner = CharacterId | Literal["game"] | None
# In an ask, an id that `decide` is to supply.
UNDECIDED = 0


_ROLLER = 10**9  # above any move's number


def roll_id(move: int, roller: CharacterId = 0) -> RollId:
    """Returns the id of the roll that the move made or, if it made several, of that character's."""
    return roller * _ROLLER + move


def roll_parts(id: RollId) -> tuple[int, CharacterId]:
    """Returns the move and the roller that `roll_id` was given."""
    return id % _ROLLER, id // _ROLLER


def maker_of(aspect: AspectId) -> int:
    """Returns the move that made the aspect, or 0 if that is no aspect's id."""
    move = aspect.partition(".")[0]
    return int(move) if move.isdecimal() and len(move) < 20 else 0


class Value(BaseModel):
    # Building every validator at import would slow each move down.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Event(Value):
    # Whether everyone may see all of it. If not, it is withheld, unless its topic registers `censored`.
    public: ClassVar[bool] = False
    # It holds what hidden chance decided, which no correction or merge may change.
    is_dealt: ClassVar[bool] = False

    # It writes on the sheet of `who`. The table keeps its words, and a secret one comes out with a secret character.
    is_on_sheet: ClassVar[bool] = False
    version: Literal[1] = 1


class Ask(Event):
    """A move's first event: what was asked for, with names resolved. Its consequences follow it."""

    # Story, dice and card moves need an open session, and stop it from being replaced.
    is_play: ClassVar[bool] = True
    # A note or a secret: the table learns only that a move was made.
    is_hidden: ClassVar[bool] = False
    # With --secret it can only change another secret, and is revealed with that. Any other waits for its own reveal.
    changes_secret: ClassVar[bool] = False
    # The field that `amend M: TEXT` replaces.
    text_field: ClassVar[str | None] = None
    needs_text: ClassVar[bool] = False

    @property
    def story(self) -> str:
        """The story's words, if the move has any."""
        return ""


class Worded(Ask):
    """A move that may end with the story's words."""

    text_field = "words"
    words: Words = ""

    @property
    def story(self) -> str:
        return self.words
