from typing import TYPE_CHECKING

import click

from journal.cli.command import Section
from journal.cli.options import choice, complete_words, extra_option, layers_option, rising_option

if TYPE_CHECKING:
    from events.base import Ask
    from journal.language.typed import Typed

section = Section("The card game")


@section.move(
    "dilemma GOAL [--player WHO] [--layers N] [--physical] [--extra N]",
    "dilemma --player wren --extra 1: Cross before dawn",
    "title",
)
@click.option("--player", metavar="WHO", shell_complete=complete_words, help="Whose dilemma it is.")
@click.option("--suit", type=choice("spades", "clubs"), default="spades", help="The GM's suit. Default: spades.")
@layers_option
@click.option("--physical", is_flag=True, help="Play with a real deck, typing what lands face up.")
@extra_option
@rising_option
@click.option("--accept-ends-turn", is_flag=True, help="House rule: accepting a Complication ends the turn.")
@click.option("--deck", default="", metavar="CARDS", help="Stack the top of the Player's deck, first card first.")
@click.option("--gm-deck", default="", metavar="CARDS", help="Stack the top of the GM's deck.")
def dilemma(typed: "Typed", player: str | None, suit: str, deck: str, gm_deck: str, **house_rules: object) -> "Ask":
    """Start a card game about one goal."""
    from journal.language import dilemma as language

    return language.pose(typed, player, suit, deck, gm_deck, **house_rules)


@section.move("complicate [CARD][: WORDS]", "complicate: The rope has been cut.")
def complicate(typed: "Typed") -> "Ask":
    """Play the GM's card: in a dealt game, by default the highest."""
    from journal.language import dilemma

    return dilemma.complicate(typed)


@section.move("play CARD... [on CARD|layer][: WORDS]", "play AC: She drops the pole.")
def play(typed: "Typed") -> "Ask":
    """Play a black card to draw, or red cards for progress.

    Progress goes on the only Complication or, if none stands, on the current layer.
    """
    from journal.language import dilemma

    return dilemma.play(typed)


@section.move("flip ACE [CARD][: WORDS]", "flip AH: She goes around.")
def flip(typed: "Typed") -> "Ask":
    """Turn the current layer into a Complication with a red Ace.

    With a real deck, also name the card that turned up.
    """
    from journal.language import dilemma

    return dilemma.flip(typed)


@section.move("accept [CARD][: WORDS]", "accept: The cargo goes overboard.")
def accept(typed: "Typed") -> "Ask":
    """Let a Complication come true, and clear it."""
    from journal.language import dilemma

    return dilemma.accept(typed)


@section.move("concede[: WORDS]", "concede: Not tonight.")
def concede(typed: "Typed") -> "Ask":
    """Give the Dilemma up."""
    from journal.language import dilemma

    return dilemma.concede(typed)
