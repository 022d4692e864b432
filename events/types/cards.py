"""The 32 cards: Ace to 8 in four suits, written `AH` or `5S`."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

Card = Annotated[str, Field(pattern=r"^[A2-8][HDSC]$")]
# None is a card that is known to be there, but not known: in a physical game, or to this audience.
Hidden = Card | None
BlackSuit = Literal["S", "C"]
Role = Literal["gm", "player"]

RANKS = "A2345678"
SUITS = {"H": "♥", "D": "♦", "S": "♠", "C": "♣"}


def value(card: Card) -> int:
    return RANKS.index(card[0]) + 1


def is_red(card: Card) -> bool:
    return card[1] in "HD"


def is_red_ace(card: Card) -> bool:
    return is_red(card) and value(card) == 1


def known(cards: Iterable[Hidden]) -> list[Card]:
    return [card for card in cards if card]


def suit_cards(suit: str) -> list[Card]:
    return [rank + suit for rank in RANKS]


def player_ace(gm_suit: BlackSuit) -> Card:
    return "AC" if gm_suit == "S" else "AS"


def player_deck(gm_suit: BlackSuit) -> list[Card]:
    cards = [card for suit in SUITS if suit != gm_suit for card in suit_cards(suit)]
    cards.remove(player_ace(gm_suit))
    return cards
