"""What could come next in a line, from the table that its seat can see."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import click

from events.text import fold
from events.types.cards import is_red
from journal.commands.catalog import CATALOG
from journal.moves.offers import legal_moves
from journal.moves.sides import VERSUS
from journal.syntax import dice
from journal.syntax.command import Channel, Command
from journal.syntax.lexer import Word
from journal.syntax.lookups import aspects_in_play, aspects_of, characters, named
from journal.syntax.names import FILLER, Names
from journal.syntax.parser import find
from projections.game.notebook import Entry
from projections.game.seats import Seat
from projections.game.secrets import unveiled
from projections.game.state import Table

Key = TypeVar("Key")
_CARD_MOVES = ("complicate", "play", "flip", "accept")
_IN_PLAY = ("roll", "invoke", "compel", "outcome", *_CARD_MOVES)
_ENTRIES: dict[str, Callable[[Entry], bool]] = {
    "about": lambda entry: True,
    "who": lambda entry: True,
    "retire": lambda entry: entry.is_present,
    "return": lambda entry: not entry.is_present,
    "resolve": lambda entry: entry.status == "open",
}


class Choice(NamedTuple):
    word: str  # outside the story's words, always one word, since a shell would split a name
    about: str = ""
    in_story: bool = False


def complete(
    table: Callable[[], Table], seat: Seat, channel: Channel, before: Sequence[str], start: str
) -> list[Choice]:
    """`before` is the line's words so far, and `start` the one being typed."""
    command = find(before[0].rstrip(":"), CATALOG) if before else None
    if command and command.holds_move and before[1:] and before[1].isdigit():
        return complete(table, seat, channel, before[2:], start)
    if (not before and start[:1] != ">") or list(before) == ["help"]:
        return _commands(table, seat, channel, start.lower())
    prose = not before or before[0][:1] == ">" or (command and command.style == "prose")
    if prose or any(word.endswith(":") for word in before):
        return _in_story(table(), start)
    if command is None:
        return []
    options = {name: each for name, each in command.options.items() if not each.hidden}
    if start.startswith("-"):
        return [Choice(name, each.help or "") for name, each in options.items() if name.startswith(start)]
    # Only a line that may look among secrets is offered them, and the table has none unless its viewer sees them.
    secret = command.name == "reveal" or "--secret" in before
    known = unveiled(table()).table if secret else table()
    if (option := options.get(before[-1])) and not option.is_flag:
        return _values(known, option, start)
    words = [Word(word) for word in before[1:] if word not in options]
    if command.name == "reveal" and not words:
        return _named(named(table().secrets.entries.values(), ""), start)
    return _arguments(known, seat, command.name, words, start)


def _commands(table: Callable[[], Table], seat: Seat, channel: Channel, start: str) -> list[Choice]:
    every = (CATALOG.get(name) for name in CATALOG.names if name.startswith(start))
    begun = [each for each in every if each and _usable(each, seat, channel)]
    if channel == "prompt" and start:
        # In play a letter or two means the move that the table is waiting for.
        expected = {"roll", *(offer.command for offer in legal_moves(table(), seat, _IN_PLAY[1:]))}
        likely = [each for each in begun if each.name in expected]
        begun = likely if len(likely) == 1 else begun
    found = [Choice(each.name, each.get_short_help_str(60)) for each in begun]
    return [*found, Choice("quit", "Leave the prompt.")] if channel == "prompt" and "quit".startswith(start) else found


def _usable(command: Command, seat: Seat, channel: Channel) -> bool:
    return channel in command.channels and (seat.kind == "owner" or seat.kind in command.seats.kinds)


def _in_story(table: Table, start: str) -> list[Choice]:
    """Each word of a name that begins so, as the name spells it, keeping any quote or bracket before it."""
    letters = start.lstrip(">\"“‘'([*_")
    found: dict[str, str] = {}
    for entry in table.entries() if letters else ():
        for word in entry.name.split():
            if (
                fold(word).startswith(fold(letters))
                and word.lower() not in FILLER
                and word[0].isalpha()
                and not word.islower()
            ):
                found.setdefault(word.rstrip(",:"), entry.name)
    return [Choice(start[: len(start) - len(letters)] + word, name, in_story=True) for word, name in found.items()]


def _values(table: Table, option: click.Option, start: str) -> list[Choice]:
    if option.metavar == "WHO":
        return _named(characters(table), start)
    return _keywords(getattr(option.type, "choices", ["last", "all"] if option.name == "session" else []), start)


def _arguments(table: Table, seat: Seat, command: str, words: list[Word], start: str) -> list[Choice]:
    cast = characters(table)
    if command in _CARD_MOVES:
        return _keywords(dict.fromkeys(_cards(table, seat, command, [word.upper() for word in words])), start)
    if command in ("roll", "odds"):
        return _side(table, words, start) + _keywords(["cards"] if command == "odds" and not words else [], start)
    if command == "give":
        items = named((each for each in table.notebook if each.kind == "item" and each.is_present), "")
        if words[1:]:
            return _named(items, start)
        holders = ["pool", *(["gm"] if table.gm else []), *(["scene"] if items.names else [])]
        return _named(cast, start, None if items.names else {pc.id for pc in table.pcs}) + _keywords(holders, start)
    if command in _ENTRIES:
        return [] if words else _named(named(filter(_ENTRIES[command], table.entries()), ""), start)
    if command in ("invoke", "compel", "outcome") and not words:
        offers = legal_moves(table, seat, [command])
        rolls = {offer.roll for offer in offers}
        among = (
            {who for who, roll in table.untold.items() if roll in rolls}
            if command == "outcome"
            else {offer.who or 0 for offer in offers}
        )
        return _named(cast, start, among or ({pc.id for pc in table.pcs} if command == "compel" else set()))
    if command not in ("say", "player", "invoke", "compel", "aspect", "rename", "reveal"):
        return []
    if not words:
        others = named((each for each in table.notebook if each.is_present and command == "rename"), "")
        return (
            _named(cast, start)
            + _named(others, start)
            + _keywords(["scene"] if command in ("aspect", "rename") else [], start)
        )
    return _aspects(table, command, words, start)


def _aspects(table: Table, command: str, words: list[Word], start: str) -> list[Choice]:
    size, who = characters(table).longest(words)
    of_owner = command in ("aspect", "rename", "reveal") and len(words) == max(size, 1)
    if of_owner and (len(who) == 1 or words[0].means("scene")):
        return _named(aspects_of(table, None if words[0].means("scene") else who[0]), start, longest=True)
    if command in ("invoke", "compel") and len(who) == 1 and size == len(words):
        own, in_play = aspects_of(table, who[0]), aspects_in_play(table, who[0])
        found = _named(own, start, longest=True)
        others = _named(in_play, start, in_play.names.keys() - own.names.keys(), longest=True)
        return found if found and start else found + others
    return []


def _side(table: Table, words: list[Word], start: str) -> list[Choice]:
    against = next((at + 1 for at, word in enumerate(words) if word.means(*VERSUS)), 0)
    side = words[against:]
    if not side:
        return _named(characters(table), start)
    size, who = characters(table).longest(side)
    if len(who) != 1:
        return []
    own = aspects_of(table, who[0])
    used = {hit for word in side[size:] if not dice.looks_like(word) for hit in own.matches([word])[:1]}
    return _named(own, start, own.names.keys() - used, longest=True) + _keywords([] if against else ["vs"], start)


def _cards(table: Table, seat: Seat, command: str, before: list[str]) -> Iterator[str]:
    offers = legal_moves(table, seat, [command])
    if not before:
        yield from (offer.card for offer in offers if offer.card)
    elif command == "play" and before[-1] == "ON":
        yield from (offer.on for offer in offers if offer.on)
    elif command == "play" and "ON" not in before and offers:
        progress = [offer for offer in offers if offer.on]
        if table.game.exhausted or all(card[1:] and is_red(card) for card in before):
            yield from (offer.card for offer in progress if offer.card and offer.card not in before)
            yield from ["on"] if table.game.complications[1:] else []


def _named(names: Names[Key], start: str, among: set[Key] | None = None, *, longest: bool = False) -> list[Choice]:
    handles = (
        (names.handle(key, start, longest=longest), name)
        for key, name in names.names.items()
        if among is None or key in among
    )
    return [Choice(handle, name) for handle, name in handles if handle]


def _keywords(words: Iterable[str], start: str) -> list[Choice]:
    return [Choice(word) for word in words if fold(word).startswith(fold(start))]
