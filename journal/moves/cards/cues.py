"""What the card game waits for, and what a card means for the story."""

from collections.abc import Callable, Sequence

from events.types import dilemma
from events.types.base import Event
from events.types.cards import is_red, known, value
from journal.moves.cards.quests import lost_dilemmas
from journal.moves.hooks import Cues, Game, OffersOf, advice_on, chance_in, cues, if_undone
from projections.table.state import Table
from projections.text.phrases import Phrase, joined, quiet, strong
from projections.topics.cards import (
    Dilemma,
    card,
    dilemma_of,
    game_of,
    hand,
    in_play,
    latest_posed,
    progress,
    purpose_of,
    turn,
)

CARDS_SEEN = "Those cards were seen, and the same deck will give them again."


class CardGame(Game):
    key, opening = "game", ("dilemma GOAL",)
    depending = ("complicate", "play", "flip", "accept", "concede")
    if_changed = "The cards have changed since you saw them."

    def state(self, table: Table) -> object:
        return dilemma_of(table)

    def waiting(self, table: Table, offers: OffersOf) -> Cues | None:
        return _in_game(table, offers) if in_play(table) else None

    def status(self, table: Table) -> list[str]:
        return [turn(table)] if in_play(table) else []


@cues.register
def _(event: dilemma.DilemmaPosed | dilemma.CardMove, table: Table, offers: OffersOf) -> Cues:
    phrases, moves = _in_game(table, offers)
    return _intensity(event) + phrases, moves


@advice_on.register
def _(ask: dilemma.DilemmaPosed) -> str:
    if ask.extra or ask.layers == 1 or ask.again:
        return ""
    return "As written, 16 games in 23 are lost on the first card. For a fairer one, `undo` and add `--extra 1`."


@chance_in.register
def _(event: dilemma.CardMove) -> str:
    return "a card move"


@if_undone.register
def _(ask: dilemma.DilemmaPosed | dilemma.CardMove, events: Sequence[Event], table_after: Callable[[], Table]) -> str:
    has_drawn = any(isinstance(event, dilemma.CardsDrawn) and event.seat == "player" for event in events)
    turns_cards_up = has_drawn or isinstance(ask, dilemma.ComplicationPlayed | dilemma.LayerFlipped)
    return CARDS_SEEN if turns_cards_up and not game_of(table_after()).physical else ""


_DEGREES = ("slight", "modest", "serious", "dire")
_GAINS = ("a small step", "a fair gain", "a great stride", "a triumph")


def _intensity(event: Event) -> list[Phrase]:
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


def _in_game(table: Table, offers: OffersOf) -> Cues:
    game = game_of(table)
    if game.status != "playing":
        return _ending(game), _next_dilemmas(table) if offers("dilemma") else []
    problems = [[card(each.card), " ", *progress(each)] for each in game.complications]
    layer = ["Layer ", *progress(game.layers[0]), f", {len(game.layers) - 1} more" if len(game.layers) > 1 else ""]
    held = ["Hand: ", *hand(game.hand, shown=not game.physical)]
    phrases: list[Phrase] = [joined(" · ", [[strong(turn(table))], *problems, layer, held])]
    if game.turn == "gm":
        if game.gm_hand_shown:
            phrases.append(["GM's hand: ", *hand(game.gm_hand, shown=True)])
        return phrases, [offer.line for offer in offers("complicate")[:1]]
    rule = "Exhausted: black cards count as progress." if game.exhausted else "Black draws, red makes progress."
    moves = [offer.line for offer in offers("play", "flip", "accept", "concede") if not offer.who]
    return [*phrases, [quiet(f"{rule} An empty hand loses.")]], moves


def _ending(game: Dilemma) -> list[Phrase]:
    if game.status != "too_complex":
        return []
    phrases: list[Phrase] = [["The hand is empty. What tools are missing, and where? To find them is a quest."]]
    # The game ended after one draw from the 23 cards, and that card was red.
    if len(game.deck) == 22 and sum(not is_red(each) and each[1] != game.suit for each in known(game.discard)) == 1:
        phrases.append(
            [
                "The first draw was red, which leaves no way to draw again. That happens 16 times in 23;",
                " --extra 1 evens the odds.",
            ]
        )
    return phrases


def _next_dilemmas(table: Table) -> list[str]:
    """A loss offers a quest, and a solved quest the retry."""
    posed, lost = latest_posed(table), lost_dilemmas(table)
    purpose = purpose_of(table, posed)
    if posed and posed.id in lost.names:
        name = lost.handle(posed.id)
        return [f"dilemma --for {name}: GOAL", f"dilemma --again {name}"]
    if purpose and purpose.id in lost.names:
        return [f"dilemma --again {lost.handle(purpose.id)}"]
    return ["dilemma GOAL"]
