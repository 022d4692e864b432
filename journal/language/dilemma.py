from events import dilemma
from events.base import Ask
from events.cards import Card, is_red, known, value
from events.errors import Ambiguous, Illegal, Invalid
from journal.language.cards import read_cards
from journal.language.splitter import Word
from journal.language.typed import Typed, characters
from journal.rules.decide import require_session
from journal.rules.dilemma import require_flippable, require_turn
from projections.phrases import names
from projections.table.state import Dilemma


def pose(typed: Typed, player: str | None, suit: str, deck: str, gm_deck: str, **house_rules: object) -> Ask:
    goal = typed.title()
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


def complicate(typed: Typed) -> Ask:
    require_session(typed.table)
    game = require_turn(typed.table, "gm")
    card = _at_most_one(typed.arguments)
    if card is None and game.physical:
        raise Invalid("With a real deck, name the card that the GM plays.", "Type `complicate CARD`.")
    return dilemma.ComplicationPlayed(card=card or max(known(game.gm_hand), key=value), words=typed.story())


def play(typed: Typed) -> Ask:
    require_session(typed.table)
    game = require_turn(typed.table, "player")
    words = typed.arguments
    on = next((place for place, word in enumerate(words) if word.means("on")), len(words))
    cards = read_cards(words[:on]) or typed.missing("A card is")
    draws = not game.exhausted and not all(map(is_red, cards))
    if draws and len(cards) == 1 and on == len(words):
        return dilemma.FailingPlayed(card=cards[0], words=typed.story())
    target = [word for word in words[on + 1 :] if not word.means("the")]
    if draws or (len(target) == 1 and target[0].means("layer")):
        problem = "layer"
    elif on < len(words):
        problem = _at_most_one(target) or typed.missing("The Problem after `on` is")
    else:
        problem = _only_complication(game, "play CARD on") if game.complications else "layer"
    return dilemma.ProgressPlayed(cards=tuple(cards), on=problem, words=typed.story())


def flip(typed: Typed) -> Ask:
    require_session(typed.table)
    ace, *turned = read_cards(typed.arguments) or typed.missing("The red Ace is")
    game = require_flippable(typed.table, ace)
    if game.physical and len(turned) != 1:
        raise Invalid("With a real deck, also name the card that turned up.", f"Type `flip {ace} CARD`.")
    if turned and not game.physical:
        raise Invalid("fatelog turns the layer up itself.", f"Type just `flip {ace}`.")
    (card,) = turned or known([game.layers[0].card])
    return dilemma.LayerFlipped(ace=ace, card=card, words=typed.story())


def accept(typed: Typed) -> Ask:
    require_session(typed.table)
    game = require_turn(typed.table, "player")
    card = _at_most_one(typed.arguments) or _only_complication(game, "accept")
    return dilemma.ComplicationAccepted(card=card, words=typed.story())


def concede(typed: Typed) -> Ask:
    typed.nothing_more(typed.arguments)
    return dilemma.DilemmaConceded(words=typed.story())


def _at_most_one(words: list[Word]) -> Card | None:
    cards = read_cards(words)
    if len(cards) > 1:
        raise Invalid("That takes one card.", "Story words go after a colon.")
    return cards[0] if cards else None


def _only_complication(game: Dilemma, command: str) -> Card:
    standing = game.complication_cards
    if not standing:
        raise Illegal("No Complication stands.", "Play red cards on the layer.")
    if len(standing) > 1:
        choices = names((f"`{command} {card}`" for card in standing), "or")
        raise Ambiguous("Several Complications stand.", f"Type {choices}.")
    return standing[0]
