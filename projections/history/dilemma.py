from events import dilemma
from events.cards import SUITS, is_red
from events.handlers import Handlers
from projections.history.naming import named
from projections.phrases import Phrase, Span, card, cards, count, stop, stressed
from projections.table.state import Table

SENTENCES = Handlers[Phrase]()


def is_price(event: dilemma.CardMove) -> bool:
    """An accepted Complication, or a black card that an exhausted Player spent as progress."""
    if isinstance(event, dilemma.ProgressPlayed):
        return not all(map(is_red, event.cards))
    return isinstance(event, dilemma.ComplicationAccepted)


def player(table: Table, *, opening: bool = True) -> Span | str:
    """An NPC goes unnamed, since a verb follows."""
    who = table.game.player
    return named(table.entry(who)) if who and not table.entry(who).npc else "The Player" if opening else "the Player"


def heading(table: Table, *, continued: bool = False) -> Phrase:
    who = table.game.player
    whose: Phrase = [named(table.entry(who)), "'s dilemma"] if who else ["The dilemma"]
    return [*whose, ", continued: " if continued else ": ", Span("name", table.game.goal)]


def setup(event: dilemma.DilemmaPosed) -> str:
    rules = [
        count(event.layers, "layer", spell=True).capitalize(),
        "a real deck" if event.physical else "",
        count(event.extra, "extra card", spell=True) if event.extra else "",
        "costs rising" if event.rising else "",
        "accepting ends the turn" if event.accept_ends_turn else "",
    ]
    return f"{', '.join(filter(None, rules))}; the GM has {SUITS[event.suit]}."


def ending(table: Table, status: dilemma.Ending) -> Phrase:
    if status == "too_complex":
        return ["The dilemma is too complex: ", player(table, opening=False), " must quest for better tools."]
    return ["The dilemma is solved."] if status == "solved" else [player(table), " concedes."]


def excess(event: dilemma.ProblemSolved) -> str:
    return f", with {event.excess} over." if event.excess else "."


@SENTENCES.on
def dilemma_posed(table: Table, event: dilemma.DilemmaPosed) -> Phrase:
    return [*stressed(heading(table)), f"{stop(event.goal)} {setup(event)}"]


@SENTENCES.on
def complication_played(table: Table, event: dilemma.ComplicationPlayed) -> Phrase:
    return ["The GM plays ", card(event.card), " as a Complication."]


@SENTENCES.on
def failing_played(table: Table, event: dilemma.FailingPlayed) -> Phrase:
    return [player(table), " plays ", card(event.card), "."]


@SENTENCES.on
def progress_played(table: Table, event: dilemma.ProgressPlayed) -> Phrase:
    on = "the layer" if event.on == "layer" else card(event.on)
    return [player(table), " plays ", *cards(event.cards), " on ", on, "."]


@SENTENCES.on
def layer_flipped(table: Table, event: dilemma.LayerFlipped) -> Phrase:
    return [
        player(table),
        " flips the layer with ",
        card(event.ace),
        ": it is now the Complication ",
        card(event.card),
        ".",
    ]


@SENTENCES.on
def complication_accepted(table: Table, event: dilemma.ComplicationAccepted) -> Phrase:
    return [player(table), " accepts ", card(event.card), " and its consequences."]


@SENTENCES.on
def cards_drawn(table: Table, event: dilemma.CardsDrawn) -> Phrase:
    if all(event.cards):
        return ["The GM draws " if event.seat == "gm" else "Drawn: ", *cards(event.cards), "."]
    return [] if event.seat == "gm" else [f"Drawn: {count(len(event.cards), 'card', spell=True)}."]


@SENTENCES.on
def problem_solved(table: Table, event: dilemma.ProblemSolved) -> Phrase:
    if event.on == "layer":
        return [f"The layer ({event.cost}) is solved{excess(event)}"]
    return [f"The Complication is resolved{excess(event)}"]


@SENTENCES.on
def discards_reshuffled(table: Table, event: dilemma.DiscardsReshuffled) -> Phrase:
    kept, removed = count(len(event.deck), "card", spell=True), count(len(event.removed), "card", spell=True)
    return [f"The deck ran out; a reshuffle kept {kept} and removed {removed}."]


@SENTENCES.on
def player_exhausted(table: Table, event: dilemma.PlayerExhausted) -> Phrase:
    return ["With nothing left to draw, ", player(table, opening=False), " is exhausted."]


@SENTENCES.on
def dilemma_ended(table: Table, event: dilemma.DilemmaEnded) -> Phrase:
    return stressed(ending(table, event.status))
