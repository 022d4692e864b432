"""What an open roll allows next."""

from journal.language.typed import characters
from journal.rules.odds import roll_odds
from journal.rules.rolls import INVOKE_BONUS
from projections.phrases import Phrase, count, names, percent
from projections.table.state import Roll, Side, Table, result_of


def cues(table: Table, roll: Roll) -> tuple[list[Phrase], list[str]]:
    """Lines to read, and the moves to type."""
    lines: list[Phrase] = [[f"As it stands, {narration(table, roll)}."]]
    moves = []
    cast = characters(table)
    for side, sign in zip(roll.sides, (1, -1), strict=False):
        lead = sign * roll.margin
        if table.allowance and result_of(lead, opposed=roll.difficulty is None) != "success":
            character = table.characters[side.who]
            if character.npc or character.points:
                lines.append([f"{character.name} could invoke{held(table, side.who)}: {_prospects(roll, side, lead)}."])
                moves.append(
                    f"invoke {cast.handle(side.who)} ASPECT [{'DICE' if table.dice == 'typed' else '--reroll'}]"
                )
            else:
                lines.append([f"{character.name} has no fate point to invoke with."])
    who = "" if roll is table.open_rolls[-1] else f" {cast.handle(roll.sides[0].who)}"
    return lines, [*moves, f"outcome{who}: WORDS"]


def narration(table: Table, roll: Roll) -> str:
    labels = {"gm": f"{table.gm}, the GM,", "table": "the table"}
    narrators = [labels.get(name, name) for name in table.narrators(roll)]
    return f"{names(narrators)} {'both describe' if narrators[1:] else 'describes'} what happens"


def held(table: Table, who: int) -> str:
    character = table.characters[who]
    return "" if character.npc else f" ({count(character.points, 'fate point')})"


def _prospects(roll: Roll, side: Side, lead: int) -> str:
    opposed = roll.difficulty is None
    short = opposed - lead
    if short <= INVOKE_BONUS:
        bonus = "+2 would turn it"
    else:
        bonus = "+2 would tie it" if opposed and lead + INVOKE_BONUS == 0 else "+2 would not be enough"
    chance = roll_odds(lead - side.throws[-1].total, [1], opposed=opposed).chance
    return f"{bonus}; " + (f"a reroll has a {percent(float(chance))} chance" if chance else "a reroll cannot turn it")
