"""The play on one Problem as one beat."""

from events import dilemma
from events.cards import is_red
from projections.audience import Frame
from projections.history import dilemma as wording
from projections.history.accounts import sentence
from projections.phrases import Phrase, Span, card, cards, count, emphasis, joined, strong
from projections.recap.model import Beat, Fact, Scene

_CLOSING = (dilemma.ProblemSolved, dilemma.ComplicationAccepted, dilemma.LayerFlipped, dilemma.DilemmaEnded)


def is_price(event: dilemma.CardMove) -> bool:
    """An accepted Complication, or a black card that an exhausted Player spent as progress."""
    if isinstance(event, dilemma.ProgressPlayed):
        return not all(map(is_red, event.cards))
    return isinstance(event, dilemma.ComplicationAccepted)


class CardBeats:
    def __init__(self) -> None:
        self._beat: Beat | None = None
        self._scene: Scene | None = None
        self._problem: str | None = None
        self._sentences: list[Phrase] = []
        self._aside: list[Span | str] = []
        # Black cards played in a row share a sentence.
        self._failings: list[str] = []
        self._drawn = 0

    def add(self, frame: Frame, scene: Scene) -> Beat | None:
        """The beat that the move belongs to, if it is one of the card game."""
        event, table = frame.event, frame.table
        if isinstance(event, dilemma.DilemmaPosed):
            self._beat, self._scene = None, scene
            beat = scene.begin(loose=False)
            beat.write([strong(wording.heading(table))])
            return beat
        if not isinstance(event, dilemma.CardMove):
            return None
        if self._scene is None:
            scene.begin(loose=False).write([strong(wording.heading(table, continued=True))])
        problem = _problem(event)
        turned_away = None not in (problem, self._problem) and problem != self._problem
        beat = self._current(scene, fresh=turned_away or isinstance(event, dilemma.ComplicationPlayed))
        self._problem = problem or self._problem
        beat.tell(event.words, _lead(event))
        self._note(frame, beat)
        self._aside[:] = joined(" ", self._sentences)
        if any(isinstance(each, _CLOSING) for each in frame.move.events):
            self._beat = None
        solved = [each.on for each in frame.move.all(dilemma.ProblemSolved)]
        if solved == ["layer"] and table.game.layers and beat.paragraphs:
            beat.write([strong("A layer of the dilemma is solved.")])
        for ended in frame.move.all(dilemma.DilemmaEnded):
            beat.write([strong(wording.ending(table, ended.status))])
        return beat

    def _current(self, scene: Scene, *, fresh: bool) -> Beat:
        if self._beat is None or fresh or scene is not self._scene or not scene.resume(self._beat):
            self._beat, self._scene = scene.begin(loose=False), scene
            self._problem, self._sentences, self._aside, self._failings = None, [], [], []
            self._beat.asides.append(self._aside)
        return self._beat

    def _note(self, frame: Frame, beat: Beat) -> None:
        event, table = frame.event, frame.table
        player = wording.player(table)
        if not isinstance(event, dilemma.FailingPlayed):
            self._failings = []
        match event:
            case dilemma.ComplicationPlayed():
                self._sentences.append(["Complication ", card(event.card), "."])
                beat.facts = [Fact(player, "meets", "complication")]
            case dilemma.FailingPlayed():
                self._note_failing(frame, event)
                beat.facts = beat.facts or [Fact(player, "suffers", "setback")]
            case dilemma.ComplicationAccepted():
                self._sentences.append([card(event.card), " accepted."])
                beat.facts = [Fact(player, "pays for", "complication")]
            case dilemma.LayerFlipped():
                self._sentences.append([card(event.ace), " flipped the layer, turning up ", card(event.card), "."])
                beat.facts = [Fact(player, "sidesteps", "layer")]
            case dilemma.ProgressPlayed():
                beat.facts = [Fact(player, *self._note_progress(frame, event))]
        for rare in (*frame.move.all(dilemma.DiscardsReshuffled), *frame.move.all(dilemma.PlayerExhausted)):
            self._sentences.append(sentence(table, rare))
            self._failings = []

    def _note_failing(self, frame: Frame, event: dilemma.FailingPlayed) -> None:
        if self._failings:
            self._sentences.pop()
        else:
            self._drawn = 0
        self._failings.append(event.card)
        self._drawn += sum(len(drawn.cards) for drawn in frame.move.all(dilemma.CardsDrawn))
        self._sentences.append([*cards(self._failings), f" drew {count(self._drawn, 'card', spell=True)}."])

    def _note_progress(self, frame: Frame, event: dilemma.ProgressPlayed) -> tuple[str, str]:
        game, played = frame.table.game, cards(event.cards)
        for solved in frame.move.all(dilemma.ProblemSolved):
            if event.on == "layer":
                layer = "a layer" if game.layers else "the last layer"
                self._sentences.append([*played, f" solved {layer} ({solved.cost}){wording.excess(solved)}"])
                return "solves", "layer"
            self._sentences.append([*played, " resolved ", card(event.on), wording.excess(solved)])
            return "overcomes", "complication"
        problem = game.problem(event.on)
        on = "the layer" if event.on == "layer" else card(event.on)
        self._sentences.append([*played, " on ", on, f": {problem.progress} of {problem.cost}."])
        return "makes headway", ""


def _problem(event: dilemma.CardMove) -> str | None:
    match event:
        case dilemma.ComplicationPlayed() | dilemma.ComplicationAccepted():
            return event.card
        case dilemma.ProgressPlayed():
            return event.on
    return None


def _lead(event: dilemma.CardMove) -> Span | None:
    if isinstance(event, dilemma.ComplicationPlayed):
        return emphasis("Complication:")
    if is_price(event):
        return emphasis("The price:" if isinstance(event, dilemma.ComplicationAccepted) else "At a lasting cost:")
    return None
