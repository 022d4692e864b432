"""The YAML properties at the top of a Markdown file. Changing some leaves every other character as it was."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import yaml

from events.errors import Invalid
from events.text import safe_json

_FENCED = re.compile(
    r"(\ufeff?\s*+(?<![^\n\ufeff])---[ \t]*+\r?\n)(.*?)^((?:---|\.\.\.)[ \t]*+(?:\r?\n|\Z))", re.S | re.M
)
_LONGEST = 50_000  # characters. The parser is slow

Value = str | list[str]


class Parts(NamedTuple):
    """A file's text, cut at its fences. Without front matter, all of it is the body."""

    opening: str
    properties: str
    closing: str
    body: str

    @classmethod
    def of(cls, text: str) -> "Parts":
        found = _FENCED.match(text)
        return cls(found[1], found[2], found[3], text[found.end() :]) if found else cls("", "", "", text)


class Property(NamedTuple):
    value: Value  # as written, with no guess at its type
    start: int
    end: int  # of its last line


@lru_cache(maxsize=10_000)  # a vault reads each note's twice
def read(text: str) -> dict[str, Property]:
    """Returns each property of the YAML, and refuses text that is no list of properties."""
    if len(text) > _LONGEST:
        raise Invalid(f"Its front matter is over {_LONGEST:,} characters.")
    try:
        root = yaml.compose(text, yaml.BaseLoader)
        if root is not None and (not isinstance(root, yaml.MappingNode) or root.flow_style):
            raise Invalid("Its front matter is no list of properties.")
        return {str(key.value): _property(text, key, value) for key, value in (root.value if root else ())}
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise Invalid(f"Its front matter is not YAML{f', at line {mark.line + 2}' if mark else ''}.") from None


def changed(text: str, values: Mapping[str, Value | None], line_end: str = "\n") -> str:
    """Returns the YAML with those values, and without the properties whose value is None."""
    present = read(text)
    text += "".join(_written(key, values[key], line_end) for key in values if key not in present)
    for key, (value, start, end) in sorted(present.items(), key=lambda each: -each[1].start):
        if values.get(key, value) != value:
            text = text[:start] + _written(key, values[key], line_end) + text[end:]
    return text


def _property(text: str, key: yaml.Node, node: yaml.Node) -> Property:
    value = node.value if isinstance(node, yaml.ScalarNode) else ""
    if isinstance(node, yaml.SequenceNode):
        value = [each.value for each in node.value if isinstance(each, yaml.ScalarNode)]
    end = max(key.end_mark.index, _end(node))
    return Property(value, key.start_mark.index - key.start_mark.column, text.find("\n", end - 1) + 1 or len(text))


def _end(node: yaml.Node) -> int:
    """Returns where a value's last word ends. The parser's own end of a list takes in the comments after it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _end(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])
    return int(node.end_mark.index)


def _written(key: str, value: Value | None, line_end: str) -> str:
    """Returns a property's lines. A value that is no list must be a plain word or date."""
    if value is None:
        return ""
    if isinstance(value, list) and value:
        return f"{key}:{line_end}" + "".join(f"  - {_quoted(each)}{line_end}" for each in value)
    return f"{key}: {value}{line_end}"


def _quoted(text: str) -> str:
    """Returns the text as a YAML string. Brackets are escaped, since Obsidian would make a link of them."""
    quoted = safe_json(json.dumps(text, ensure_ascii=False))
    return re.sub("[\\[\ufeff\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):04x}", quoted)
