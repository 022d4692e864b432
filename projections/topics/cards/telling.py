"""Tells the card game in the recap. A Problem and the plays against it run together."""

from collections.abc import Iterator

from events.types import dilemma
from projections.prose.glosses import Gloss
from projections.prose.names import is_one
from projections.prose.narrator import Narrator
from projections.prose.standing import listing
from projections.prose.strands import Order, Rank, Strand, rank_of
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.table.state import Table
from projections.text.capitals import ended
from projections.text.phrases import Phrase, Span, count, stressed, strong
from projections.topics.cards.quests import dilemmas_of, is_lost, is_price, latest_posed, purpose_of
from projections.topics.cards.state import game_of, in_play
from projections.topics.cards.wording import card, cards

_CLOSING = (dilemma.ProblemSolved, dilemma.ComplicationAccepted, dilemma.LayerFlipped, dilemma.DilemmaEnded)
_ENDINGS = {
    "solved": "The dilemma is solved.",
    "too_complex": "For now, the dilemma is too much.",
    "conceded": "The dilemma is left unsolved.",
}


class CardStrand(Strand):
    def begin(self, narrator: Narrator) -> None:
        self._narrator, self._draft = narrator, narrator.draft
        self._has_heading = False
        self._run = object()

    def standing(self, table: Table) -> Iterator[tuple[Order, Phrase]]:
        title = self.voice.names.title
        if game := in_play(table):
            yield (
                Order.GAMES,
                listing("Dilemma", [[Span("name", title(game.goal))], [f"{count(len(game.layers), 'layer')} to go"]]),
            )
        lost = dilemmas_of(table).where(is_lost)
        yield Order.GAMES, listing("Unsolved", [[Span("name", title(each.goal))] for each in lost])

    def unfinished(self, table: Table) -> Iterator[tuple[Rank, Order, Phrase]]:
        if game := in_play(table):
            layers, goal = count(len(game.layers), "layer", spell=True), self.voice.names.title(game.goal)
            yield Rank.OPEN, Order.GAMES, ended([f"Still unsolved, with {layers} to go: ", Span("name", goal)])

    def posed(self, frame: Frame, *, continued: bool = False) -> None:
        table, names = frame.table, self._narrator.names
        game, posed = game_of(table), latest_posed(table)
        purpose = purpose_of(table, posed)
        what, player = "quest" if purpose else "dilemma", table.entry(game.player) if game.player else None
        whose: Phrase = [names.called(player), f"'s {what}"] if player and is_one(player) else [f"The {what}"]
        how = ", continued:" if continued else ", again:" if posed and len(posed.endings) > 1 else ":"
        self._run, self._has_heading = object(), True
        heading = [*stressed([*whose, how]), " ", *ended([Span("name", names.title(game.goal))])]
        self._draft.write(heading, frame.number, game.goal, None)
        if purpose:
            self._draft.gloss(Gloss(["For: ", strong(names.title(purpose.goal))]), frame.number)

    def played(self, frame: Frame, event: dilemma.CardMove) -> None:
        table, number = frame.table, frame.number
        if not self._has_heading:
            self.posed(frame, continued=True)
        if isinstance(event, dilemma.ComplicationPlayed):
            self._run = object()
            self._narrator.narration(event.words, number, self._run)
        elif who := game_of(table).player:
            # A price, like an outcome, may befall anyone.
            is_paid = isinstance(event, dilemma.ComplicationAccepted)
            tell_it = self._narrator.maybe_deed if is_paid else self._narrator.deed
            tell_it(table.entry(who), event.words, number, self._run)
        else:
            self._narrator.unnamed_deed("The Player", event.words, number, self._run)
        if not isinstance(event, dilemma.DilemmaConceded):
            self._draft.gloss(Gloss(_play(frame, event)), number)
        if frame.move.all(dilemma.PlayerExhausted):
            self._draft.gloss(Gloss(["Exhausted"]), number)
        if frame.move.all(dilemma.DilemmaEnded):
            self._draft.write([_ENDINGS[game_of(table).status]], number, "", self._run)
        if any(isinstance(each, _CLOSING) for each in frame.move.events):
            self._run = object()


STRAND = CardStrand


@tell.register
def _(event: dilemma.DilemmaPosed, frame: Frame, teller: Teller) -> None:
    teller.strand(CardStrand).posed(frame)
    teller.introduce(frame, event)


@tell.register
def _(event: dilemma.CardMove, frame: Frame, teller: Teller) -> None:
    teller.strand(CardStrand).played(frame, event)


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


def _play(frame: Frame, event: dilemma.CardMove) -> Phrase:
    match event:
        case dilemma.ComplicationPlayed():
            return ["Complication ", card(event.card)]
        case dilemma.FailingPlayed():
            drawn = sum(len(each.cards) for each in frame.move.all(dilemma.CardsDrawn) if each.seat != "gm")
            return [card(event.card), f": draw {drawn}"]
        case dilemma.ComplicationAccepted():
            return [card(event.card), ": price paid"]
        case dilemma.LayerFlipped():
            return [card(event.ace), ": flip, to ", card(event.card)]
    assert isinstance(event, dilemma.ProgressPlayed)
    if frame.move.all(dilemma.ProblemSolved):
        result = "solved"
    else:
        problem = game_of(frame.table).problem(event.on)
        result = f"{problem.progress}/{problem.cost}"
    on = "the layer" if event.on == "layer" else card(event.on)
    return [*cards(event.cards), " on ", on, f": {result}{', at a price' if is_price(event) else ''}"]
