"""The cards that each move of the card game takes."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from events.errors import Invalid, suggest
from events.types import dilemma
from events.types.cards import SUITS, Card, is_red, is_red_ace, known, suit_cards, value
from journal.syntax import values
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample
from journal.syntax.controls import Control, Values
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.state import Table
from projections.topics.cards import Dilemma, game_of, in_play

_EVERY_CARD = [card for suit in SUITS for card in suit_cards(suit)]


class OneCard(Argument):
    """A card that may be left out for the rules to choose."""

    usage, label, is_required = "[CARD]", "The card", False

    def controls(self) -> Sequence[Control]:
        return [Control(self.field, "card", self.label)]

    def read(self, reading: Reading) -> Fields:
        return _one_card(self.field, reading.take_all())

    def write(self, ask: Any, writer: Writer) -> Parts:
        return [getattr(ask, self.field)]

    def choices(self, cursor: Cursor) -> list[Choice]:
        return [] if cursor.words else cursor.keywords(*(offer.card for offer in cursor.offers() if offer.card))


class GmCard(OneCard):
    def samples(self, table: Table) -> Iterable[Sample]:
        if (game := in_play(table)) and game.physical:
            return (Sample("CARD", {"card": card}) for card in suit_cards(game.suit))
        held = known(game.gm_hand) if game else []
        return [Sample(), *(Sample(card, {"card": card}, {"card": card}) for card in held)]


class StandingCard(OneCard):
    def samples(self, table: Table) -> Iterable[Sample]:
        standing = game.complication_cards if (game := in_play(table)) else []
        return (Sample(card if len(standing) > 1 else "", {"card": card}, {"card": card}) for card in standing)


class RedAce(OneCard):
    """The Ace that flips a layer and, with a real deck, the card that turned up."""

    usage, is_required = "ACE [CARD]", True

    def read(self, reading: Reading) -> Fields:
        ace, *turned = values.read_cards(reading.take_all()) or reading.missing("The red Ace is")
        if turned and (game := in_play(reading.table)) and not game.physical:
            raise Invalid(
                "fatelog turns the layer up itself.", suggest(f"flip {ace}", "Type just {}.", shows_cards=True)
            )
        return {"ace": ace, **_one_card("card", turned)}

    def controls(self) -> Sequence[Control]:
        turned = Control("card", "card", "The card that turned up", hint="With a real deck.")
        return [Control("ace", "card", "The red Ace", True), turned]

    def filled(self, given: Values, reading: Reading) -> Fields:
        # In a dealt game, naming a card would be a guess at a hidden one.
        is_real = (game := in_play(reading.table)) is not None and game.physical
        return {"ace": given["ace"], **({"card": given["card"]} if is_real and given["card"] else {})}

    def write(self, ask: dilemma.LayerFlipped, writer: Writer) -> Parts:
        return [ask.ace, ask.card if game_of(writer.table).physical else None]

    def samples(self, table: Table) -> Iterable[Sample]:
        if game := in_play(table):
            turned = suit_cards(game.suit) if game.physical else [dilemma.UNNAMED]
            for ace, card in product(filter(is_red_ace, _EVERY_CARD), turned):
                text, about = ("ACE", {}) if None in game.hand else (ace, {"card": ace})
                yield Sample(text + (" CARD" if game.physical else ""), {"ace": ace, "card": card}, about)


class PlayedCards(Argument):
    """One black card to draw with, or cards for progress and the Problem that they go on."""

    usage = "CARD... [on CARD|layer]"

    def read(self, reading: Reading) -> Fields:
        words = reading.take_all()
        on = next((at for at, word in enumerate(words) if word.means("on")), len(words))
        cards = values.read_cards(words[:on]) or reading.missing("A card is")
        draws = _draws(in_play(reading.table), cards)
        if draws and len(cards) == 1 and on == len(words):
            return {"card": cards[0]}
        progress = {"type": dilemma.ProgressPlayed, "cards": tuple(cards)}
        target = [word for word in words[on + 1 :] if not word.means("the")]
        if draws or (len(target) == 1 and target[0].means("layer")):
            return {**progress, "on": "layer"}
        if on < len(words) and not target:
            reading.missing("The Problem after `on` is")
        return {**progress, **_one_card("on", target)}

    def controls(self) -> Sequence[Control]:
        cards = Control("cards", "cards", "Cards", True, "One black card draws. Red cards make progress.")
        return [cards, Control("on", "card", "On this Complication")]

    def filled(self, given: Values, reading: Reading) -> Fields:
        cards = given["cards"]
        if _draws(in_play(reading.table), cards) and len(cards) <= 1:
            return {"card": cards[0]}
        return {"type": dilemma.ProgressPlayed, "cards": cards, **({"on": given["on"]} if given["on"] else {})}

    def values(self, ask: dilemma.FailingPlayed | dilemma.ProgressPlayed) -> Values:
        if isinstance(ask, dilemma.FailingPlayed):
            return {"cards": [ask.card]}
        return {"cards": list(ask.cards), "on": None if ask.on == "layer" else ask.on}

    def write(self, ask: dilemma.FailingPlayed | dilemma.ProgressPlayed, writer: Writer) -> Parts:
        return [ask.card] if isinstance(ask, dilemma.FailingPlayed) else [*ask.cards, "on", ask.on]

    def choices(self, cursor: Cursor) -> list[Choice]:
        before, offers = [word.upper() for word in cursor.words], cursor.offers()
        if not before:
            return cursor.keywords(*(offer.card for offer in offers if offer.card))
        if before[-1] == "ON":
            return cursor.keywords(*(offer.on for offer in offers if offer.on))
        if (
            "ON" in before
            or not offers
            or not all(card[1:] for card in before)
            or _draws(game_of(cursor.table), before)
        ):
            return []
        more = (offer.card for offer in offers if offer.on and offer.card and offer.card not in before)
        return cursor.keywords(*more, *(["on"] if game_of(cursor.table).complications[1:] else []))

    def samples(self, table: Table) -> Iterable[Sample]:
        if (game := in_play(table)) is None:
            return
        standing, hand = game.complication_cards, sorted(known(game.hand), key=lambda each: (is_red(each), value(each)))
        # Where the hand has cards that were never typed, any card may be one of them.
        for card in [*hand, *(each for each in _EVERY_CARD if None in game.hand and each not in hand)]:
            text, about = (card, {"card": card}) if card in hand else ("CARD", {})
            if _draws(game, [card]):
                yield Sample(text, {"card": card}, about)
                continue
            for on in standing or ["layer"]:
                fields = {"type": dilemma.ProgressPlayed, "cards": (card,), "on": on}
                target = {"on": on} if about or len(standing) > 1 else {}
                yield Sample(f"{text} on {on}" if len(standing) > 1 else text, fields, about | target)


def _draws(game: Dilemma | None, cards: Sequence[Card]) -> bool:
    """True if one of the cards is black, and the Player can still draw."""
    return not (game and game.exhausted) and not all(map(is_red, cards))


def _one_card(field: str, words: Sequence[str]) -> Fields:
    """Returns the field if the words name a card for it, and otherwise nothing."""
    cards = values.read_cards(words)
    if len(cards) > 1:
        raise Invalid("That takes one card.", "Story words go after a colon.")
    return {field: cards[0]} if cards else {}
