"""What an open roll allows next."""

from journal.moves.catalog import Offers
from journal.moves.odds import roll_odds
from journal.moves.rolls import INVOKE_BONUS
from projections.game.seats import Seat
from projections.game.state import Roll, Side, Table, result_of
from projections.phrases import Phrase, count, names, percent


def cues(table: Table, roll: Roll, seat: Seat) -> tuple[list[Phrase], list[str]]:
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
    return phrases, [*reversed(invokes.values()), *(offer.line for offer in offers if offer.command == "outcome")]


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
