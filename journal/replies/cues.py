"""What an open roll or the card game allows next, and what a card means for the story."""

from events.types import dilemma
from events.types.base import Event
from events.types.cards import is_red, known, value
from journal.moves.aspects import INVOKE_BONUS
from journal.moves.catalog import Offers, offered
from journal.moves.odds import roll_odds
from projections.game.seats import Seat
from projections.game.state import Dilemma, Roll, Side, Table, result_of
from projections.phrases import Phrase, card, count, joined, names, percent, quiet, strong
from projections.reports import board


def after_roll(table: Table, roll: Roll, seat: Seat) -> tuple[list[Phrase], list[str]]:
    """Returns the phrases to read, and the moves to type."""
    phrases: list[Phrase] = [[f"As it stands, {narration(table, roll)}."]]
    behind = []
    for side, sign in zip(roll.sides, (1, -1), strict=False):
        lead, character = sign * roll.margin, table.entry(side.who)
        could_turn_it = table.allowance and table.untold.get(side.who) == roll.id
        if could_turn_it and result_of(lead, opposed=roll.difficulty is None) != "success":
            behind.append(side.who)
            if character.points or (character.npc and table.gm):
                phrases.append(
                    [f"{character.name} could invoke{held(table, side.who)}: {prospects(roll, side, lead)}."]
                )
            elif not character.npc:
                phrases.append([f"{character.name} has no fate point to invoke with."])
    offers = [offer for offer in Offers(table, "invoke", "outcome").to(seat) if offer.roll == roll.id]
    # A free invoke is named only for someone who cannot pay for one.
    invokes = {offer.who: offer.line for offer in offers[::-1] if offer.command == "invoke" and offer.who in behind}
    return phrases, [*reversed(invokes.values()), *[offer.line for offer in offers if offer.command == "outcome"][:1]]


def narration(table: Table, roll: Roll) -> str:
    labels = {"gm": f"{table.gm}, the GM,", "table": "the table"}
    narrators = [labels.get(name, name) for name in table.narrators(roll)]
    return f"{names(narrators)} {'both describe' if narrators[1:] else 'describes'} what happens"


def held(table: Table, who: int) -> str:
    character = table.characters[who]
    return "" if character.npc else f" ({count(character.points, 'fate point')})"


def prospects(roll: Roll, side: Side, lead: int) -> str:
    opposed = roll.difficulty is None
    short = opposed - lead
    if short <= INVOKE_BONUS:
        bonus = "+2 would turn it"
    else:
        bonus = "+2 would tie it" if opposed and lead + INVOKE_BONUS == 0 else "+2 would not be enough"
    chance = roll_odds(lead - side.throws[-1].total, [1], opposed=opposed).chance
    return f"{bonus}; " + (f"a reroll has a {percent(float(chance))} chance" if chance else "a reroll cannot turn it")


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


def in_game(table: Table, seat: Seat) -> tuple[list[Phrase], list[str]]:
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
