"""The table as rows and as JSON. Each is every topic's share, with the characters."""

from collections.abc import Container
from typing import Any

from events.types.base import EntryId
from projections.table.notebook import Entry
from projections.table.secrets import Unveiled, unveiled
from projections.table.state import Table
from projections.table.topic import Json, TableRow, aspects_data, aspects_in_a_row, marked
from projections.table.traits import TRAITS, Trait, traits_of
from projections.text.phrases import Phrase, count, joined, quiet, strong
from projections.topics import TOPICS

_MOST_LAPSED = 20


def rows(table: Table, recent: Container[EntryId] | None = None) -> list[TableRow]:
    """Returns the whole table. Given the `recent` NPCs, it only counts the others."""
    known = unveiled(table)
    busy = {who for topic in TOPICS for who in topic.busy(table)}
    cast = known.table.characters.values()
    shown = [each for each in cast if not each.npc or recent is None or each.id in recent or each.id in busy]
    found = [_character_row(character, known) for character in shown]
    if others := len(cast) - len(shown):
        found.append(TableRow("bz", [], [quiet(f"{count(others, 'more NPC')}, listed by `who`")]))
    found += (row for topic in TOPICS for row in topic.rows(known))
    if lapsed := known.lapsed:
        moves = ", ".join(map(str, lapsed[-_MOST_LAPSED:]))
        found.append(TableRow("f", ["Lapsed secrets"], [f"{'moves' if len(lapsed) > 1 else 'move'} {moves}"], []))
    # Within a group, such as the cast or the rolls, the order is the topic's own.
    return sorted(found, key=lambda row: row.key[:2] if row.key[0] == "c" else row.key[0])


def table_data(table: Table) -> Json:
    """Returns `table --json`."""
    known = unveiled(table)
    return topics_data(known) | {
        "characters": [character_data(each, known) for each in known.table.characters.values()]
    }


def topics_data(known: Unveiled) -> Json:
    """Returns `table --json` without its characters."""
    data = {key: value for topic in TOPICS for key, value in topic.data(known).items()}
    return data | ({"lapsed": known.lapsed} if known.lapsed else {})


def traits_data(entry: Entry, known: Unveiled) -> Json:
    traits = traits_of(entry)
    hidden = [trait.key for trait in traits if known.is_secret(trait, entry)]
    return {trait.key: trait.data(entry, known.table) for trait in traits} | (
        {"secret_traits": hidden} if hidden else {}
    )


def trait_in_words(trait: Trait[Any], entry: Entry, known: Unveiled) -> Phrase:
    items = trait.items(entry, known.table)
    return marked(joined(", ", items), is_secret=known.is_secret(trait, entry)) if items else []


def points_and_traits(character: Entry, known: Unveiled) -> Phrase:
    points: Phrase = [quiet("NPC")] if character.npc else [f"{character.points} FP"] if known.table.allowance else []
    brief = (trait for trait in TRAITS.values() if not trait.is_on_sheet)
    return joined("  ", [points, *(_labelled(trait, character, known) for trait in brief)])


def sheet_lines(character: Entry, known: Unveiled) -> list[Phrase]:
    lines = (_labelled(trait, character, known) for trait in TRAITS.values() if trait.is_on_sheet)
    return [line for line in lines if line]


def _labelled(trait: Trait[Any], character: Entry, known: Unveiled) -> Phrase:
    words = trait_in_words(trait, character, known)
    return [quiet(f"{trait.label}: "), *words] if words and not trait.has_panel else words


def _character_row(character: Entry, known: Unveiled) -> TableRow:
    secret = [quiet("secret")] if character.id in known.entries else []
    about = [secret, points_and_traits(character, known), aspects_in_a_row(character.aspects, known)]
    first, sheet = joined("  ", about), sheet_lines(character, known)
    whole = joined("\n", [first, *sheet])
    return TableRow(f"b{character.id:09}", [strong(character.name)], whole, first if sheet else None)


def character_data(character: Entry, known: Unveiled) -> Json:
    return {
        "name": character.name,
        "npc": character.npc,
        **aspects_data(character.aspects, known),
        "fate_points": None if character.npc else character.points,
        "player": character.player,
        "secret": character.id in known.entries,
        "picture": character.picture,
        **traits_data(character, known),
    }
