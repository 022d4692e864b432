"""Who is who, at the back of the book."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from events.types.base import EntryId
from projections.prose.mentions import whole
from projections.prose.names import whole_name
from projections.recap.formats.book.content import Data, PictureFile, spans_of
from projections.recap.formats.dossiers import Dossiers
from projections.table.notebook import Entry
from projections.text.capitals import ended
from projections.text.phrases import Phrase, joined, label, plain, strong

_SECTIONS = {"pc": "PCs", "npc": "NPCs", "place": "Places", "item": "Items", "thread": "Threads", "clock": "Clocks"}
_LONG = 900  # characters, above which an entry may run over a page's end


def entries_data(
    dossiers: Dossiers, pages: Mapping[EntryId, set[int]], picture_file: PictureFile, *, only_seen: bool
) -> list[Data]:
    """With `only_seen`, it leaves out those that are on no page."""
    found: list[Data] = []
    for kind, title in _SECTIONS.items():
        entries = [each for each in dossiers.entries.values() if each.kind == kind]
        entries = [each for each in entries if each.id in pages or not only_seen]
        for at, entry in enumerate(sorted(entries, key=lambda each: whole(each.name))):
            lines = [*_lines(dossiers, entry), *([_pages(pages[entry.id])] if entry.id in pages else [])]
            found.append(
                {
                    "section": None if at else title,
                    "lines": list(map(spans_of, lines)),
                    "face": picture_file(entry.picture) | {"caption": []} if entry.picture else None,
                    "is_long": sum(len(plain(line)) for line in lines) > _LONG,
                }
            )
    return found


def _lines(dossiers: Dossiers, entry: Entry) -> Iterator[Phrase]:
    """Yields the entry's note from the vault, with each of its lists run into one line."""
    lead: Phrase = [*ended([strong(whole_name(entry))]), " "]
    for kind, passages, _ in dossiers.blocks(entry):
        if kind == "part":
            lead = [label(f"{plain(passages[0].phrase)}:"), " "]
        elif kind != "portrait":
            are_sentences = all(plain(each.phrase).endswith((".", "!", "?")) for each in passages)
            yield [*lead, *joined(" " if are_sentences else " · ", (each.phrase for each in passages))]


def _pages(numbers: Iterable[int]) -> Phrase:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(sorted(numbers)), lambda at: at[1] - at[0])]
    text = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return [label("Page:" if text.isdecimal() else "Pages:"), " ", text]
