"""Pictures: how each changes the table, and how it is worded."""

from events.types import pictures
from events.types.pictures import PictureShown
from projections.table.folding import folds
from projections.table.state import Table
from projections.table.topic import Topic
from projections.table.wording import ended, named, sentence
from projections.text.phrases import Phrase


@folds
def _(event: PictureShown, table: Table) -> None:
    if event.who is not None:
        table.put(table.entry(event.who)._replace(picture=event.picture))


@sentence.register
def _(event: PictureShown, table: Table) -> Phrase:
    return ["A picture."] if event.who is None else ended(["A picture of ", named(table.entry(event.who), "strong")])


class Pictures(Topic):
    events = pictures


TOPIC = Pictures()
