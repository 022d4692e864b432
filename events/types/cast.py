"""Who is at the table."""

from collections.abc import Sequence
from typing import Literal

from events.types.base import UNDECIDED, Ask, AspectId, CharacterId, Name, Value, Worded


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
    """`who` is null for the scene, here and in the other aspect events. `more` were added by the same move."""

    is_play = False
    public = True
    type: Literal["aspect_added"] = "aspect_added"
    who: CharacterId | None
    aspect: AspectId = ""
    name: Name
    more: tuple[Aspect, ...] = ()

    @classmethod
    def of(cls, who: CharacterId | None, aspects: Sequence[Aspect]) -> "AspectAdded":
        return cls(who=who, aspect=aspects[0].id, name=aspects[0].name, more=tuple(aspects[1:]))

    @property
    def aspects(self) -> tuple[Aspect, ...]:
        return Aspect(id=self.aspect, name=self.name), *self.more


class AspectDropped(Ask):
    is_play = False

    public = True
    changes_secret = True
    type: Literal["aspect_dropped"] = "aspect_dropped"
    who: CharacterId | None
    aspect: AspectId
    was: str = ""


class AspectRenamed(Ask):
    is_play = False

    public = True
    changes_secret = True
    type: Literal["aspect_renamed"] = "aspect_renamed"
    who: CharacterId | None
    aspect: AspectId
    name: Name
    was: str = ""
