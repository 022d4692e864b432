from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import count, product

from events import cast
from events.base import Ask, CharacterId
from events.errors import Invalid
from events.text import fold
from journal.language import values
from journal.language.splitter import Word
from journal.language.typed import Typed, aspects_of, characters
from journal.rules.cast import require_room_for


def gm(typed: Typed, change: bool) -> Ask:
    if not typed.arguments:
        raise Invalid("The GM's name is missing.", "Type `gm NAME`. To narrate, start the line with `>`.")
    return cast.GmNamed(name=values.name(" ".join(typed.arguments)), change=change, words=typed.story())


def join(typed: Typed, player: str | None, *, npc: bool) -> Ask:
    name, *aspects = values.new_names(typed.arguments) or typed.missing("The name is")
    require_room_for(len(aspects))
    return cast.CharacterJoined(
        who=typed.number,
        name=name,
        npc=npc,
        player=None if player is None else values.name(player),
        aspects=_identified(aspects, typed),
    )


def aspect(typed: Typed, drop: bool) -> Ask:
    who, rest = _owner(typed, known_aspect=drop)
    if drop:
        return cast.AspectDropped(
            who=who, aspect=aspects_of(typed.table, who).one(rest or typed.missing("The aspect is"))
        )
    name, *more = values.new_names(rest) or typed.missing("The aspect is")
    if more:
        raise Invalid("`aspect` adds one aspect at a time.", "Leave out the slashes and quotes, or make several moves.")
    return cast.AspectAdded(who=who, aspect=f"{typed.number}.1", name=name)


def rename(typed: Typed, to: str) -> Ask:
    name = values.name(to, "A name or aspect")
    who, rest = _owner(typed, known_aspect=True)
    if rest:
        return cast.AspectRenamed(who=who, aspect=aspects_of(typed.table, who).one(rest), name=name)
    if who is None:
        raise Invalid("A scene's title is changed with `amend M: TITLE`.", "`log` shows its move number.")
    return cast.CharacterRenamed(who=who, name=name)


def retire(typed: Typed) -> Ask:
    return cast.CharacterRetired(who=typed.only_who(), words=typed.story())


def _owner(typed: Typed, *, known_aspect: bool) -> tuple[CharacterId | None, list[Word]]:
    """A character, or None for the scene, and the words after."""
    words, cast_names = typed.arguments or typed.missing("A character is"), characters(typed.table)
    size, whole = cast_names.longest(words, whole=True)
    if not whole and words[0].without_colon().lower() == "scene":
        return None, words[2:] if words[1:2] == ["/"] else words[1:]
    if "/" in words[max(size, 1) :]:
        size = words.index(Word("/"), max(size, 1))
        return cast_names.one(words[:size]), words[size + 1 :]
    if known_aspect:
        return typed.who(words)
    # The words of a new aspect could be anything, so they are never taken for part of a name.
    return cast_names.one(words[: size or 1]), words[size or 1 :]


def _identified(names: list[str], typed: Typed) -> tuple[cast.Aspect, ...]:
    """When retyped, an aspect keeps its id if it has the same name, or nearly, or else the same place."""
    earlier = typed.was(cast.CharacterJoined)
    old = list(earlier.aspects) if earlier else []
    ids: dict[int, str] = {}
    tests: list[Callable[[int, int], bool]] = [
        lambda new, was: fold(names[new]) == fold(old[was].name),
        lambda new, was: SequenceMatcher(None, fold(names[new]), fold(old[was].name)).ratio() > 0.8,
        lambda new, was: new == was,
    ]
    for same, new, was in product(tests, range(len(names)), range(len(old))):
        if new not in ids and old[was].id not in ids.values() and same(new, was):
            ids[new] = old[was].id
    taken = {aspect.id for aspect in old}
    fresh = (id for place in count(1) if (id := f"{typed.number}.{place}") not in taken)
    return tuple(cast.Aspect(id=ids.get(place) or next(fresh), name=name) for place, name in enumerate(names))
