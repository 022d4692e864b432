"""What a card means for the story, and which card moves are legal next."""

from events.types import dilemma
from events.types.base import Event
from events.types.cards import is_red, known, value
from journal.moves.catalog import offered
from projections.game.seats import Seat
from projections.game.state import Dilemma, Table
from projections.phrases import Phrase, card, joined, quiet, strong
from projections.reports import board

_DEGREES = ("slight", "modest", "serious", "dire")
_GAINS = ("a small step", "a fair gain", "a great stride", "a triumph")


def intensity(event: Event) -> list[Phrase]:
    match event:
        case dilemma.ComplicationPlayed() | dilemma.LayerFlipped():
            level, what = value(event.card), "complication"
        case dilemma.ComplicationAccepted():
            level, what = value(event.card), "consequence comes true"
        case dilemma.FailingPlayed():
            level, what = value(event.card), "failing"
        case dilemma.ProgressPlayed():
            level = sum(map(value, event.cards))
            cost = "" if all(map(is_red, event.cards)) else ", at a permanent cost"
            return [[f"Intensity {level}: {_GAINS[min(level - 1, 7) // 2]}{cost}."]]
        case _:
            return []
    return [[f"Intensity {level}: a {_DEGREES[(level - 1) // 2]} {what}."]]


def cues(table: Table, seat: Seat) -> tuple[list[Phrase], list[str]]:
    """Returns the phrases to read, and the moves to type."""
    game = table.game
    if game.status != "playing":
        phrases, moves = _ending(game)
        return phrases, moves if offered(table, seat, "dilemma") else moves[1:]
    problems = [[card(each.card), " ", *board.progress(each)] for each in game.complications]
    layer = ["Layer ", *board.progress(game.layers[0]), f", {len(game.layers) - 1} more" if game.layers[1:] else ""]
    hand = ["Hand: ", *board.hand(game.hand, shown=not game.physical)]
    phrases = [joined(" · ", [[strong(board.turn(table))], *problems, layer, hand])]
    if game.turn == "gm":
        if game.gm_hand_shown:
            phrases.append(["GM's hand: ", *board.hand(game.gm_hand, shown=True)])
        return phrases, offered(table, seat, "complicate")[:1]
    rule = "Exhausted: black cards count as progress." if game.exhausted else "Black draws, red makes progress."
    moves = offered(table, seat, "play", "flip", "accept", "concede")
    return [*phrases, [quiet(f"{rule} An empty hand loses.")]], moves


def _ending(game: Dilemma) -> tuple[list[Phrase], list[str]]:
    if game.status != "too_complex":
        return [], ["dilemma GOAL"]
    phrases: list[Phrase] = [["The hand is empty. What tools are missing, and where? Keep that quest as a thread."]]
    # The game ended after one draw from the 23 cards, and that card was red.
    if len(game.deck) == 22 and sum(not is_red(each) and each[1] != game.suit for each in known(game.discard)) == 1:
        phrases.append(
            [
                "The first draw was red, which leaves no way to draw again. That happens 16 times in 23;",
                " one extra card evens the odds.",
            ]
        )
        return phrases, ["dilemma --extra 1: GOAL", "thread QUEST"]
    return phrases, ["dilemma GOAL", "thread QUEST"]
