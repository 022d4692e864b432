"""Names and words, written so that exact mode reads them back as they are.

Each is plain where plain text can mean nothing else, and otherwise in braces.
"""

import re
from collections.abc import Iterable

from events.text import simplified
from events.types.base import AspectId, AspectOwner, EntryId, Worded
from events.types.dice import Throw
from events.types.formatting import Formatting, WordsOnly
from events.types.rolls import Holder
from journal.syntax import dice, values, wishes
from journal.syntax.formatting import LETTERS, PARAGRAPH
from journal.syntax.lexer import Word, escaped
from journal.syntax.lookups import characters, is_someone_at
from journal.syntax.names import RESERVED, could_mean
from journal.syntax.values import LADDER, VERSUS
from projections.table.state import Table

# Left for `re` to compile when first used, since every move pays for what this module does at import.
_WORD = r"[^\W_][\w'’.,-]*+"
_TIDY = rf"(?!\d){_WORD}(?: {_WORD})*+"
_SYNTAX = r"""["“”„{}\\]|^@|(?<!\S)(?:[/:](?!\S)|[-–—]{1,2}[^\W\d])|:$|："""
_OPTION_START = r"(?<!\S)(?=[-–—]-?[^\W\d])"
_KEYWORDS = frozenset((*RESERVED, *VERSUS, *LADDER))


class Writer:
    def __init__(self, table: Table) -> None:
        """`table` is as it stood just before the move."""
        self.table = table

    def entry(self, id: EntryId, *, before_name: bool = False) -> str:
        """Returns the entry's name or, if others share that, its id. `before_name` says that another name follows."""
        if not self.table.has(id):
            return f"{{#{id}}}"
        entry = self.table.entry(id)
        name, others = (
            entry.name,
            [other for each in self.table.entries() if each.id != id for other in (each.name, *each.aliases)],
        )
        rivals = [other for other in others if could_mean(name, other)]
        if entry.is_character and entry.is_present and not before_name:
            # A present character's whole name wins, unless the syntax after it continues another name.
            rivals = [
                other for other in rivals if not simplified(other).removeprefix(simplified(name)).strip()[:1].isalpha()
            ]
        elif any(could_mean(name, former) for former in entry.names[1:]):
            rivals.append(name)
        if _is_tidy(name) and not rivals:
            return name
        return f"{{#{id}}}" if name in others else braced(name)

    def several(self, ids: Iterable[EntryId]) -> str:
        return " and ".join(self.entry(id, before_name=True) for id in ids)

    def keyword(self, word: str) -> str:
        """Returns a word such as `party`, which would otherwise yield to a character who has it in their name."""
        return f"{{#{word}}}" if characters(self.table).called([word]) else word

    def holder(self, holder: Holder | AspectOwner, *, before_name: bool = False) -> str:
        if holder == "game" and characters(self.table).found([holder]):
            return "{#game}"
        return self.entry(holder, before_name=before_name) if isinstance(holder, int) else holder or "scene"

    def aspect(self, id: AspectId, owner: AspectOwner, rivals: Iterable[str] = ()) -> str:
        """Returns the aspect's name or, if that could mean another, its id. The owner's aspects are read first.

        `rivals` are other names that could stand in its place.
        """
        own = self.table.aspects_of(owner) if self.table.can_have_aspects(owner) else {}
        among = own if id in own else self.table.aspects_in_play()
        if (name := among.get(id)) is None:
            return f"{{#{id}}}"
        others = [*(other for each, other in among.items() if each != id), *rivals]
        if any(
            simplified(other) == simplified(name) or (id not in own and could_mean(name, other)) for other in others
        ):
            return f"{{#{id}}}"
        return quoted(name)

    def dice(self, thrown: Throw) -> str:
        """Returns the dice, in brackets if an aspect's name could be taken for them."""
        text = dice.as_typed(thrown)
        return f"[{text}]" if any(text in name for name in self.table.aspects_in_play().values()) else text

    def newcomer(self, name: str) -> str:
        is_plain = _is_tidy(name) and not characters(self.table).found(name.split()[:1])
        return f"@{name if is_plain else braced(name)}"


def quoted(name: str) -> str:
    """Returns a known name that stands among others."""
    is_plain = not re.search(_SYNTAX, name) and not dice.looks_like(name) and not _has_wish(name)
    return f'"{name}"' if is_plain else braced(name)


def new_name(name: str, *, colons: bool = False) -> str:
    """Returns a new name or title. `colons` says that one may stand in it without beginning the story's words."""
    has_colon = ": " in name and (not colons or bool(re.search(values.SENTENCE_END, name)))
    has_slip = re.search(f"(?i){values.ARROW}|played by|player:", name) or not set(values.BARE_OPTIONS).isdisjoint(
        name.lower().split()[:-1]
    )
    return braced(name) if has_colon or has_slip or re.search(_SYNTAX, name) or _has_wish(name) else name


def story(ask: Worded, table: Table) -> str:
    words, formatting = ask.words, isinstance(ask, WordsOnly) and ask.formatting
    text = re.sub(_OPTION_START, r"\\", _formatted(words, formatting) if formatting else escaped(words))
    return rf"\&{text}" if ask.public and wishes.in_words(words, is_someone_at(table)) else text


def _formatted(words: str, formatting: Formatting) -> str:
    bullet, done = formatting.bullet, 0
    parts = [PARAGRAPH] if formatting.opens_paragraph else []
    parts += [rf"\l{{{'>' * bullet.depth}{bullet.sign}}} "] if bullet else []
    for each in formatting.stressed:
        letters, inside = "".join(map(LETTERS.__getitem__, each.stresses)), escaped(words[each.start : each.end])
        parts += [escaped(words[done : each.start]), f"\\{letters}{{", inside.replace("}", r"\}"), "}"]
        done = each.end
    return "".join([*parts, escaped(words[done:])])


def braced(name: str) -> str:
    return "{" + r"\&" * _has_wish(name) + re.sub(r"[\\{}]|^#", r"\\\g<0>", name) + "}"


def _is_tidy(name: str) -> bool:
    """True if the name is ordinary words, none of which a move uses for something else."""
    words = name.lower().split()
    return (
        bool(re.fullmatch(_TIDY, name))
        and _KEYWORDS.isdisjoint(words)
        and not any(map(dice.looks_like, words))
        and not _has_wish(name)
    )


def _has_wish(name: str) -> bool:
    words = [Word(word) for word in name.split()]
    is_label = wishes.bare_label(words, is_title=True) or wishes.bare_label(words, is_character=True)
    return bool(is_label) or wishes.in_names(words)
