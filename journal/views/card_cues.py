"""What a card means for the story, and which card moves are legal next."""

from events import dilemma
from events.base import Event
from events.cards import is_red, is_red_ace, known, value
from projections import board
from projections.phrases import Phrase, card, joined, quiet, strong
from projections.table.state import Dilemma, Table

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


def cues(table: Table) -> tuple[list[Phrase], list[str]]:
    """Lines to read, and the moves to type."""
    game = table.game
    if game.status != "playing":
        return _ending(game)
    problems = [[card(each.card), " ", *board.progress(each)] for each in game.complications]
    layer = ["Layer ", *board.progress(game.layers[0]), f", {len(game.layers) - 1} more" if game.layers[1:] else ""]
    hand = ["Hand: ", *board.hand(game.hand, shown=not game.physical)]
    lines: list[Phrase] = [joined(" · ", [[strong(board.turn(table))], *problems, layer, hand])]
    if game.turn == "gm":
        if game.gm_hand_shown:
            lines.append(["GM's hand: ", *board.hand(game.gm_hand, shown=True)])
        return lines, ["complicate CARD" if game.physical else "complicate"]
    rule = "Exhausted: black cards count as progress." if game.exhausted else "Black draws, red makes progress."
    return [*lines, [quiet(f"{rule} An empty hand loses.")]], player_moves(game)


def player_moves(game: Dilemma) -> list[str]:
    hand = sorted(known(game.hand), key=lambda each: (is_red(each), value(each)))
    standing = game.complication_cards
    targets = [f" on {each}" for each in standing] if len(standing) > 1 else [""]
    moves = [f"play {each}" for each in hand if not is_red(each) and not game.exhausted]
    moves += [f"play {each}{on}" for each in hand if is_red(each) or game.exhausted for on in targets]
    unknown = None in game.hand
    if unknown:
        moves += dict.fromkeys(["play CARD", *(f"play CARD{on}" for on in targets)])
    if len(game.layers) > 1:
        moves += ["flip ACE CARD"] if unknown else [f"flip {each}" for each in hand if is_red_ace(each)]
    moves += [f"accept {each}" if len(standing) > 1 else "accept" for each in standing]
    return [*moves, "concede"]


def _ending(game: Dilemma) -> tuple[list[Phrase], list[str]]:
    if game.status != "too_complex":
        return [], ["dilemma GOAL"]
    lines: list[Phrase] = [["The hand is empty. What tools are missing, and where? That quest is the next game."]]
    # All 23 cards of the deck but one are still in it, and that one was red.
    if len(game.deck) == 22 and sum(not is_red(each) and each[1] != game.suit for each in known(game.discard)) == 1:
        lines.append(
            [
                "The first draw was red, which leaves no way to draw again. That happens 16 times in 23;",
                " one extra card evens the odds.",
            ]
        )
        return lines, ["dilemma --extra 1: GOAL"]
    return lines, ["dilemma GOAL"]
