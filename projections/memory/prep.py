"""The notes and secrets that the table has not been shown."""

from typing import NamedTuple

from events.types import cast, entries, pictures, rolls, story
from events.types.base import Ask
from events.types.secrets import unwrapped
from projections.game.notebook import Secrets
from projections.game.secrets import unveiled
from projections.memory.appearances import frames_near
from projections.memory.sieve import Sieve, letters
from projections.phrases import Phrase, quiet
from projections.reports.accounts import account
from projections.timeline.sessions import Stretch

_HIDDEN_MOVES = [letters(f'"{type}"') for type in ("note_made", "secret_prepared")]


class Unrevealed(NamedTuple):
    move: int
    phrase: Phrase

    @property
    def reveal(self) -> str:
        """The line that reveals it."""
        return f"reveal {self.move}"


def unrevealed(campaign: Stretch, latest: int | None = None) -> list[Unrevealed]:
    """Returns the moves that `reveal M` could show, in the story's order. The stretch must be the GM's.

    With `latest`, it looks only at that many of the latest notes and secrets.
    """
    known, secrets = unveiled(campaign.today), campaign.today.secrets
    waiting = {
        *(id for id, entry in secrets.entries.items() if entry.is_present or entry.status == "resolved"),
        *(aspect.move for id, aspect in secrets.aspects.items() if id in known.aspects),
        *secrets.facts.keys() - set(known.lapsed),
    }
    found = []
    slots = sorted(Sieve(campaign.timeline).slots(_HIDDEN_MOVES))
    for frame in frames_near(campaign, slots[-latest:] if latest else slots, ()):
        if isinstance(frame.event, Ask) and frame.event.is_hidden and frame.number not in secrets.revealed:
            ask = unwrapped(frame.event)
            is_untold = isinstance(ask, story.NoteMade | rolls.DiceThrown | pictures.PictureShown)
            is_untold = frame.number in waiting or (is_untold and frame.number not in known.lapsed)
            if is_untold and (ask.story or frame.number not in secrets.facts):
                found.append(Unrevealed(frame.number, [*account(frame).phrase, *_since(ask, secrets, frame.number)]))
    return found


def _since(ask: Ask, secrets: Secrets, move: int) -> Phrase:
    """Returns how a secret entry would be revealed now, if later secret moves changed its name or aspects."""
    entry = secrets.entries.get(move)
    if entry is None or not isinstance(ask, cast.CharacterJoined | entries.EntryMade):
        return []
    were = [ask.name, *(each.name for each in getattr(ask, "aspects", ()))]
    now = [entry.name, *entry.aspects.values()]
    return [quiet(f" (now {' / '.join(now)})")] if now != were else []
