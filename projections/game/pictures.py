"""Pictures: how each changes the table, and how it is worded."""

from events.types.pictures import PictureShown
from projections.game.effects import fold, sentence
from projections.game.naming import ended, named
from projections.game.state import Table
from projections.phrases import Phrase


@fold.register
def _(event: PictureShown, table: Table) -> None:
    if event.who is not None:
        table.put(table.entry(event.who)._replace(picture=event.picture))


@sentence.register
def _(event: PictureShown, table: Table) -> Phrase:
    return ["A picture."] if event.who is None else ended(["A picture of ", named(table.entry(event.who), "strong")])
