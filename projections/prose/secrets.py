"""Tells notes, secrets and reveals. What a reveal shows is told by its own topic."""

from events.types import cast, entries, secrets, story
from events.types.base import Ask
from events.types.pictures import PictureShown
from projections.prose.strands import Rank, rank_of
from projections.prose.teller import Teller, in_brief, tell
from projections.table.accounts import summary
from projections.table.audience import Frame
from projections.text.blocks import Passage
from projections.text.phrases import Phrase, Span, joined, label

_WITH_FACT = (entries.EntryMade, entries.FactNoted)


@tell.register
def _(event: story.NoteMade, frame: Frame, teller: Teller) -> None:
    if event.words:
        stressed = event.formatting.stressed if event.formatting else ()
        _write_secret(frame, teller, [label("GM's note:")], teller.voice.sentence(event.words, stressed))


@tell.register
def _(event: story.Whispered | secrets.SecretResolved, frame: Frame, teller: Teller) -> None:
    _write_secret(frame, teller, summary(frame), teller.voice.sentence(event.words))


@tell.register
def _(event: secrets.SecretPrepared, frame: Frame, teller: Teller) -> None:
    words = teller.voice.sentence(event.story)
    if isinstance(event.ask, PictureShown) and frame.number not in teller.hindsight.revealed:
        caption = joined(" ", [summary(frame), words])
        teller.draft.show(Passage(caption, frame.number, picture=event.ask.picture), secret=True)
    else:
        _write_secret(frame, teller, summary(frame), words)


@tell.register
def _(event: secrets.SecretRevealed, frame: Frame, teller: Teller) -> None:
    first, narrator = frame.move.events[1], teller.narrator
    if isinstance(first, PictureShown):
        tell(first, frame, teller)
        narrator.narration(event.words, frame.number)
        return
    if isinstance(first, story.SceneSet):
        tell(first, frame, teller)
    elif event.whispered:
        whisper = [label(f"{event.whispered}:"), " ", *teller.voice.sentence(event.disclosed)]
        teller.draft.write(whisper, frame.number, event.disclosed, None)
    elif not first.is_on_sheet and not isinstance(first, _WITH_FACT):
        narrator.narration(event.disclosed, frame.number, formatting=event.formatting)
    narrator.narration(event.words, frame.number)
    # A sheet that comes with its character is no part of the story.
    for shown in (each for each in frame.move.events[1:] if each is first or not each.is_on_sheet):
        if shown is first and isinstance(first, _WITH_FACT):
            narrator.fact(frame.table.entry(first.who), event.disclosed, frame.number)
        is_told = isinstance(shown, cast.CharacterJoined | entries.FactNoted | story.StoryTold | story.SceneSet)
        if isinstance(shown, Ask):
            teller.record(frame, shown, is_told=is_told)


@in_brief.register
def _(event: story.NoteMade | secrets.SecretResolved, frame: Frame) -> Phrase:
    return ["The GM makes a note."]


@in_brief.register
def _(event: secrets.SecretPrepared, frame: Frame) -> Phrase:
    return ["The GM prepares a secret."]


@in_brief.register
def _(event: secrets.SecretRevealed, frame: Frame) -> Phrase:
    is_fact = isinstance(frame.move.events[1], _WITH_FACT) and event.disclosed
    return ["The GM reveals a secret. ", Span("words", event.disclosed)] if is_fact else ["The GM reveals a secret."]


@in_brief.register
def _(event: story.Whispered, frame: Frame) -> Phrase:
    return ["A whisper."]


@rank_of.register
def _(event: secrets.SecretRevealed, frame: Frame) -> Rank:
    return Rank.SETTING if frame.move.all(story.SceneSet) else Rank.TURN


def _write_secret(frame: Frame, teller: Teller, lead: Phrase, words: Phrase) -> None:
    told = ["(revealed later)"] if frame.number in teller.hindsight.revealed else words
    lapsed = [label("(lapsed)")] if frame.number in teller.hindsight.lapsed else []
    teller.draft.write_secret(joined(" ", [lead, told, lapsed]), frame.number)
