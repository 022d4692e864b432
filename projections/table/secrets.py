"""A secret is an ask that waits. The GM's table is the public one with those asks folded in, by the ordinary fold."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from functools import cached_property, singledispatch
from itertools import takewhile
from typing import Annotated, Any, NamedTuple

from events.text import spelling
from events.types import cast, entries, story
from events.types.base import Ask, AspectId, CharacterId, EntryId, maker_of
from events.types.ids import entries_in
from events.types.pictures import PictureShown
from events.types.secrets import Preparation, SecretPrepared, SecretResolved, SecretRevealed
from projections.table.folding import fold, folds, has_fold
from projections.table.notebook import Entry
from projections.table.paged import Codec, Paged
from projections.table.state import Part, Table
from projections.table.traits import Trait
from projections.table.wording import sentence
from projections.text.phrases import Phrase, emphasis

MAKERS = (cast.CharacterJoined, entries.EntryMade, story.SceneStaged)
_OF_ASPECTS = cast.AspectAdded | cast.InvokesAdded
_NOTHING = 0  # the id of no entry, so that what is about it has lapsed


class Pending(NamedTuple):
    """A secret move that has not been revealed. Its words stay in the log, so that the table stays small."""

    move: int
    ask: Preparation
    about: tuple[EntryId, ...] = ()  # the entries without which it lapses
    place: int = 0  # in the story, among those that change the table. An inserted move's number would not tell
    scene: int = 0  # that it was meant for, if it adds aspects to one
    changes: tuple[Preparation, ...] = ()  # later secret moves that changed the entry which it makes
    staged_for: str = ""  # the title of the scene that it was prepared with, once that has started


_PENDING: Codec[Pending] = Codec(Pending)
_MOVES: Codec[int] = Codec(int)


@dataclass(frozen=True)
class Secrets:
    pending: Annotated[Paged[Pending], _PENDING]
    revealed: Annotated[Paged[int], _MOVES]  # each revealed move, and the move that revealed it
    holders: dict[EntryId, CharacterId]  # revealed items whose holder is still secret
    done: Annotated[Paged[int], _MOVES]  # each move that the GM is done with, and the move that said so

    def ask_that_makes(self, id: EntryId | None) -> Ask | None:
        """Returns the ask that makes that entry, if it is still secret."""
        pending = self.pending.get(id or 0)
        return pending.ask if pending and isinstance(pending.ask, MAKERS) else None

    def coming_with(self, id: EntryId) -> list[Pending]:
        """Returns the secret moves that come out with a secret entry: a character's sheet, or a scene's aspects."""
        is_scene = isinstance(self.ask_that_makes(id), story.SceneStaged)
        about_it = (each for each in self.changing if each.about == (id,))
        return [each for each in about_it if each.ask.is_on_sheet or (is_scene and isinstance(each.ask, _OF_ASPECTS))]

    @cached_property
    def changing(self) -> list[Pending]:
        """Those that change the table, in the story's order."""
        return sorted(self.pending.where(_changes_table), key=lambda pending: pending.place)

    @cached_property
    def entries(self) -> dict[EntryId, Entry]:
        """The secret entries, each as its reveal would show it."""
        made = {}
        for pending in self.changing:
            if isinstance(pending.ask, MAKERS):
                alone = Table()
                for ask in (pending.ask, *pending.changes):
                    fold(ask, alone)
                made[pending.ask.who] = alone.entry(pending.ask.who)
        return made


NO_SECRETS = Secrets(Paged(_PENDING), Paged(_MOVES), {}, Paged(_MOVES))
SECRETS: Part[Secrets] = Part(
    "secrets", Secrets, lambda: NO_SECRETS, seen_by=lambda secrets, viewer: secrets if viewer.is_gm else NO_SECRETS
)
secrets_of = SECRETS.of


@dataclass
class Unveiled:
    """The table as it would be if every secret were revealed, and which parts of it are secret."""

    table: Table
    public: Table
    entries: Set[EntryId] = frozenset()
    aspects: set[AspectId] = field(default_factory=set)
    unfit: set[int] = field(default_factory=set)  # the secret moves that could not be folded, wholly or in part

    @cached_property
    def lapsed(self) -> list[int]:
        """The secret moves that no longer fit."""
        gone = (each.move for each in secrets_of(self.public).pending if not all(map(self.table.has, each.about)))
        return sorted({*self.unfit, *gone})

    def is_secret(self, trait: Trait[Any], entry: Entry) -> bool:
        """True if a secret move gave that entry of `table` its value of the trait."""
        if self.table is self.public:
            return False
        known = secrets_of(self.public).entries.get(entry.id) or self.public.entry(entry.id)
        return bool(trait.of(known) != trait.of(entry))


def unveiled(table: Table) -> Unveiled:
    """Returns the table with its secrets folded in. Give it a filtered table, which has secrets only for the GM."""
    secrets = secrets_of(table)
    if not secrets.changing:
        return Unveiled(table, table)
    whole = table.copy()
    SECRETS.set(whole, NO_SECRETS)
    known = Unveiled(whole, table, secrets.entries.keys())
    for entry in secrets.entries.values():
        whole.put(entry)
        known.aspects.update(entry.aspects)
    for entry in secrets.entries.values():
        if entry.holder and not is_character(whole, entry.holder):
            whole.put(entry._replace(holder=None))
    for item, holder in secrets.holders.items():
        whole.put(whole.entry(item)._replace(holder=holder))
    for pending in secrets.changing:
        if not isinstance(pending.ask, MAKERS):
            _fold_if_it_fits(pending, known)
    return known


def is_character(table: Table, id: EntryId | None) -> bool:
    """True if the id is a character's. A correction may have struck a secret item's holder, or made them a place."""
    return id is not None and table.has(id) and table.entry(id).is_character


@singledispatch
def still_secret_after(change: Ask) -> Ask | None:
    """Returns what stays secret of a change to a secret entry, once that entry is revealed. By default, nothing."""
    return None


@folds
def _(event: SecretPrepared, table: Table) -> None:
    ask = event.ask.model_copy(update={"words": ""}) if event.story and not event.ask.is_on_sheet else event.ask
    secrets, about = secrets_of(table), () if isinstance(ask, MAKERS) else tuple(entries_in(ask))
    if not ask.changes_secret:
        SECRETS.set(table, _with_pending(secrets, ask, about, table))
        return
    changed = _changed(secrets, ask)
    if rest := still_secret_after(ask):
        is_about_a_secret = all(map(secrets.ask_that_makes, about))
        changed = _with_pending(changed, rest, about if is_about_a_secret else (_NOTHING,), table)
    SECRETS.set(table, changed)


@sentence.register
def _(event: SecretPrepared, table: Table) -> Phrase:
    try:
        return [emphasis("Secret:"), " ", *sentence(event.ask, unveiled(table).table)]
    except KeyError:
        return [emphasis("Secret:"), " it has lapsed, since what it was about is gone."]


@folds
def _(event: SecretRevealed, table: Table) -> None:
    """Takes what is revealed out of the secrets. The move's later events put it on the table."""
    secrets, move = secrets_of(table), event.secret
    if event.aspect:
        SECRETS.set(table, _changed(secrets, cast.AspectDropped(who=None, aspect=event.aspect)))
        return
    made = secrets.ask_that_makes(move)
    holder = made.holder if isinstance(made, entries.EntryMade) else None
    held = {move: holder} if holder and secrets.ask_that_makes(holder) else {}
    pending, revealed = secrets.pending, secrets.revealed
    for shown in (move, *(each.move for each in secrets.coming_with(move))):
        pending, revealed = pending.without(shown), revealed.with_value(shown, table.move)
    if isinstance(made, story.SceneStaged):
        pending = _without_scene(pending, secrets.entries[move])
    SECRETS.set(table, Secrets(pending, revealed, secrets.holders | held, secrets.done))


def _without_scene(pending: Paged[Pending], scene: Entry) -> Paged[Pending]:
    """A scene that has started is no entry, so its facts now wait as narration, and its pictures for the story."""
    later = takewhile(lambda each: each.move > scene.id, reversed(pending))
    for each in [each for each in later if each.about == (scene.id,)]:
        is_picture = isinstance(each.ask, PictureShown)
        ask = each.ask.model_copy(update={"who": None}) if is_picture else story.StoryTold()
        pending = pending.with_value(each.move, each._replace(ask=ask, about=(), staged_for=scene.name))
    return pending


@folds
def _(event: SecretResolved, table: Table) -> None:
    secrets = secrets_of(table)
    SECRETS.set(table, replace(secrets, done=secrets.done.with_value(event.secret, table.move)))


@sentence.register
def _(event: SecretResolved, table: Table) -> Phrase:
    return [emphasis("Secret:"), f" move {event.secret} is done with."]


@sentence.register
def _(event: SecretRevealed, table: Table) -> Phrase:
    return [emphasis("Revealed:"), *([f" {event.whispered}:"] if event.whispered else [])]


@folds
def _(event: entries.ItemGiven, table: Table) -> None:
    if event.item in (secrets := secrets_of(table)).holders:
        holders = {item: who for item, who in secrets.holders.items() if item != event.item}
        SECRETS.set(table, replace(secrets, holders=holders))


def _with_pending(secrets: Secrets, ask: Ask, about: tuple[EntryId, ...], table: Table) -> Secrets:
    place = 1 + max((each.place for each in secrets.changing), default=0) if has_fold(type(ask)) else 0
    scene = table.scene.id if table.scene and isinstance(ask, cast.AspectAdded) and ask.who is None else 0
    return replace(
        secrets, pending=secrets.pending.with_value(table.move, Pending(table.move, ask, about, place, scene))
    )


def _changes_table(pending: Pending) -> bool:
    return has_fold(type(pending.ask))


def _changed(secrets: Secrets, change: Ask) -> Secrets:
    """Returns the secrets with that change made to the one that it names. If that is gone, nothing changes."""
    if isinstance(change, cast.AspectRenamed | cast.AspectDropped):
        pending = secrets.pending.get(move := maker_of(change.aspect))
        changed = pending and _with_aspect_changed(pending, change)
    else:
        pending = secrets.pending.get(move := entries_in(change)[0])
        changed = (
            pending._replace(changes=(*pending.changes, change))
            if pending and secrets.ask_that_makes(move)
            else pending
        )
    return replace(
        secrets, pending=secrets.pending.with_value(move, changed) if changed else secrets.pending.without(move)
    )


def _with_aspect_changed(pending: Pending, change: cast.AspectRenamed | cast.AspectDropped) -> Pending | None:
    """Returns None if the secret has nothing left."""
    ask = pending.ask
    if not isinstance(ask, cast.CharacterJoined | cast.AspectAdded):
        return pending
    if isinstance(change, cast.AspectRenamed):
        renamed = cast.Aspect(id=change.aspect, name=change.name)
        aspects = tuple(renamed if aspect.id == change.aspect else aspect for aspect in ask.aspects)
    else:
        aspects = tuple(aspect for aspect in ask.aspects if aspect.id != change.aspect)
    if isinstance(ask, cast.CharacterJoined):
        return pending._replace(ask=ask.model_copy(update={"aspects": aspects}))
    return pending._replace(ask=ask.with_aspects(aspects)) if aspects else None


def _fold_if_it_fits(pending: Pending, known: Unveiled) -> None:
    ask, table = pending.ask, known.table
    if isinstance(ask, cast.AspectAdded):
        is_its_scene = ask.who is not None or pending.scene == (table.scene and table.scene.id)
        is_there = table.can_have_aspects(ask.who) and is_its_scene
        taken = set(map(spelling, table.aspects_of(ask.who).values())) if is_there else set()
        fitting = []
        for aspect in ask.aspects if is_there else ():
            if spelling(aspect.name) not in taken:
                fitting.append(aspect)
                taken.add(spelling(aspect.name))
        known.aspects.update(aspect.id for aspect in fitting)
        if len(fitting) < len(ask.aspects):
            known.unfit.add(pending.move)
        if not fitting:
            return
        ask = ask.with_aspects(fitting)
    try:
        fold(ask, table)
    except (LookupError, ValueError):
        known.unfit.add(pending.move)
