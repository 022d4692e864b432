"""The ids of what a move creates. They come from its number, whatever the caller asked for."""

from collections.abc import Callable, Sequence
from itertools import count, product

from events.text import simplified, spelling
from events.types import cast, entries, rolls, sheets, story
from events.types.base import Ask, Event
from events.types.secrets import SecretPrepared, unwrapped
from projections.text.typos import likeness


def identified(ask: Ask, number: int, recorded: Sequence[Event]) -> Ask:
    """Returns the ask with ids for what it creates. `recorded` is the move as it was, if it is being judged again."""
    match ask:
        case SecretPrepared():
            return ask.model_copy(update={"ask": identified(ask.ask, number, recorded)})
        case cast.CharacterJoined():
            return ask.model_copy(update={"who": number, "aspects": _aspects(ask.aspects, number, recorded)})
        case cast.AspectAdded():
            return ask.with_aspects(_aspects(ask.aspects, number, recorded))
        case sheets.HitTaken():
            pairs = zip(ask.consequences, _aspects(ask.aspects, number, recorded), strict=True)
            taken = tuple(consequence.model_copy(update={"id": aspect.id}) for consequence, aspect in pairs)
            return ask.model_copy(update={"consequences": taken})
        case sheets.StuntChanged():
            return ask.model_copy(update={"stunt": number})
        case entries.EntryMade() | story.SceneStaged() | story.CharacterSpoke(newcomer=str()):
            return ask.model_copy(update={"who": number})
        case rolls.RollMade(newcomer=str()):
            *first, last = ask.sides
            return ask.model_copy(update={"roll": number, "sides": (*first, last.model_copy(update={"who": number}))})
        case rolls.RollMade():
            return ask.model_copy(update={"roll": number})
    return ask


def _aspects(new: Sequence[cast.Aspect], number: int, recorded: Sequence[Event]) -> tuple[cast.Aspect, ...]:
    """Returns the aspects with ids. A retyped one keeps its id by the same or a near name, or else by position."""
    earlier = unwrapped(recorded[0]) if recorded and isinstance(recorded[0], Ask) else None
    old = earlier.aspects if isinstance(earlier, cast.CharacterJoined | cast.AspectAdded | sheets.HitTaken) else ()
    if tuple(new) == old:
        return old
    ids: dict[int, str] = {}
    tests: list[Callable[[int, int], bool]] = [
        lambda now, was: spelling(new[now].name) == spelling(old[was].name),
        lambda now, was: likeness(simplified(new[now].name), simplified(old[was].name)) > 0.8,
        lambda now, was: now == was,
    ]
    for same, now, was in product(tests, range(len(new)), range(len(old))):
        if now not in ids and old[was].id not in ids.values() and same(now, was):
            ids[now] = old[was].id
    taken = {aspect.id for aspect in old}
    fresh = (id for position in count(1) if (id := f"{number}.{position}") not in taken)
    return tuple(cast.Aspect(id=ids.get(now) or next(fresh), name=each.name) for now, each in enumerate(new))
