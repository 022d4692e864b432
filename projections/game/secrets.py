"""The GM's side of the table. A secret changes only `table.secrets`, and one that no longer fits changes nothing."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from events.text import spelling
from events.types import cast, entries, pictures, tallies
from events.types.base import UNDECIDED, AspectId, EntryId
from events.types.secrets import SecretPrepared, SecretRevealed
from projections.game.cast import joiner
from projections.game.effects import fold, sentence
from projections.game.entries import made
from projections.game.notebook import NO_SECRETS, Entry, SecretAspect
from projections.game.state import Table
from projections.phrases import Phrase, emphasis

Key = TypeVar("Key")
Kept = TypeVar("Kept")


class Unveiled(NamedTuple):
    """The table as it would be if every secret were revealed, and which parts of it are secret."""

    table: Table
    entries: frozenset[EntryId] = frozenset()
    aspects: frozenset[AspectId] = frozenset()
    lapsed: tuple[int, ...] = ()  # the secret moves that no longer fit


@fold.register
def _(event: SecretPrepared, table: Table) -> None:
    secrets = table.secrets
    match ask := event.ask:
        case cast.CharacterJoined() | entries.EntryMade():
            entry = joiner(ask) if isinstance(ask, cast.CharacterJoined) else made(ask)
            table.secrets = secrets._replace(entries=secrets.entries | {entry.id: entry})
        case cast.AspectAdded():
            scene = table.scene.id if table.scene and ask.who is None else 0
            added = {each.id: SecretAspect(table.move, ask.who, scene, each.name) for each in ask.aspects}
            table.secrets = secrets._replace(aspects=secrets.aspects | added)
        case cast.AspectRenamed() if ask.aspect in secrets.aspects:
            renamed = secrets.aspects[ask.aspect]._replace(name=ask.name)
            table.secrets = secrets._replace(aspects=secrets.aspects | {ask.aspect: renamed})
        case cast.AspectRenamed(aspect=id, name=name):
            _change(table, ask.who, lambda e: e._replace(aspects=e.aspects | {id: name}) if id in e.aspects else e)
        case cast.AspectDropped(aspect=id):
            table.secrets = secrets._replace(aspects=_without(secrets.aspects, id))
            _change(table, ask.who, lambda entry: entry._replace(aspects=_without(entry.aspects, id)))
        case entries.FactNoted():
            table.secrets = secrets._replace(facts=secrets.facts | {table.move: ask.who})
        case pictures.PictureShown(who=int(who)):
            table.secrets = secrets._replace(portraits=secrets.portraits | {table.move: (who, ask.picture)})
        case tallies.ClockTicked(by=by):
            # Its words are revealed as a fact is, apart from the clock. If that is no secret, it is about nothing.
            about = ask.who if ask.who in secrets.entries else UNDECIDED
            table.secrets = secrets._replace(facts=secrets.facts | {table.move: about})
            _change(table, ask.who, lambda entry: entry.ticked(by))
        case entries.ThreadResolved():
            _change(table, ask.who, lambda entry: entry._replace(status="resolved"))
        case entries.EntryRenamed(name=name):
            _change(table, ask.who, lambda entry: entry.renamed(name))
        case entries.EntryRetired(why=why):
            _change(table, ask.who, lambda entry: entry._replace(status=why))


@sentence.register
def _(event: SecretPrepared, table: Table) -> Phrase:
    try:
        return [emphasis("Secret:"), " ", *sentence(event.ask, unveiled(table).table)]
    except KeyError:
        return [emphasis("Secret:"), " it has lapsed, since what it was about is gone."]


@fold.register
def _(event: SecretRevealed, table: Table) -> None:
    """Takes what is revealed out of the secrets. The move's later events put it on the table."""
    secrets, move = table.secrets, event.secret
    if event.aspect:
        table.secrets = secrets._replace(aspects=_without(secrets.aspects, event.aspect))
        return
    entry = secrets.entries.get(move)
    held = {move: entry.holder} if entry and entry.holder and entry.holder in secrets.entries else {}
    table.secrets = secrets._replace(
        entries=_without(secrets.entries, move),
        aspects={id: aspect for id, aspect in secrets.aspects.items() if aspect.move != move},
        facts=_without(secrets.facts, move),
        portraits=_without(secrets.portraits, move),
        holders=secrets.holders | held,
        revealed=secrets.revealed | {move: table.move},
    )


@sentence.register
def _(event: SecretRevealed, table: Table) -> Phrase:
    return [emphasis("Revealed:")]


def unveiled(table: Table) -> Unveiled:
    """Returns the table with its secrets put on it. Give it a filtered table, which has secrets only for the GM."""
    secrets = table.secrets
    if not (secrets.entries or secrets.aspects or secrets.facts or secrets.portraits):
        return Unveiled(table)
    whole = Table(**vars(table))
    whole.characters, whole.secrets = dict(table.characters), NO_SECRETS
    for entry in secrets.entries.values():
        whole.put(entry)
    for entry in secrets.entries.values():
        if entry.holder and not is_character(whole, entry.holder):
            whole.put(entry._replace(holder=None))
    for item, holder in secrets.holders.items():
        whole.put(whole.entry(item)._replace(holder=holder))
    lapsed = [move for move, who in secrets.facts.items() if not whole.has(who)]
    for move, (who, picture) in secrets.portraits.items():
        if whole.has(who):
            whole.put(whole.entry(who)._replace(picture=picture))
        else:
            lapsed.append(move)
    fitting = [id for entry in secrets.entries.values() for id in entry.aspects]
    for id, aspect in secrets.aspects.items():
        if _fits(whole, aspect):
            whole.set_aspects(aspect.who, whole.aspects_of(aspect.who) | {id: aspect.name})
            fitting.append(id)
        else:
            lapsed.append(aspect.move)
    return Unveiled(whole, frozenset(secrets.entries), frozenset(fitting), tuple(sorted(set(lapsed))))


def is_character(table: Table, id: EntryId | None) -> bool:
    """True if the id is a character's. A correction may have struck a secret item's holder, or made them a place."""
    return id is not None and table.has(id) and table.entry(id).is_character


def _fits(table: Table, aspect: SecretAspect) -> bool:
    there = aspect.who in table.characters if aspect.who else table.scene and table.scene.id == aspect.scene
    return bool(there) and spelling(aspect.name) not in map(spelling, table.aspects_of(aspect.who).values())


def _change(table: Table, id: EntryId | None, change: Callable[[Entry], Entry]) -> None:
    hidden = table.secrets.entries
    if id in hidden:
        table.secrets = table.secrets._replace(entries=hidden | {id: change(hidden[id])})


def _without(kept: dict[Key, Kept], key: Key) -> dict[Key, Kept]:
    return {each: value for each, value in kept.items() if each != key}
