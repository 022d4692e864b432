"""Quests and retries: how a Dilemma names one that was lost."""

from collections.abc import Sequence

from events.errors import Illegal, Invalid
from events.text import spelling
from events.types.base import MoveId
from events.types.dilemma import DilemmaPosed
from journal.syntax.arguments import Choice, Cursor, Fields, Parts, Title
from journal.syntax.command import Option
from journal.syntax.controls import MOVE, Control, Values
from journal.syntax.lexer import Word
from journal.syntax.names import Names
from journal.syntax.options import NumberOption, OptionArgument
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.state import Table
from projections.topics.cards import dilemmas_of, earned_extra, is_lost

_INHERITED = ("player", "suit", "layers", "physical", "rising", "accept_ends_turn")


class Goal(Title):
    """A retry has its Dilemma's goal already."""

    def read(self, reading: Reading) -> Fields:
        if not reading.line.has("--again"):
            return super().read(reading)
        if reading.take_all() or reading.line.has("--for"):
            raise Invalid("--again poses a Dilemma as it was, so it takes no goal and no --for.", "Leave those out.")
        return {}

    def write(self, ask: DilemmaPosed, writer: Writer) -> Parts:
        return [] if ask.again else super().write(ask, writer)

    def controls(self) -> Sequence[Control]:
        return [super().controls()[0]._replace(required=False)]

    def filled(self, given: Values, reading: Reading) -> Fields:
        if not given[self.field] and not (reading.line.form or {}).get("again"):
            raise Invalid("“Goal” is empty.")
        return super().filled(given, reading)


class LostDilemma(OptionArgument):
    def __init__(self, name: str, help: str) -> None:
        super().__init__(Option(name, help, "NAME", "phrase"))

    def value(self, reading: Reading, word: Word) -> MoveId:
        every = Names({each.id: each.goal for each in dilemmas_of(reading.table)}, "Dilemma")
        lost = lost_dilemmas(reading.table)
        # If it is one that was not lost, the rule says so.
        return (every if every.found([word]) and not lost.found([word]) else lost).one([word])

    def text(self, value: MoveId, writer: Writer) -> str:
        return f"{{#{value}}}"

    def choices(self, cursor: Cursor) -> list[Choice]:
        return cursor.names(lost_dilemmas(cursor.table), longest=True)

    def controls(self) -> Sequence[Control]:
        return [MOVE._replace(name=self.field, kind="move", required=False)]


class Retry(LostDilemma):
    """It brings the first try's settings, which the options after it may replace."""

    def read(self, reading: Reading) -> Fields:
        id = super().read(reading).get(self.field)
        return _as_before(reading.table, id, has_extra=reading.line.has("--extra")) if id else {}

    def filled(self, given: Values, reading: Reading) -> Fields:
        has_extra = (reading.line.form or {}).get("extra") not in (None, "")
        earlier = reading.was(DilemmaPosed)
        if earlier and earlier.earns_extra and str((reading.line.form or {}).get("extra")) == str(earlier.extra):
            has_extra = False
        return _as_before(reading.table, given[self.field], has_extra=has_extra) if given[self.field] else {}

    def write(self, ask: DilemmaPosed, writer: Writer) -> Parts:
        """The other options leave out their defaults, which here would mean the first try's."""
        if not ask.again:
            return []
        defaults = [] if ask.earns_extra or ask.extra else ["--extra 0"]
        defaults += ["--layers 3"] if ask.layers == 3 else []
        return [*super().write(ask, writer), *defaults, *(["--suit spades"] if ask.suit == "S" else [])]


class Extra(NumberOption):
    def write(self, ask: DilemmaPosed, writer: Writer) -> Parts:
        return [] if ask.earns_extra else super().write(ask, writer)


def lost_dilemmas(table: Table) -> Names[MoveId]:
    """Of several with one goal, the latest is named."""
    every = dilemmas_of(table).where(is_lost)
    latest = {spelling(each.goal): each for each in every}.values()
    return Names(
        {each.id: each.goal for each in latest}, "lost Dilemma", "There is none.", by_id={each.id for each in every}
    )


def linked(table: Table, ask: DilemmaPosed) -> DilemmaPosed:
    """Returns a retry with its goal and its cards. It refuses a quest or a retry for what was not lost."""
    if (id := ask.again or ask.quest_for) is None:
        return ask
    if (posed := dilemmas_of(table).get(id)) is None:
        raise Illegal("The Dilemma that it names was never posed.")
    if not is_lost(posed):
        state = "solved" if posed.status == "solved" else "still being played"
        raise Illegal(f"“{posed.goal}” is {state}, and only a lost Dilemma has quests and retries.")
    if not ask.again:
        return ask
    return ask.model_copy(
        update={"goal": posed.goal, "extra": earned_extra(table, posed) if ask.earns_extra else ask.extra}
    )


def _as_before(table: Table, id: MoveId, *, has_extra: bool) -> Fields:
    if (posed := dilemmas_of(table).get(id)) is None:
        raise Illegal("The Dilemma that it names was never posed.")
    settings = {name: getattr(posed.first, name) for name in _INHERITED}
    settings["player"] = posed.first.player if posed.first.player in table.characters else None
    return settings | {"again": id, "goal": posed.goal, "earns_extra": not has_extra}
