import datetime

from events import story
from events.base import Ask
from events.errors import Invalid
from journal.language import values
from journal.language.typed import Typed


def new(typed: Typed, gm: str | None, points: str | None, dice: story.DiceMode | None, date: str | None) -> Ask:
    allowance = _allowance(points)
    return story.CampaignBegun(
        title=typed.title() or typed.missing("The title is"),
        date=_date(date, typed.was(story.CampaignBegun)),
        gm=None if gm is None else values.name(gm),
        points=3 if allowance is None else allowance,
        dice=dice or "rolled",
    )


def session(typed: Typed, date: str | None, points: str | None, dice: story.DiceMode | None) -> Ask:
    when = _date(date, typed.was(story.SessionStarted))
    return story.SessionStarted(title=typed.title(), date=when, points=_allowance(points), dice=dice)


def end(typed: Typed) -> Ask:
    typed.nothing_more(typed.arguments)
    return story.SessionEnded(words=typed.story())


def scene(typed: Typed) -> Ask:
    return story.SceneSet(title=typed.title() or typed.missing("The title is"))


def tell(typed: Typed) -> Ask:
    return story.StoryTold(words=typed.story(required=True))


def say(typed: Typed) -> Ask:
    return story.LineSpoken(who=typed.only_who(), words=typed.story(required=True))


def note(typed: Typed) -> Ask:
    return story.NoteMade(words=typed.story(required=True))


def reworded(ask: Ask, text: str) -> Ask:
    """For `amend M: TEXT`."""
    if ask.text_field is None:
        raise Invalid(f"`{ask.typed_as}` has no words or title.", f"Retype it: `amend M {ask.typed_as} …`.")
    if ask.text_field != "words":
        untitled = isinstance(ask, story.SessionStarted) and not text.strip()
        return ask.model_copy(update={ask.text_field: None if untitled else values.name(text, "A title")})
    words = values.story_words(text)
    if not words and isinstance(ask, story.StoryTold | story.LineSpoken | story.NoteMade):
        raise Invalid(f"`{ask.typed_as}` needs words.", "To take the move out, use `strike`.")
    return ask.model_copy(update={"words": words})


def _allowance(points: str | None) -> int | None:
    return None if points is None else values.number(points, "The fate point allowance", lowest=0)


def _date(text: str | None, earlier: story.CampaignBegun | story.SessionStarted | None) -> datetime.date:
    if text is not None:
        return values.date(text)
    return earlier.date if earlier else datetime.date.today()
