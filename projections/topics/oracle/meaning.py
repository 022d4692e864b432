"""The oracle's answers in words. None changes the table."""

from events.types import oracle
from projections.table.state import Table
from projections.table.topic import Topic
from projections.table.wording import ended, named, sentence
from projections.text.phrases import Phrase, listed, strong


@sentence.register
def _(event: oracle.OracleAsked, table: Table) -> Phrase:
    answer = named(table.entry(event.who), "strong") if event.who else strong(event.answer)
    if event.options:
        return ended(["The oracle, of ", *listed([[option] for option in event.options], "or"), ": ", answer])
    if event.dice:
        odds = "" if event.likelihood == "even" else f", {event.likelihood}"
        return ended([f"The oracle{odds} ({' '.join(map(str, event.dice))}): ", answer])
    return ended([f"The oracle, from {event.source}: " if event.source else "The oracle picks ", answer])


class Oracle(Topic):
    events = oracle
    unfolded = (oracle.OracleAsked,)


TOPIC = Oracle()
