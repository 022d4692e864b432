"""Pictures and portraits in the recap."""

from events.types.pictures import PictureShown
from projections.prose.names import whole
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.text.blocks import Passage
from projections.text.phrases import Phrase


@tell.register
def _(event: PictureShown, frame: Frame, teller: Teller) -> None:
    caption = teller.voice.sentence(event.words)
    if event.who is None:
        teller.draft.show(Passage(caption, frame.number, picture=event.picture))
    elif (entry := frame.table.entry(event.who)).kind == "place":
        # It is a view or a map, and needs the page's width.
        named: Phrase = [whole(entry), ": ", *caption] if caption else [whole(entry)]
        teller.draft.show(Passage(named, frame.number, picture=event.picture))
    else:
        teller.cast.portrayed(entry)
        teller.draft.show(teller.portraits.added(entry, caption, frame.number, teller.draft))
