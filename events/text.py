"""Users' text: what is kept of it, what may reach a screen, and how it is compared."""

import json
import re
import unicodedata
from functools import cache

_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# Direction overrides are kept in the journal, but would reorder a terminal's own text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# JSON allows these unescaped, but terminals obey them and some readers split lines at them.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Letters and marks that Unicode does not take apart.
_PLAIN = dict(zip("øłđıħ’‘ʼ“”", "oldih'''\"\"", strict=True)) | {"æ": "ae", "œ": "oe"}
_STRAIGHT_QUOTES = str.maketrans("’‘ʼ“”", "'''\"\"")
_KANA_VOICING = "\u3099\u309a"


def clean(text: str) -> str:
    """Returns the text without control characters, except for tabs and line breaks, which become newlines."""
    return _CONTROLS.sub("", _BREAKS.sub("\n", text))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def json_line(data: object) -> str:
    return safe_json(json.dumps(data, ensure_ascii=False))


def safe_json(text: str) -> str:
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def simplified(text: str) -> str:
    """Returns the text without case or accents. Each character is changed on its own, so a match can be traced back."""
    return text.lower() if text.isascii() else "".join(map(_simplified_character, text))


@cache
def _simplified_character(character: str) -> str:
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return "".join(_PLAIN.get(part, part) for part in parts if part in _KANA_VOICING or not unicodedata.combining(part))


def spelling(name: str) -> str:
    """Returns the form in which names are compared: letter case does not count, and accents do."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).translate(_STRAIGHT_QUOTES)
