"""Pictures and portraits in the recap."""

from events.types.pictures import PictureShown
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.text.blocks import Passage


@tell.register
def _(event: PictureShown, frame: Frame, teller: Teller) -> None:
    caption = teller.voice.sentence(event.words)
    if event.who is None:
        teller.draft.show(Passage(caption, frame.number, picture=event.picture))
    else:
        entry = frame.table.entry(event.who)
        teller.cast.portrayed(entry)
        teller.draft.show(teller.portraits.added(entry, caption, frame.number, teller.draft))
