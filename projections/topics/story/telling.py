"""Sessions, scenes and the table's own words in the recap."""

from events.types import story
from projections.prose.strands import Rank, rank_of
from projections.prose.teller import Teller, in_brief, tell
from projections.table.audience import Frame
from projections.table.seats import Seat
from projections.table.wording import named
from projections.text.capitals import ended
from projections.text.phrases import Phrase, Span, label


@tell.register
def _(event: story.CampaignBegun | story.SessionStarted | story.MoveStarred, frame: Frame, teller: Teller) -> None:
    """These show only in headings or emphasis."""


@tell.register
def _(event: story.SceneSet, frame: Frame, teller: Teller) -> None:
    teller.narrator.scene([Span("name", teller.names.title(event.title))], frame.number)


@tell.register
def _(event: story.StoryTold, frame: Frame, teller: Teller) -> None:
    author = frame.move.author
    # A frame's table is costly, and most narration is the GM's.
    own = [pc for pc in frame.table.pcs if Seat.named(author).is_called(pc.player)] if author and author != "gm" else []
    if len(own) == 1:
        teller.narrator.post(own[0], event.words, frame.number, event.formatting)
    else:
        teller.narrator.narration(event.words, frame.number, formatting=event.formatting)


@tell.register
def _(event: story.SessionEnded, frame: Frame, teller: Teller) -> None:
    teller.narrator.narration(event.words, frame.number)


@tell.register
def _(event: story.CharacterSpoke, frame: Frame, teller: Teller) -> None:
    teller.narrator.speech(frame.table.entry(event.who), event.words, frame.number, event.formatting)
    teller.introduce(frame, event)


@tell.register
def _(event: story.TableTalked, frame: Frame, teller: Teller) -> None:
    if teller.is_full:
        talk = [label("Out of character:"), " ", *teller.voice.sentence(event.words)]
        teller.draft.write(talk, frame.number, event.words, None)


@in_brief.register
def _(event: story.StoryTold, frame: Frame) -> Phrase:
    return ["Narration."]


@in_brief.register
def _(event: story.CharacterSpoke, frame: Frame) -> Phrase:
    return ended(["A line from ", named(frame.table.entry(event.who))])


@in_brief.register
def _(event: story.TableTalked, frame: Frame) -> Phrase:
    return ["Table talk."]


@rank_of.register
def _(event: story.SessionEnded, frame: Frame) -> Rank:
    return Rank.CLOSING


@rank_of.register
def _(event: story.SceneSet | story.SessionStarted, frame: Frame) -> Rank:
    return Rank.SETTING


@rank_of.register
def _(event: story.CharacterSpoke, frame: Frame) -> Rank:
    return Rank.REST
