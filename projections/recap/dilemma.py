"""Tells the card game in the recap. A Problem and the plays against it run together."""

from events.types import dilemma
from projections.game import dilemma as wording
from projections.game.effects import sentence
from projections.game.state import Table
from projections.phrases import Phrase, Span, card, cards, count, stressed
from projections.recap.capitals import ended
from projections.recap.names import Names, is_one
from projections.recap.narrator import Narrator
from projections.timeline.audience import Frame

_CLOSING = (dilemma.ProblemSolved, dilemma.ComplicationAccepted, dilemma.LayerFlipped, dilemma.DilemmaEnded)


class CardTeller:
    """Tells the card moves of one session."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._draft = narrator, narrator.draft
        self._has_heading = False
        self._run = object()

    def posed(self, frame: Frame, *, continued: bool = False) -> None:
        game = frame.table.game
        whose: Phrase = ["The dilemma"]
        if game.player:
            name = self._narrator.names.called(frame.table.entry(game.player))
            whose = [
                name,
                "' dilemma" if name.text.endswith("s") and not is_one(frame.table.entry(game.player)) else "'s dilemma",
            ]
        goal = ended([Span("name", self._narrator.names.title(game.goal))])
        self._run, self._has_heading = object(), True
        heading = [*stressed([*whose, ", continued:" if continued else ":"]), " ", *goal]
        self._draft.write(heading, frame.number, game.goal, None)

    def played(self, frame: Frame, event: dilemma.CardMove) -> None:
        table, number = frame.table, frame.number
        if not self._has_heading:
            self.posed(frame, continued=True)
        if isinstance(event, dilemma.ComplicationPlayed):
            self._run = object()
            self._narrator.narration(event.words, number, self._run)
        elif table.game.player:
            # A price, like an outcome, may befall anyone.
            is_sure = not isinstance(event, dilemma.ComplicationAccepted)
            self._narrator.deed(table.entry(table.game.player), event.words, number, self._run, is_sure=is_sure)
        else:
            self._narrator.unnamed_deed("The Player", event.words, number, self._run)
        if not isinstance(event, dilemma.DilemmaConceded):
            self._draft.aside(_play(frame, event), number)
        for each in frame.move.events:
            match each:
                case dilemma.DiscardsReshuffled():
                    self._draft.aside(sentence(each, table), number)
                case dilemma.PlayerExhausted():
                    player = _player(table, self._narrator.names)
                    self._draft.aside(["With nothing left to draw, ", player, " is exhausted."], number)
                case dilemma.DilemmaEnded() if event.words:
                    self._draft.aside(_ending(table, self._narrator.names), number)
                case dilemma.DilemmaEnded():
                    self._draft.write(_ending(table, self._narrator.names), number, "", self._run)
        if any(isinstance(each, _CLOSING) for each in frame.move.events):
            self._run = object()


def _player(table: Table, names: Names) -> Span | str:
    who = table.game.player
    return names.called(table.entry(who)) if who and is_one(table.entry(who)) else "the Player"


def _ending(table: Table, names: Names) -> Phrase:
    if table.game.status == "solved":
        return ["The dilemma is solved."]
    if table.game.status == "too_complex":
        return ["The dilemma is too complex: ", _player(table, names), " must quest for better tools."]
    return ["The dilemma is left unsolved: ", _player(table, names), " concedes."]


def _play(frame: Frame, event: dilemma.CardMove) -> Phrase:
    match event:
        case dilemma.ComplicationPlayed():
            return ["The GM plays ", card(event.card), "."]
        case dilemma.FailingPlayed():
            drawn = sum(len(each.cards) for each in frame.move.all(dilemma.CardsDrawn) if each.seat != "gm")
            return [card(event.card), f" draws {count(drawn, 'card', spell=True)}."]
        case dilemma.ComplicationAccepted():
            return ["The price of ", card(event.card), " is paid."]
        case dilemma.LayerFlipped():
            return [card(event.ace), " flips the layer, turning up ", card(event.card), "."]
    assert isinstance(event, dilemma.ProgressPlayed)
    game, played, s = frame.table.game, cards(event.cards), "" if event.cards[1:] else "s"
    cost = ", at a lasting cost" if wording.is_price(event) else ""
    for solved in frame.move.all(dilemma.ProblemSolved):
        if event.on == "layer":
            return [
                *played,
                f" solve{s} {'a layer' if game.layers else 'the last layer'}{cost}{wording.excess(solved)}",
            ]
        return [*played, f" resolve{s} ", card(event.on), cost + wording.excess(solved)]
    problem = game.problem(event.on)
    on = "the layer" if event.on == "layer" else card(event.on)
    return [*played, f" bring{s} ", on, f" to {problem.progress} of {problem.cost}{cost}."]
