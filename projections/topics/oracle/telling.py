"""The oracle in the recap. A question is told with its answer, since it would mean nothing alone."""

from collections.abc import Iterator

from events.types import oracle
from projections.prose.glosses import Gloss, glosses
from projections.prose.names import Names
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.table.state import Table
from projections.text.capitals import capitalised, ended, unstopped
from projections.text.phrases import Phrase, emphasis

_IN_FULL = {
    "yes, and": "yes, and more",
    "yes, but": "yes, with a catch",
    "no, but": "no, but all is not lost",
    "no, and": "no, and worse",
}


@tell.register
def _(event: oracle.OracleAsked, frame: Frame, teller: Teller) -> None:
    is_bare = event.dice and event.words[-1:].isalnum()
    if question := teller.voice.sentence(f"{event.words}?" if is_bare else event.words):
        teller.draft.write([*question, " ", *_answer(event, frame.table, teller.names)], frame.number, event.words)
    teller.record(frame, event, is_told=bool(question))


@glosses.register
def _(event: oracle.OracleAsked, table: Table, names: Names) -> Iterator[Gloss]:
    yield Gloss(["Oracle: ", *unstopped(_answer(event, table, names))])


def _answer(event: oracle.OracleAsked, table: Table, names: Names) -> Phrase:
    if event.who:
        return ended([names.called(table.entry(event.who), "emphasis")])
    # "Yes, but" would dangle before whatever the table says next.
    return ended([emphasis(capitalised(_IN_FULL.get(event.answer, event.answer) if event.dice else event.answer))])
