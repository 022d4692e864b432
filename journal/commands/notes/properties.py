"""A file's front matter, in YAML, TOML or JSON, and what it says of the file's secrecy."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress

import yaml

from events.errors import Invalid
from journal.commands import front_matter
from journal.commands.notes.parting import SURE, Hiding, Secret
from projections.text.secrecy.labels import name_label
from projections.text.secrecy.words import Weight, label_word_in, plain_words, spaced, weight

Properties = dict[str, list[str]]  # by their names in lower case

_PROPERTY = re.compile(r"\s*(?:[a-z][\w-]*:\s|\{)")
_TOML = re.compile(r"\s*+\+\+\+[ \t]*+\n.*?^\+\+\+[ \t]*+$\n?", re.DOTALL | re.MULTILINE)
_LONGEST = 50_000
_YES, _NO = ("true", "yes", "on", "1", "only"), ("false", "no", "off", "0", "", "null", "~", "none")
_TAGS = ("tag", "tags", "cssclass", "cssclasses", "category", "categories", "keywords")
_SHOWN = r"public|players?|(?:players?|pc)[ _-]?(?:visible|facing|safe)|(?:visible|shown?)[ _-]?to[ _-]?players"
# These may say `gm` of who wrote the notes, or ran the game.
_PEOPLE = r"[gd]m|.*(?:author|player|by|attend|present|cast|name).*"


def size_of(text: str) -> int:
    """Returns how many characters the front matter takes. Prose between two rules is not front matter."""
    if toml := _TOML.match(text[:_LONGEST]):
        return toml.end()
    if text.lstrip().startswith('{"') or text.startswith("{\n"):
        with suppress(ValueError, RecursionError):
            return json.JSONDecoder().raw_decode(text[:_LONGEST], text.index("{"))[1]
    parts = front_matter.Parts.of(text)
    is_meant = bool(_PROPERTY.match(parts.properties))
    with suppress(Invalid):
        is_meant = is_meant or bool(front_matter.read(parts.properties))
    return len(text) - len(parts.body) if is_meant else 0


def unfenced(head: str) -> str:
    return "".join(f"{line}\n" for line in head.split("\n") if line.rstrip() not in ("---", "...", "+++"))


def read(head: str) -> Properties:
    """Returns the properties of front matter that has its fences. One inside another counts by its own name."""
    text = unfenced(head)
    try:
        if head.lstrip().startswith("+++"):
            return dict(_flat(tomllib.loads(text)))
        # JSON is YAML too.
        if not text.lstrip().startswith("{"):
            front_matter.read(text)
        return dict(_flat(yaml.load(text[:_LONGEST], yaml.BaseLoader)))
    except (Invalid, tomllib.TOMLDecodeError, yaml.YAMLError, RecursionError) as error:
        problem = error.problem if isinstance(error, Invalid) else "Its front matter cannot be read."
        raise Invalid(problem, 'A value that holds a colon needs quotes: title: "Act 1: Dawn".') from None


def hiding_of(properties: Properties) -> Hiding | None:
    """Returns why the whole file is the GM's, if a property says that it is."""
    for key, values in properties.items():
        is_yes, is_no = ({value.lower() for value in values} <= set(words) for words in (_YES, _NO))
        if values and ((is_yes and name_label(key)) or (is_no and values[0] and re.fullmatch(_SHOWN, key))):
            return SURE
        if word := next(filter(None, (_label_in(key, value) for value in values)), ""):
            return Hiding(word, "its front matter")
    return None


def hidden_in(properties: Properties) -> Iterator[Secret]:
    """Yields the words of each property that has a name such as `gm_notes`. `gm` alone only says who that is."""
    for key, values in properties.items():
        is_words = not {value.lower() for value in values} <= {*_YES, *_NO}
        if is_words and key not in ("gm", "dm") and (word := name_label(key)):
            yield Secret(0, "\n".join(values), Hiding(word, "its front matter"))


def _label_in(key: str, value: str) -> str:
    if key in _TAGS:
        tags = re.split(r"[,/#\s]+", value)
        return name_label(value) or next(filter(None, (label_word_in(tag) or name_label(tag) for tag in tags)), "")
    least = Weight.STRONG if re.fullmatch(_PEOPLE, key) else Weight.WEAK
    return name_label(value) if key == "title" or weight(plain_words(spaced(value))) >= least else ""


def _flat(data: object, depth: int = 3) -> Iterator[tuple[str, list[str]]]:
    inner = []
    for key, value in data.items() if isinstance(data, Mapping) and depth else ():
        inner.append(value)
        if not isinstance(value, Mapping):
            values = value if isinstance(value, list) else [value]
            yield str(key).lower(), [str(each) for each in values if not isinstance(each, list | Mapping)]
    for value in inner[:100]:
        yield from (
            (key, values) for key, values in _flat(value, depth - 1) if name_label(key) or key in (*_TAGS, "players")
        )
