"""Records and pictures as the lines of an export."""

import base64
import json
import re
from contextlib import suppress
from typing import Annotated

from pydantic import Field, JsonValue, ValidationError

from events.errors import Invalid
from events.store.codec import canonical
from events.store.pictures import Picture
from events.store.record import FORMAT, Record
from events.types.base import Value

_NOT_ASCII = re.compile("[^ -~]+")
_Count = Annotated[int, Field(ge=1, lt=2**31)]


class _Line(Value):
    format: int
    seq: _Count
    at: str
    kind: str
    move: _Count | None
    parent: _Count | None
    corrects: _Count | None
    head: _Count
    tip: _Count
    events: list[JsonValue]
    follows: str
    checksum: str
    author: str | None = None
    token: str | None = None
    origin: str | None = None
    records: _Count | None = None


class _PictureLine(Value):
    format: int
    picture: str
    data: str


class NotJson(Invalid):
    """A line is not JSON. If it is the last line, the export was cut short."""


def to_line(record: Record, records: int | None = None) -> str:
    """Returns the record as a line of an export. `records` is the export's total, given only for the first line."""
    fields = {"format": FORMAT, **({"records": records} if records else {}), **record._asdict()}
    events = fields.pop("events")
    # Windows PowerShell changes any other character on its way to a file.
    escaped = _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], events)
    return f'{json.dumps(fields)[:-1]}, "events": {escaped}}}\n'


def from_line(text: str) -> tuple[Record, int | None]:
    """Returns the line's record, and the export's total of records if the line states it."""
    try:
        line = _Line.model_validate_json(text, strict=True)
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise NotJson("It is not JSON, or was cut short.", "Import takes a file written by `export`.") from None
        if newer := re.search(r'"format":\s*(\d{1,9})', text):
            _require_format(int(newer[1]))
        raise Invalid("It is not a fatelog record.", "Import takes a file written by `export`.") from None
    _require_format(line.format)
    record = Record._make(getattr(line, name) for name in Record._fields)._replace(events=canonical(line.events))
    if record.checksum != record.digest():
        raise Invalid("Its checksum does not match.", "Import the export unedited, then use `amend`.")
    return record, line.records


def picture_line(picture: Picture) -> str:
    return f'{{"format": {FORMAT}, "picture": "{picture.id}", "data": "{base64.b64encode(picture.data).decode()}"}}\n'


def picture_in(text: str) -> Picture | None:
    """Returns the line's picture, or None if it is some other line."""
    if '"events"' in text:
        return None
    try:
        line = _PictureLine.model_validate_json(text, strict=True)
    except ValidationError:
        return None
    _require_format(line.format)
    with suppress(ValueError):
        if (picture := Picture(line.picture, base64.b64decode(line.data))).is_sound:
            return picture
    raise Invalid("Its picture does not match its checksum.", "Import the export unedited.")


def _require_format(version: int) -> None:
    if not 1 <= version <= FORMAT:
        raise Invalid(f"It is in format {version}, and this fatelog reads formats 1 to {FORMAT}.", "Upgrade fatelog.")
