"""What could come next in a command, from the visible table alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from events.cards import is_red, is_red_ace, known
from events.text import fold
from journal.language import dice
from journal.language.names import Names
from journal.language.rolls import aspects_in_play
from journal.language.splitter import Word
from journal.language.typed import aspects_of, characters
from projections.table.state import Dilemma, Table

Key = TypeVar("Key")


class Choice(NamedTuple):
    word: str  # always one word, since a shell would split a name
    about: str = ""


def choices(table: Table, command: str, before: Sequence[str], start: str) -> list[Choice]:
    """`before` is the arguments so far, without options; `start` is the word being typed."""
    words = [Word(word) for word in before]
    if command in ("complicate", "play", "flip", "accept"):
        game = table.in_play
        cards = _cards(game, command, [word.upper() for word in before]) if game else []
        return _keywords(cards, start)
    if command in ("roll", "odds"):
        return _side(table, words, start) + _keywords(["cards"] if command == "odds" and not words else [], start)
    if command == "give":
        return _named(characters(table), start, {pc.id for pc in table.pcs}) + _keywords(
            ["pool", "gm"] if table.gm else ["pool"], start
        )
    if command not in ("say", "retire", "outcome", "invoke", "compel", "aspect", "rename", "--player"):
        return []
    if not words:
        rolling = {side.who for roll in table.open_rolls for side in roll.sides}
        among = {"invoke": rolling, "outcome": rolling, "compel": {pc.id for pc in table.pcs}}.get(command)
        return _named(characters(table), start, among) + _keywords(
            ["scene"] if command in ("aspect", "rename") else [], start
        )
    size, who = characters(table).longest(words)
    if command in ("aspect", "rename") and len(words) == max(size, 1) and (len(who) == 1 or words[0].means("scene")):
        return _named(aspects_of(table, None if words[0].means("scene") else who[0]), start, longest=True)
    if command in ("invoke", "compel") and len(who) == 1 and size == len(words):
        own, in_play = aspects_of(table, who[0]), aspects_in_play(table, who[0])
        found = _named(own, start, longest=True)
        others = _named(in_play, start, in_play.names.keys() - own.names.keys(), longest=True)
        return found if found and start else found + others
    return []


def _side(table: Table, words: list[Word], start: str) -> list[Choice]:
    against = next((place + 1 for place, word in enumerate(words) if word.means("vs")), 0)
    side = words[against:]
    if not side:
        return _named(characters(table), start)
    size, who = characters(table).longest(side)
    if len(who) != 1:
        return []
    own = aspects_of(table, who[0])
    used = {hit for word in side[size:] if not dice.looks_like(word) for hit in own.matches([word])[:1]}
    return _named(own, start, own.names.keys() - used, longest=True) + _keywords([] if against else ["vs"], start)


def _cards(game: Dilemma, command: str, before: list[str]) -> Iterator[str]:
    if game.turn != ("gm" if command == "complicate" else "player"):
        return
    hand = [card for card in known(game.hand) if card not in before]
    if command == "play" and before[-1:] == ["ON"]:
        yield from game.complication_cards or ["layer"]
    elif command == "play" and before:
        if "ON" not in before and (game.exhausted or all(card[-1:] in "HD" for card in before)):
            yield from (card for card in hand if game.exhausted or is_red(card))
            yield from ["on"] if len(game.complications) > 1 else []
    elif not before:
        yield from {
            "play": hand,
            "complicate": known(game.gm_hand),
            "accept": game.complication_cards,
            "flip": [card for card in hand if is_red_ace(card) and len(game.layers) > 1],
        }[command]


def _named(names: Names[Key], start: str, among: set[Key] | None = None, *, longest: bool = False) -> list[Choice]:
    handles = (
        (names.handle(key, start, longest=longest), name)
        for key, name in names.names.items()
        if among is None or key in among
    )
    return [Choice(handle, name) for handle, name in handles if handle]


def _keywords(words: Iterable[str], start: str) -> list[Choice]:
    return [Choice(word) for word in words if fold(word).startswith(fold(start))]
