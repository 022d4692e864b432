"""Names for files that every system, and Obsidian, accepts."""

import re
import unicodedata
from functools import lru_cache

from events.text import printable, spelling

# What Windows refuses, what ends an Obsidian link, and what could be read as markup inside one.
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*#^\[\]%=$`~]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\.|$)", re.IGNORECASE)
_MOST_BYTES = 100


def file_key(name: str) -> str:
    """Returns a key shared by names that some system takes for one file. Windows compares capitals, where ı is i."""
    return spelling(name.upper())


@lru_cache(maxsize=10_000)
def safe_name(name: str) -> str:
    shown = "".join(each for each in printable(name) if unicodedata.category(each) not in ("Cc", "Cn"))
    text = " ".join(_NOT_IN_FILE_NAMES.sub(" ", unicodedata.normalize("NFC", shown)).split())
    text = text.encode()[:_MOST_BYTES].decode(errors="ignore").strip(". ") or "Unnamed"
    # Obsidian would take Plan.md for the note Plan.
    text = re.sub(r"\.(?=md$)", " ", text, flags=re.IGNORECASE)
    return f"_{text}" if _DEVICE.match(text) else text


def unnumbered(name: str) -> str:
    """Returns a name without the number that tells it from another: Guard for Guard (2)."""
    return re.sub(r" \([0-9]+\)$", "", name)
