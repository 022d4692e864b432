from typing import TYPE_CHECKING

import click

from journal.cli.command import Section

if TYPE_CHECKING:
    from events.base import Ask
    from journal.language.typed import Typed

section = Section("The dice game")


@section.move(
    "roll WHO [ASPECT]... [DICE] [+N] vs N|WHO ...[: WORDS]", "roll wren river +0-+ vs 3: She poles for the gap."
)
def roll(typed: "Typed") -> "Ask":
    """Roll against a difficulty, or against another character.

    Each of the roller's own aspects adds 1. fatelog rolls unless you type the dice: +0-+, ordinary dice
    as d6=6315, or a total as 4dF=+1. An opponent takes aspects, dice and a bonus in the same way.
    """
    from journal.language import rolls

    return rolls.roll(typed)


@section.move("invoke WHO ASPECT [--reroll] [DICE][: WORDS]", "invoke wren debt: She cannot afford to sink.")
@click.option("--reroll", is_flag=True, help="Reroll instead. Typed dice imply it.")
def invoke(typed: "Typed", reroll: bool) -> "Ask":
    """Pay a fate point to add 2 to an open roll, or to reroll.

    The aspect may be anyone's, or the scene's. The character's own are looked at first; to choose
    another, put its owner before it: `invoke wren scene fog`.
    """
    from journal.language import rolls

    return rolls.invoke(typed, reroll)


@section.move("compel WHO ASPECT [--refused] [--story][: WORDS]", "compel wren debt: The collector is watching.")
@click.option("--refused", is_flag=True, help="The player said no, which costs nothing.")
@click.option("--story", is_flag=True, help="Compel the story, apart from any roll.")
def compel(typed: "Typed", refused: bool, story: bool) -> "Ask":
    """Offer a PC a fate point to take 2 off their roll."""
    from journal.language import rolls

    return rolls.compel(typed, refused, story)


@section.move("outcome [WHO][: WORDS]", "outcome: The hull scrapes through.")
def outcome(typed: "Typed") -> "Ask":
    """Close a roll, by default the latest, with what happened."""
    from journal.language import rolls

    return rolls.outcome(typed)


@section.move("give FROM TO [N][: WORDS]", "give wren pool 1")
def give(typed: "Typed") -> "Ask":
    """Move fate points between PCs, `pool` and `gm`."""
    from journal.language import rolls

    return rolls.give(typed)
