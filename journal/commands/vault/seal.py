"""The `fatelog` property, by which a note is known wherever it is moved and whatever it is called."""

import re
import unicodedata
from typing import NamedTuple

from events.store.record import checksum
from projections.table.seats import AUDIENCES, Seat

# A pattern and not the YAML, so that a note is still known when someone has broken its other properties.
_SEAL = re.compile(r"""^["']?fatelog["']?: +["']?c(\w+)-(?:(gm|table)-(\w+)-)?([\w-]+)["']?\s*$""", re.MULTILINE)
_VIEWERS = {viewer.audience: viewer for viewer in AUDIENCES}


class Seal(NamedTuple):
    campaign: str
    # A note from 0.2.0 has neither of these, and its one name is a checksum of its name and text together.
    viewer: Seat | None
    key: str | None  # what the note is about
    # The `digest` of each name that fatelog gave: the file's, and then its aliases. Any other name is the user's.
    names: tuple[str, ...]

    @classmethod
    def among(cls, properties: str) -> "Seal | None":
        found = _SEAL.search(properties)
        return found and cls(found[1], _VIEWERS.get(found[2]), found[3], tuple(found[4].split("-")))

    def __str__(self) -> str:
        assert self.viewer and self.key
        return "-".join([f"c{self.campaign}", self.viewer.audience, self.key, *self.names])


def digest(name: str, length: int = 6) -> str:
    return checksum(ascii(unicodedata.normalize("NFC", name)))[:length]
