"""The notes of release 0.2.0, which have no markers. Their checksum shows which of their lines fatelog wrote."""

import hashlib
import re
from collections.abc import Mapping
from itertools import islice

from journal.commands import front_matter
from journal.commands.front_matter import Value
from journal.commands.vault.block import Body, title_of
from projections.recap.formats.file_names import file_key
from projections.recap.formats.obsidian import PROPERTIES, name_for

_MOST_HEADINGS = 20  # that are tried as the start of fatelog's text


def body(text: str, properties: Mapping[str, Value], stem: str, checksum: str) -> Body:
    """Returns the body with fatelog's text as its block. If that was changed, all of the text counts as the user's."""
    kind = str(properties.get("kind"))
    head = front_matter.changed("", {key: properties.get(key) for key in PROPERTIES.get(kind, ())})
    for start in (each.start() for each in islice(re.finditer("^# ", text, re.MULTILINE), _MOST_HEADINGS)):
        # The checksum covers the file's name too, which the user may have changed.
        for name in {stem, name_for(kind, title_of(text[start:]))}:
            digest = hashlib.sha256(f"{file_key(f'{name}.md')}\n{head}---\n\n".encode(errors="replace"))
            for line in re.compile(r"([^\r\n]*)(?:\r?\n|\Z)").finditer(text, start):
                digest.update(f"{line[1]}\n".encode(errors="replace"))
                if digest.hexdigest().startswith(checksum):
                    return Body(text[:start], text[start : line.end(1)], text[line.end(1) :])
    return Body(text, "", "")
