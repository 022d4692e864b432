"""Tells the card game in the recap. Each move's words have their own paragraph, which says whose they are."""

from events.types import dilemma
from projections.game import dilemma as wording
from projections.game.dilemma import is_price
from projections.game.effects import sentence
from projections.game.state import Table
from projections.phrases import Phrase, card, cards, count, label, stressed, strong
from projections.recap.model import Beat, Draft, Passage
from projections.recap.prose import Voice
from projections.timeline.audience import Frame

_CLOSING = (dilemma.ProblemSolved, dilemma.ComplicationAccepted, dilemma.LayerFlipped, dilemma.DilemmaEnded)


class CardTeller:
    """Tells the card moves of one session."""

    def __init__(self, draft: Draft, voice: Voice) -> None:
        self._draft = draft
        self._voice = voice
        self._has_heading = False
        self._beat: Beat | None = None  # until its Problem is dealt with

    def posed(self, frame: Frame, *, continued: bool = False) -> None:
        self._beat, self._has_heading = None, True
        self._draft.write(stressed(wording.heading(frame.table, continued=continued)), frame.number)

    def played(self, frame: Frame, event: dilemma.CardMove) -> None:
        table, move = frame.table, frame.move
        if not self._has_heading:
            self.posed(frame, continued=True)
        if isinstance(event, dilemma.ComplicationPlayed):
            self._beat = None
        words = self._words(table, event)
        beat = self._current(fresh=bool(words))
        if words:
            beat.passages.append(Passage(words, frame.number))
        if not isinstance(event, dilemma.DilemmaConceded):
            aside, brief = _play(frame, event)
            beat.asides.append(Passage(aside, frame.number))
            beat.brief = Passage([brief], frame.number)
        for each in move.events:
            match each:
                case dilemma.DiscardsReshuffled() | dilemma.PlayerExhausted():
                    beat.asides.append(Passage(sentence(each, table), frame.number))
                case dilemma.ProblemSolved(on="layer") if table.game.layers and beat.passages:
                    beat.passages.append(Passage([strong("A layer of the dilemma is solved.")], frame.number))
                case dilemma.DilemmaEnded():
                    beat.passages.append(Passage(sentence(each, table), frame.number))
            if isinstance(each, _CLOSING):
                self._beat = None

    def _current(self, *, fresh: bool) -> Beat:
        """Returns the beat to write in, a new one if `fresh`. A Problem's one aside moves on to its latest beat."""
        earlier = self._beat if self._beat is self._draft.last else None
        if earlier and not fresh:
            return earlier
        self._beat = self._draft.add(Beat())
        if earlier:
            self._beat.asides, earlier.asides = earlier.asides, []
        return self._beat

    def _words(self, table: Table, event: dilemma.CardMove) -> Phrase:
        if isinstance(event, dilemma.ComplicationPlayed):
            words = self._voice.sentence(event.words)
            return [label("The GM's complication:"), " ", *words] if words else []
        manner = []
        if is_price(event):
            manner = ["paying the price" if isinstance(event, dilemma.ComplicationAccepted) else "at a lasting cost"]
        if table.game.player:
            return self._voice.deed(table.entry(table.game.player), event.words, manner)
        return self._voice.after([", ".join(["The Player", *manner])], event.words)


def _play(frame: Frame, event: dilemma.CardMove) -> tuple[Phrase, str]:
    """Returns a card move told in two ways: as an aside that names the cards, and in brief without them."""
    match event:
        case dilemma.ComplicationPlayed():
            return ["Complication ", card(event.card), "."], "A complication arises"
        case dilemma.FailingPlayed():
            drawn = sum(len(each.cards) for each in frame.move.all(dilemma.CardsDrawn) if each.seat != "gm")
            return [card(event.card), f" drew {count(drawn, 'card', spell=True)}."], "Something goes wrong"
        case dilemma.ComplicationAccepted():
            return [card(event.card), " accepted."], "A price is paid"
        case dilemma.LayerFlipped():
            return [card(event.ace), " flipped the layer, turning up ", card(event.card), "."], "A layer is sidestepped"
    assert isinstance(event, dilemma.ProgressPlayed)
    game, played = frame.table.game, cards(event.cards)
    for solved in frame.move.all(dilemma.ProblemSolved):
        if event.on == "layer":
            layer = "a layer" if game.layers else "the last layer"
            return [*played, f" solved {layer} ({solved.cost}){wording.excess(solved)}"], "A layer is solved"
        return [*played, " resolved ", card(event.on), wording.excess(solved)], "A complication is overcome"
    problem = game.problem(event.on)
    on = "the layer" if event.on == "layer" else card(event.on)
    return [*played, " on ", on, f": {problem.progress} of {problem.cost}."], "Headway is made"
