"""Who is at the table."""

from typing import Literal

from events.base import Ask, AspectId, CharacterId, Name, Value, Worded


class Aspect(Value):
    id: AspectId
    name: Name


class GmNamed(Worded):
    command = "gm"
    is_play = False

    type: Literal["gm_named"] = "gm_named"
    name: Name
    change: bool = False


class CharacterJoined(Ask):
    is_play = False

    type: Literal["character_joined"] = "character_joined"
    who: CharacterId
    name: Name
    npc: bool = False
    player: Name | None = None
    aspects: tuple[Aspect, ...] = ()

    @property
    def typed_as(self) -> str:
        return "npc" if self.npc else "pc"


class AspectAdded(Ask):
    """`who` is null for the scene, here and in the other aspect events."""

    command = "aspect"
    is_play = False

    type: Literal["aspect_added"] = "aspect_added"
    who: CharacterId | None
    aspect: AspectId
    name: Name


class AspectDropped(Ask):
    command = "aspect"
    is_play = False

    type: Literal["aspect_dropped"] = "aspect_dropped"
    who: CharacterId | None
    aspect: AspectId
    was: str = ""


class AspectRenamed(Ask):
    command = "rename"
    is_play = False

    type: Literal["aspect_renamed"] = "aspect_renamed"
    who: CharacterId | None
    aspect: AspectId
    name: Name
    was: str = ""


class CharacterRenamed(Ask):
    command = "rename"
    is_play = False

    type: Literal["character_renamed"] = "character_renamed"
    who: CharacterId
    name: Name
    was: str = ""


class CharacterRetired(Worded):
    command = "retire"
    is_play = False

    type: Literal["character_retired"] = "character_retired"
    who: CharacterId
