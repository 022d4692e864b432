"""Tells the card game in the recap. A Problem and the plays against it run together."""

from collections.abc import Iterable

from events.types import dilemma
from projections.prose.names import Names, is_one
from projections.prose.narrator import Narrator
from projections.prose.strands import Order, Rank, Strand, rank_of
from projections.prose.teller import Teller, tell
from projections.prose.voice import Voice
from projections.table.audience import Frame
from projections.table.state import Table
from projections.table.wording import sentence
from projections.text.capitals import ended
from projections.text.phrases import Phrase, Span, count, stressed
from projections.topics.cards.quests import is_price, latest_posed, purpose_of
from projections.topics.cards.state import Dilemma, game_of, in_play
from projections.topics.cards.wording import card, cards, excess

_CLOSING = (dilemma.ProblemSolved, dilemma.ComplicationAccepted, dilemma.LayerFlipped, dilemma.DilemmaEnded)


class CardStrand(Strand):
    def __init__(self, voice: Voice) -> None:
        super().__init__(voice)
        self._prices: list[str] = []
        self._lost: dict[str, Dilemma] = {}  # by goal

    def begin(self, narrator: Narrator) -> None:
        self._narrator, self._draft = narrator, narrator.draft
        self._has_heading = False
        self._run = object()

    def standing(self, table: Table) -> Iterable[tuple[Order, Phrase]]:
        worded, untold = list(filter(None, self._prices)), self._prices.count("")
        lines = [
            self.voice.after(["Another price: " if place else "A price was paid: "], words)
            for place, words in enumerate(worded)
        ]
        if untold:
            prices = count(untold, "more price" if worded else "price", spell=True).capitalize()
            lines.append([f"{prices} {'were' if untold > 1 else 'was'} paid."])
        lines += (unsolved(game, self.voice.names) for game in (*self._lost.values(), in_play(table)) if game)
        self._prices, self._lost = [], {}
        return [(Order.GAMES, line) for line in lines]

    def unfinished(self, table: Table) -> Iterable[tuple[Rank, Order, Phrase]]:
        game = in_play(table)
        return [(Rank.OPEN, Order.GAMES, unsolved(game, self.voice.names))] if game else []

    def remember(self, game: Dilemma, event: dilemma.CardMove) -> None:
        self._lost.pop(game.goal.lower(), None)
        if game.status in ("too_complex", "conceded"):
            self._lost[game.goal.lower()] = game
        if is_price(event):
            self._prices.append(event.words)

    def posed(self, frame: Frame, *, continued: bool = False) -> None:
        game = game_of(frame.table)
        whose: Phrase = ["The dilemma"]
        if game.player:
            name = self._narrator.names.called(frame.table.entry(game.player))
            whose = [
                name,
                "' dilemma" if name.text.endswith("s") and not is_one(frame.table.entry(game.player)) else "'s dilemma",
            ]
        goal = ended([Span("name", self._narrator.names.title(game.goal))])
        self._run, self._has_heading = object(), True
        posed = latest_posed(frame.table)
        how = ", continued:" if continued else ", again:" if posed and len(posed.endings) > 1 else ":"
        heading = [*stressed([*whose, how]), " ", *goal]
        if purpose := purpose_of(frame.table, posed):
            heading += ended([" It is a quest for: ", Span("name", self._narrator.names.title(purpose.goal))])
        self._draft.write(heading, frame.number, game.goal, None)

    def played(self, frame: Frame, event: dilemma.CardMove) -> None:
        table, number = frame.table, frame.number
        if not self._has_heading:
            self.posed(frame, continued=True)
        if isinstance(event, dilemma.ComplicationPlayed):
            self._run = object()
            self._narrator.narration(event.words, number, self._run)
        elif who := game_of(table).player:
            # A price, like an outcome, may befall anyone.
            is_sure = not isinstance(event, dilemma.ComplicationAccepted)
            self._narrator.deed(table.entry(who), event.words, number, self._run, is_sure=is_sure)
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


STRAND = CardStrand


@tell.register
def _(event: dilemma.DilemmaPosed, frame: Frame, teller: Teller) -> None:
    teller.strand(CardStrand).posed(frame)
    teller.introduce(frame, event)


@tell.register
def _(event: dilemma.CardMove, frame: Frame, teller: Teller) -> None:
    strand = teller.strand(CardStrand)
    strand.played(frame, event)
    strand.remember(game_of(frame.table), event)


@rank_of.register
def _(event: dilemma.DilemmaPosed, frame: Frame) -> Rank:
    return Rank.TURN


@rank_of.register
def _(event: dilemma.CardMove, frame: Frame) -> Rank:
    if is_price(event):
        return Rank.LASTING
    if frame.move.all(dilemma.DilemmaEnded):
        return Rank.TURN
    return Rank.OUTCOME if event.words else Rank.NARRATION


def unsolved(game: Dilemma, names: Names) -> Phrase:
    goal = Span("name", names.title(game.goal))
    if game.status == "playing":
        return ["Still unsolved, with ", count(len(game.layers), "layer", spell=True), " to go: ", *ended([goal])]
    return ended(
        ["Unsolved, and waiting for better tools: " if game.status == "too_complex" else "Left unsolved: ", goal]
    )


def _player(table: Table, names: Names) -> Span | str:
    who = game_of(table).player
    return names.called(table.entry(who)) if who and is_one(table.entry(who)) else "the Player"


def _ending(table: Table, names: Names) -> Phrase:
    if game_of(table).status == "solved":
        return ["The dilemma is solved."]
    if game_of(table).status == "too_complex":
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
    game, played, s = game_of(frame.table), cards(event.cards), "" if len(event.cards) > 1 else "s"
    cost = ", at a lasting cost" if is_price(event) else ""
    for solved in frame.move.all(dilemma.ProblemSolved):
        if event.on == "layer":
            return [
                *played,
                f" solve{s} {'a layer' if game.layers else 'the last layer'}{cost}{excess(solved)}",
            ]
        return [*played, f" resolve{s} ", card(event.on), cost + excess(solved)]
    problem = game.problem(event.on)
    on = "the layer" if event.on == "layer" else card(event.on)
    return [*played, f" bring{s} ", on, f" to {problem.progress} of {problem.cost}{cost}."]
