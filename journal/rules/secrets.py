"""A secret is judged by the usual rule, on the table as the GM knows it. A reveal is judged on the public one."""

from events.errors import Illegal
from events.handlers import Handlers
from events.types import cast, entries, story
from events.types.base import Ask, AspectId, Event
from events.types.secrets import SecretPrepared, SecretRevealed
from journal.moves.chance import Chance
from journal.rules import cast as cast_rules
from journal.rules import entries as entry_rules
from projections.game.notebook import Entry
from projections.game.secrets import is_character, unveiled
from projections.game.state import Table

RULES = Handlers[list[Event]]()
_PUBLIC = cast_rules.RULES | entry_rules.RULES
_NOT_SECRET = "The table would see any change to it. To keep this from them, make a `note`."


@RULES.on
def prepare(table: Table, event: SecretPrepared, chance: Chance) -> list[Event]:
    whole = unveiled(table)
    match ask := event.ask:
        case cast.CharacterJoined(npc=False):
            raise Illegal("A PC cannot be secret.")
        case cast.AspectDropped() | cast.AspectRenamed() if ask.aspect not in whole.aspects:
            raise Illegal("That aspect is not secret.", _NOT_SECRET)
        case entries.EntryRenamed() | entries.EntryRetired() | entries.ThreadResolved() if ask.who not in whole.entries:
            raise Illegal("That is not secret.", _NOT_SECRET)
    return [SecretPrepared.model_construct(ask=_PUBLIC[type(ask)](whole.table, ask, chance)[0])]


@RULES.on
def reveal(table: Table, event: SecretRevealed, chance: Chance) -> list[Event]:
    secrets, move = table.secrets, event.secret
    if aspects := [id for id, each in secrets.aspects.items() if each.move == move and event.aspect in (None, id)]:
        return [event, *_aspects(table, aspects, chance)]
    if event.aspect is None and move in secrets.entries:
        return [event, *_entry(table, secrets.entries[move], event.disclosed, chance)]
    if event.aspect is None and move in secrets.facts:
        _require_public(table, secrets.facts[move])
        return [event, entries.FactNoted(who=secrets.facts[move], words=event.disclosed)]
    if event.of_note and move not in secrets.revealed:
        return [event, story.StoryTold(words=event.disclosed)]
    if move in secrets.revealed:
        raise Illegal(f"Move {move} was revealed by move {secrets.revealed[move]}.")
    raise Illegal(f"Move {move} holds nothing that is still secret.")


def disclosing(reveal: SecretRevealed, secret: Ask | None) -> SecretRevealed:
    """The reveal, with the words that its secret move has."""
    if secret is None or not secret.is_hidden:
        raise Illegal(f"Move {reveal.secret} is no note or secret, so there is nothing to reveal.")
    return reveal.model_copy(update={"of_note": isinstance(secret, story.NoteMade), "disclosed": secret.story})


def stays_secret(number: int) -> Illegal:
    return Illegal(
        f"Move {number} is a note or a secret, and that would make it public.",
        "Only `reveal M` shows it to the table. To take it out, use `strike`.",
    )


def _entry(table: Table, entry: Entry, words: str, chance: Chance) -> list[Event]:
    if not entry.is_present and entry.status != "resolved":
        raise Illegal("That secret was retired, so there is nothing to reveal.")
    try:
        cast_rules.require_free_name(table, entry.name, character=entry.is_character)
    except Illegal as taken:
        raise Illegal(taken.problem, "Rename the secret first: `rename NAME --secret --to NEW`.") from None
    if entry.is_character:
        aspects = tuple(cast.Aspect(id=id, name=name) for id, name in entry.aspects.items())
        joined = cast.CharacterJoined(who=entry.id, name=entry.name, npc=True, aspects=aspects)
        held = [item for item, holder in table.secrets.holders.items() if holder == entry.id]
        return [
            *cast_rules.join(table, joined, chance),
            *(entries.ItemGiven(item=item, source=None, target=entry.id) for item in held),
        ]
    holder = entry.holder if is_character(table, entry.holder) else None
    made = {"who": entry.id, "kind": entry.kind, "name": entry.name, "holder": holder, "words": words}
    resolved = [entries.ThreadResolved(who=entry.id)] if entry.status == "resolved" else []
    return [entries.EntryMade.model_validate(made), *resolved]


def _aspects(table: Table, ids: list[AspectId], chance: Chance) -> list[Event]:
    hidden = table.secrets.aspects
    who = hidden[ids[0]].who
    if who is not None:
        _require_public(table, who)
    fitting = unveiled(table).aspects
    aspects = [cast.Aspect(id=id, name=hidden[id].name) for id in ids if id in fitting]
    if not aspects:
        raise Illegal("That secret has lapsed: it no longer fits the table.")
    return cast_rules.add_aspect(table, cast.AspectAdded.of(who, aspects), chance)


def _require_public(table: Table, who: int) -> None:
    if who in table.secrets.entries:
        raise Illegal("What that belongs to is still secret.", "Reveal it first, with `reveal NAME`.")
    if not table.has(who):
        raise Illegal("That secret has lapsed: what it was about is gone.")
