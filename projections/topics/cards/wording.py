"""The card game in words."""

from collections.abc import Iterable

from events.types import dilemma
from events.types.cards import SUITS, Hidden
from projections.table.state import Table
from projections.table.wording import ended, named, sentence
from projections.text.phrases import Phrase, Span, count, joined, listed, stop, stressed, text_of
from projections.topics.cards.quests import latest_posed, purpose_of
from projections.topics.cards.state import Pile, Problem, game_of


@sentence.register
def _(event: dilemma.DilemmaPosed, table: Table) -> Phrase:
    purpose = purpose_of(table, latest_posed(table))
    quest = ended([" A quest for: ", Span("name", purpose.goal)]) if purpose else []
    return [*stressed(heading(table, again=bool(event.again))), stop(event.goal), *quest, f" {setup(event)}"]


@sentence.register
def _(event: dilemma.ComplicationPlayed, table: Table) -> Phrase:
    return ["The GM plays ", card(event.card), " as a Complication."]


@sentence.register
def _(event: dilemma.FailingPlayed, table: Table) -> Phrase:
    return [player(table), " plays ", card(event.card), "."]


@sentence.register
def _(event: dilemma.ProgressPlayed, table: Table) -> Phrase:
    on = "the layer" if event.on == "layer" else card(event.on)
    return [player(table), " plays ", *cards(event.cards), " on ", on, "."]


@sentence.register
def _(event: dilemma.LayerFlipped, table: Table) -> Phrase:
    return [
        player(table),
        " flips the layer with ",
        card(event.ace),
        ": it is now the Complication ",
        card(event.card),
        ".",
    ]


@sentence.register
def _(event: dilemma.ComplicationAccepted, table: Table) -> Phrase:
    return [player(table), " accepts ", card(event.card), " and its consequences."]


@sentence.register
def _(event: dilemma.CardsDrawn, table: Table) -> Phrase:
    if all(event.cards):
        return ["The GM draws " if event.seat == "gm" else "Drawn: ", *cards(event.cards), "."]
    return [] if event.seat == "gm" else [f"Drawn: {count(len(event.cards), 'card', spell=True)}."]


@sentence.register
def _(event: dilemma.ProblemSolved, table: Table) -> Phrase:
    if event.on == "layer":
        return [f"The layer ({event.cost}) is solved{excess(event)}"]
    return [f"The Complication is resolved{excess(event)}"]


@sentence.register
def _(event: dilemma.DiscardsReshuffled, table: Table) -> Phrase:
    kept, removed = count(len(event.deck), "card", spell=True), count(len(event.removed), "card", spell=True)
    return [f"The deck ran out; a reshuffle kept {kept} and removed {removed}."]


@sentence.register
def _(event: dilemma.PlayerExhausted, table: Table) -> Phrase:
    return ["With nothing left to draw, ", player(table, opening=False), " is exhausted."]


@sentence.register
def _(event: dilemma.DilemmaEnded, table: Table) -> Phrase:
    return stressed(ending(table, event.status))


def player(table: Table, *, opening: bool = True) -> Span | str:
    """Returns the Player's name if they are a PC, and otherwise "the Player", so that a singular verb can follow."""
    who = game_of(table).player
    return named(table.entry(who)) if who and not table.entry(who).npc else "The Player" if opening else "the Player"


def heading(table: Table, *, again: bool = False) -> Phrase:
    who = game_of(table).player
    whose: Phrase = [named(table.entry(who)), "'s dilemma"] if who else ["The dilemma"]
    return [*whose, ", again: " if again else ": ", Span("name", game_of(table).goal)]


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


def card(code: Hidden) -> Span:
    if code is None:
        return Span("black", "?")
    return Span("red" if code[1] in "HD" else "black", code[0] + SUITS[code[1]])


def cards(codes: Iterable[Hidden]) -> Phrase:
    return listed([[card(code)] for code in codes])


def turn(table: Table) -> str:
    return f"{'The GM' if game_of(table).turn == 'gm' else text_of(player(table))}'s turn"


def progress(problem: Problem) -> Phrase:
    return [f"{'●' * problem.progress}{'○' * (problem.cost - problem.progress)} {problem.progress}/{problem.cost}"]


def hand(pile: Pile, *, shown: bool) -> Phrase:
    if not shown or not pile:
        return [count(len(pile), "card")]
    in_order = sorted(map(card, pile), key=lambda span: (span.kind, span.text.replace("A", "1")))
    return joined(" ", ([span] for span in in_order))
