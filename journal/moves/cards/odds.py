"""The exact chance of winning the card game with best play."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations

from events.types.cards import Hidden, is_red, player_deck, value
from journal.moves.cards.rules import LAYER_COSTS
from projections.table.odds import Odds
from projections.topics.cards import Dilemma

Values = tuple[int, ...]  # sorted
# An exhausted Player's black Ace counts 1, but cannot flip.
_RED_ACE = 0


def odds_before_deal(layers: int, extra: int, *, rising: bool) -> Odds:
    deck = player_deck("S")
    # The black Ace draws one card, just as an extra card is one draw.
    return _best_play(tuple(sorted(LAYER_COSTS[:layers], reverse=not rising)), (), 1 + extra, deck, len(deck))


def game_odds(game: Dilemma) -> Odds:
    """Returns the odds of winning a game.

    The game has been through the audience filter, so a stacked deck counts as shuffled.
    """
    if game.status != "playing":
        return Odds(Fraction(game.status == "solved"))
    if game.physical or game.accept_ends_turn:
        return Odds(None, exact=False)
    needs = tuple(layer.cost - layer.progress for layer in game.layers)
    hand = [card for card in game.hand if card]
    progress = tuple(sorted(_worth(card) for card in hand if is_red(card) or game.exhausted))
    draws = 0 if game.exhausted else sum(value(card) for card in hand if not is_red(card))
    return _best_play(needs, progress, draws, game.unseen, len(game.deck))


def _best_play(needs: Values, held: Values, draws: int, unseen: Iterable[Hidden], deck_size: int) -> Odds:
    """Returns the odds with best play, which ignores the GM and draws until the red cards in hand win.

    Accepting is free, so the GM's play does not matter. Emptying the deck without a win counts as lost, which makes the
    answer a lower bound.
    """
    cards = list(unseen)
    reds = tuple(sorted(_worth(card) for card in cards if card and is_red(card)))
    # A solved layer's card is black, and draws at least one.
    blacks = tuple(sorted(value(card) if card else 1 for card in cards if not card or not is_red(card)))
    removed = len(cards) - deck_size

    @cache
    def search(held: Values, draws: int, reds: Values, blacks: Values) -> tuple[Fraction, bool]:
        left = len(reds) + len(blacks)
        if _wins(needs, held):
            return Fraction(1), True
        if not draws or left == removed:
            return Fraction(0), not draws
        if draws > left - removed and any(blacks):
            # The whole deck will be drawn, so one black card is as good as another.
            return search(held, left - removed + 1, reds, (0,) * len(blacks))
        branches = [
            *(
                (ways, search(tuple(sorted((*held, card))), draws - 1, rest, blacks))
                for card, ways, rest in _picks(reds)
            ),
            *((ways, search(held, draws - 1 + card, reds, rest)) for card, ways, rest in _picks(blacks)),
        ]
        chance = sum((ways * chance for ways, (chance, _) in branches), Fraction(0)) / left
        return chance, all(exact for _, (_, exact) in branches)

    chance, exact = search(held, draws, reds, blacks)
    return Odds(chance, chance == 1 or (exact and not (draws and None in cards)))


def _picks(values: Values) -> Iterator[tuple[int, int, Values]]:
    for card in dict.fromkeys(values):
        place = values.index(card)
        yield card, values.count(card), values[:place] + values[place + 1 :]


@cache
def _wins(needs: Values, held: Values) -> bool:
    if not needs:
        return True
    if len(needs) > 1 and _RED_ACE in held and _wins(needs[1:], held[1:]):
        return True
    # Each card is worth at least 1, so a layer never takes more cards than it needs points.
    for size in range(1, needs[0] + 1):
        for played in set(combinations(held, size)):
            if sum(card or 1 for card in played) >= needs[0]:
                rest = tuple(sorted((Counter(held) - Counter(played)).elements()))
                if _wins(needs[1:], rest):
                    return True
    return False


def _worth(card: str) -> int:
    return _RED_ACE if is_red(card) and value(card) == 1 else value(card)
