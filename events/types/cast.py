"""Who is at the table."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from events import limits
from events.types.base import IF_SET, UNDECIDED, Ask, AspectId, AspectOwner, CharacterId, Name, Value, Worded

Invokes = Annotated[int, Field(ge=0, le=limits.INVOKES)]


class Aspect(Value):
    id: AspectId = ""
    name: Name


class GmNamed(Worded):
    is_play = False

    public = True
    type: Literal["gm_named"] = "gm_named"
    name: Name
    change: bool = False


class CharacterJoined(Ask):
    is_play = False
    public = True
    type: Literal["character_joined"] = "character_joined"
    who: CharacterId = UNDECIDED
    name: Name
    npc: bool = False
    player: Name | None = None
    aspects: tuple[Aspect, ...] = ()


class PlayerNamed(Ask):
    is_play = False
    public = True
    type: Literal["player_named"] = "player_named"
    who: CharacterId
    player: Name


class AspectAdded(Ask):
    """`who` is null for the scene, here and in the other aspect events. `more` were added by the same move.

    With `invokes`, even 0, they are situation aspects: each has that many free invokes, and goes with the scene.
    """

    is_play = False
    public = True
    type: Literal["aspect_added"] = "aspect_added"
    who: AspectOwner
    aspect: AspectId = ""
    name: Name
    more: tuple[Aspect, ...] = ()
    invokes: Annotated[Invokes | None, IF_SET] = None
    boost: Annotated[bool, IF_SET] = False

    @classmethod
    def of(cls, who: AspectOwner, aspects: Sequence[Aspect]) -> "AspectAdded":
        return cls(who=who, aspect=aspects[0].id, name=aspects[0].name, more=tuple(aspects[1:]))

    def with_aspects(self, aspects: Sequence[Aspect]) -> "AspectAdded":
        return self.model_copy(update={"aspect": aspects[0].id, "name": aspects[0].name, "more": tuple(aspects[1:])})

    @property
    def goes_with_scene(self) -> bool:
        return self.who is None or self.invokes is not None

    @property
    def aspects(self) -> tuple[Aspect, ...]:
        return Aspect(id=self.aspect, name=self.name), *self.more


class InvokesAdded(Ask):
    """Free invokes on an aspect that is there already."""

    is_play = False
    public = True
    type: Literal["invokes_added"] = "invokes_added"
    who: AspectOwner
    aspect: AspectId
    invokes: Invokes
    was: str = ""  # its name


class AspectDropped(Ask):
    is_play = False

    public = True
    changes_secret = True
    type: Literal["aspect_dropped"] = "aspect_dropped"
    who: AspectOwner
    aspect: AspectId
    was: str = ""


class AspectRenamed(Ask):
    is_play = False

    public = True
    changes_secret = True
    type: Literal["aspect_renamed"] = "aspect_renamed"
    who: AspectOwner
    aspect: AspectId
    name: Name
    was: str = ""
