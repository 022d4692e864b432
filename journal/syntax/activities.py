"""What a person may be doing. Each is a heading of the help, and there should never be more than eight."""

from enum import StrEnum


class Activity(StrEnum):
    SETTING_UP = "Setting up"
    ROLLING = "Rolling dice"
    FATE = "Sheets and conflicts"
    CARDS = "The card game"
    TELLING = "Telling the story"
    TRACKING = "Keeping track"
    LOOKING_BACK = "Looking back"
    MENDING = "Fixing and saving"


def by_use(*, is_fate: bool) -> list[Activity]:
    """Returns them with what a journal's rules use first, and what they leave out last."""
    own, other = (Activity.FATE, Activity.CARDS) if is_fate else (Activity.CARDS, Activity.FATE)
    return [Activity.ROLLING, own, *(each for each in Activity if each not in (Activity.ROLLING, own, other)), other]
