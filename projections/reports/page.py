"""The table as the pages get it with every move. Its size does not grow with the campaign."""

from collections.abc import Iterable
from itertools import islice

from projections.table.notebook import Entry
from projections.table.secrets import Unveiled, secrets_of
from projections.table.topic import Json, aspects_for_page
from projections.table.traits import traits_of
from projections.text.phrases import joined, plain
from projections.topics import TOPICS

# The latest of each. A page looks up the notebook for the rest.
_MOST_NPCS = 24
_MOST_SECRET = 12
_MOST_CLOCKS = 20
_MOST_THINGS = 40


def page_data(known: Unveiled) -> Json:
    """Returns the table apart from its entries."""
    return {key: value for topic in TOPICS for key, value in topic.page(known).items()}


def near_at_hand(known: Unveiled) -> tuple[list[Entry], bool]:
    """Returns the entries that a page gets with every move, and whether the notebook has more."""
    table, public, notebook = known.table, known.public, known.table.notebook
    at_hand = (who for topic in TOPICS for who in topic.at_hand(public))
    cast = {
        *(pc.id for pc in table.pcs),
        *(who for who in at_hand if who in table.characters),
        *islice(reversed(public.characters), _MOST_NPCS),
        *islice((id for id in reversed(secrets_of(public).entries) if id in table.characters), _MOST_SECRET),
    }
    near: Iterable[Entry] = (
        *map(table.characters.__getitem__, cast),
        *islice(reversed(notebook), _MOST_THINGS),
        *table.clocks[-_MOST_CLOCKS:],
        *notebook.where(_is_pc_away)[-_MOST_THINGS:],
        *islice((item for item in reversed(notebook.where(_is_held)) if item.holder in cast), _MOST_THINGS),
    )
    by_id = {entry.id: entry for entry in near}
    return [by_id[id] for id in sorted(by_id)], len(by_id) < len(notebook) + len(table.characters)


def entry_for_page(entry: Entry, known: Unveiled) -> Json:
    """What is false or empty is left out. The sheet is the one that a roll would use, and secret changes come apart."""
    is_secret = entry.id in known.entries
    public = entry if is_secret or known.table is known.public else known.public.entry(entry.id)
    described: Json = {
        "id": entry.id,
        "kind": entry.kind,
        "name": entry.name,
        "player": entry.player,
        "points": entry.points,
        "holder": entry.holder,
        "size": entry.size,
        "filled": entry.filled,
        "picture": entry.picture,
        "is_picture_secret": entry.picture != public.picture,
        "left": None if entry.is_present else entry.status,
        "is_secret": is_secret,
        "aspects": aspects_for_page(entry.aspects, known) if entry.is_present else None,
        "traits": [],
    }
    for trait in traits_of(entry):
        is_drawn = trait.has_panel or trait.is_on_sheet
        is_changed = trait.of(public) != trait.of(entry)
        if is_drawn and (entry.is_present or trait.has_panel):
            described[trait.key] = trait.page(public, known.table)
        if is_changed and trait.has_panel:
            described[f"secret_{trait.key}"] = trait.page(entry, known.table)
        elif (is_changed or not is_drawn) and (items := trait.items(entry, known.table)):
            described["traits"] += [{"label": trait.label, "text": plain(joined(", ", items)), "is_secret": is_changed}]
    return {key: value for key, value in described.items() if value}


def _is_pc_away(entry: Entry) -> bool:
    return entry.kind == "pc" and entry.status == "away"


def _is_held(entry: Entry) -> bool:
    return entry.is_present and entry.holder is not None
