from collections.abc import Sequence
from typing import Any

from events.errors import Invalid
from events.types import dilemma
from events.types.base import Ask
from events.types.cards import is_red
from journal.rules.dilemma import names_hidden_card
from journal.syntax.command import Section, choice, option, whole_number
from journal.syntax.lexer import Word
from journal.syntax.lookups import characters
from journal.syntax.reading import Typed
from journal.syntax.values import read_cards
from projections.game.seats import GM, Player, Seats

section = Section("The card game")
layers_option = option("--layers", type=whole_number("--layers", 1, 3), metavar="N", help="1 to 3 layers. Default: 3.")
extra_option = option(
    "--extra", type=whole_number("--extra", 0, 3), metavar="N", help="House rule: start with 0 to 3 more cards."
)
rising_option = option("--rising", is_flag=True, help="House rule: solve the cheapest layer first.")


def _is_the_player(player: Player) -> bool:
    game = player.table.in_play
    return game is None or not player.is_anothers(game.player)


_THE_PLAYER = Seats("the GM, and any player unless the Dilemma names another's PC", admits=_is_the_player)
_COMPLICATOR = Seats(
    "the GM or, while no GM is named, any player who names no card of a dealt hand",
    admits=GM.admits,
    allows=lambda player, ask: not names_hidden_card(player.table, ask),
)


@section.move(
    "dilemma GOAL [--player WHO] [--layers N] [--physical] [--extra N]",
    "dilemma --player wren --extra 1: Cross before dawn",
    GM,
    "title",
)
@option("--player", metavar="WHO", help="Whose dilemma it is.")
@option("--suit", type=choice("spades", "clubs"), default="spades", help="The GM's suit. Default: spades.")
@layers_option
@option("--physical", is_flag=True, help="Play with a real deck, typing what lands face up.")
@extra_option
@rising_option
@option("--accept-ends-turn", is_flag=True, help="House rule: accepting a Complication ends the turn.")
@option(
    "--deck", default="", metavar="CARDS", secret=True, help="Stack the top of the Player's deck, first card first."
)
@option("--gm-deck", default="", metavar="CARDS", secret=True, help="Stack the top of the GM's deck.")
def pose(typed: Typed, player: str | None, suit: str, deck: str, gm_deck: str, **house_rules: object) -> Ask:
    """Start a card game about one goal."""
    goal = typed.title(dilemma.DilemmaPosed)
    if goal is None:
        raise Invalid("The goal is missing.", "Type `dilemma GOAL`. After --player, put a colon before the goal.")
    return dilemma.DilemmaPosed.model_validate(
        {
            "goal": goal,
            "player": None if player is None else characters(typed.table).one([Word(player)]),
            "suit": suit[0].upper(),
            "deck": read_cards([deck], secret=True),
            "gm_deck": read_cards([gm_deck], secret=True),
            **{rule: setting for rule, setting in house_rules.items() if setting is not None},
        }
    )


@section.move("complicate [CARD][: WORDS]", "complicate: The rope has been cut.", _COMPLICATOR)
def complicate(typed: Typed) -> Ask:
    """Play the GM's card: in a dealt game, by default the highest."""
    return dilemma.ComplicationPlayed(**_named("card", typed.arguments), words=typed.story())


@section.move("play CARD... [on CARD|layer][: WORDS]", "play AC: She drops the pole.", _THE_PLAYER, short="p")
def play(typed: Typed) -> Ask:
    """Play a black card to draw, or red cards for progress.

    Progress goes on the only Complication or, if none stands, on the current layer.
    """
    words, game = typed.arguments, typed.table.in_play
    on = next((at for at, word in enumerate(words) if word.means("on")), len(words))
    cards = read_cards(words[:on]) or typed.missing("A card is")
    draws = not (game and game.exhausted) and not all(map(is_red, cards))
    if draws and len(cards) == 1 and on == len(words):
        return dilemma.FailingPlayed(card=cards[0], words=typed.story())
    target = [word for word in words[on + 1 :] if not word.means("the")]
    if draws or (len(target) == 1 and target[0].means("layer")):
        return dilemma.ProgressPlayed(cards=tuple(cards), on="layer", words=typed.story())
    if on < len(words) and not target:
        typed.missing("The Problem after `on` is")
    return dilemma.ProgressPlayed(cards=tuple(cards), **_named("on", target), words=typed.story())


@section.move("flip ACE [CARD][: WORDS]", "flip AH: She goes around.", _THE_PLAYER)
def flip(typed: Typed) -> Ask:
    """Turn the current layer into a Complication with a red Ace.

    With a real deck, also name the card that turned up.
    """
    ace, *turned = read_cards(typed.arguments) or typed.missing("The red Ace is")
    if turned and (game := typed.table.in_play) and not game.physical:
        raise Invalid("fatelog turns the layer up itself.", f"Type just `flip {ace}`.")
    return dilemma.LayerFlipped(ace=ace, **_named("card", turned), words=typed.story())


@section.move("accept [CARD][: WORDS]", "accept: The cargo goes overboard.", _THE_PLAYER)
def accept(typed: Typed) -> Ask:
    """Let a Complication come true, and clear it."""
    return dilemma.ComplicationAccepted(**_named("card", typed.arguments), words=typed.story())


@section.move("concede[: WORDS]", "concede: Not tonight.", _THE_PLAYER)
def concede(typed: Typed) -> Ask:
    """Give the Dilemma up."""
    typed.nothing_more(typed.arguments)
    return dilemma.DilemmaConceded(words=typed.story())


def _named(field: str, words: Sequence[str]) -> dict[str, Any]:
    """The field, if a card was named for it. If not, `decide` supplies one."""
    cards = read_cards(words)
    if len(cards) > 1:
        raise Invalid("That takes one card.", "Story words go after a colon.")
    return {field: cards[0]} if cards else {}
