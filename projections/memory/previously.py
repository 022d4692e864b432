"""The latest session that has ended, in the table's own words and few enough of them to read aloud."""

from collections import Counter
from collections.abc import Container
from enum import IntEnum
from typing import NamedTuple

from events.text import fold
from events.types import cast, dilemma, entries, rolls, secrets, story, tallies
from events.types.base import Ask, Event, RollId, roll_parts
from projections.game import dilemma as wording
from projections.game.dilemma import is_price
from projections.game.effects import sentence
from projections.game.state import Table
from projections.game.story import session_name
from projections.game.tallies import kept_by, stands_at
from projections.memory.mentions import WORD
from projections.phrases import names, plain, stop
from projections.reports.accounts import summary, words
from projections.timeline.audience import Frame, Viewer, seen
from projections.timeline.sessions import Stretch, stretch
from projections.timeline.timeline import Timeline

LIMIT = 2_000
_TOO_EARLY = "No session has ended yet."


class Rank(IntEnum):
    """A passage's priority when not all fit. The lowest goes in first."""

    CLOSING = 0
    STAR = 1
    LASTING = 2  # a death, a price or a cliffhanger
    THREAD = 3
    SETTING = 4  # the titles of the session and its scenes
    TURN = 5  # what was revealed, promised, settled or handed over
    OUTCOME = 6
    NARRATION = 7
    REST = 8


class Passage(NamedTuple):
    rank: Rank
    text: str
    apart: bool = False  # it starts a paragraph

    @property
    def spaced(self) -> str:
        return ("\n\n" if self.apart else "\n") + self.text


class Previously(NamedTuple):
    session: int | None
    text: str


def previously(timeline: Timeline, limit: int = LIMIT) -> Previously:
    latest = stretch(timeline, "last", Viewer.TABLE)
    sessions = latest.today.sessions
    ended = list(sessions)[:-1] if latest.today.session.open else list(sessions)
    if not ended:
        return Previously(None, _TOO_EARLY if len(_TOO_EARLY) <= limit else "")
    until = latest.first if latest.today.session.open else None
    session = Stretch(timeline, sessions[ended[-1]], until, Viewer.TABLE, latest.today)
    return Previously(ended[-1], _fitted(_passages(session), limit))


def _starred(session: Stretch) -> set[int]:
    """Returns the starred moves from that session on. A star may be given, or taken away, in a later session."""
    moves = (seen(move, Viewer.TABLE) for move in session.timeline.moves(session.first))
    dropped = {star.starred: star.drop for move in moves for star in move.all(story.MoveStarred)}
    return {move for move, drop in dropped.items() if not drop}


def _passages(session: Stretch) -> list[Passage]:
    starred = _starred(session)
    told: dict[int, Passage] = {}
    ending: list[Passage] = []
    at_the_end: Table | None = None
    for frame in session.frames():
        event, table = frame.event, frame.table
        # What is made after `end` belongs to the next session.
        if at_the_end and frame.number not in starred and not _is_death(frame):
            continue
        if passage := _star(frame) if frame.number in starred else _passage(frame):
            told[frame.number] = passage
        if isinstance(event, rolls.OutcomeTold) and event.words:
            _join_attempt(told, roll_parts(event.roll)[0], frame.number)
        elif isinstance(event, rolls.OutcomesTold) and event.words:
            _join_attempt(told, roll_parts(event.rolls[-1])[0], frame.number)
        if isinstance(event, story.SessionEnded):
            at_the_end = table.copy()
            ending = [Passage(Rank.LASTING, "It ended on a cliffhanger.")] if event.cliffhanger else []
    table = at_the_end or table
    heading = Passage(Rank.SETTING, f"Previously, in {table.title} ({session_name(table.session)})")
    threads = {each.id for each in table.notebook if each.status == "open"}
    return [heading, *told.values(), *ending, *_still_open(session.today, threads, table)]


def _star(frame: Frame) -> Passage | None:
    if isinstance(frame.event, story.NoteMade):
        return None
    passage = _passage(frame) or Passage(Rank.STAR, words(frame) or plain(summary(frame)))
    return passage._replace(rank=min(passage.rank, Rank.STAR))


def _passage(frame: Frame) -> Passage | None:
    table, said = frame.table, words(frame)
    match event := frame.event:
        case story.SessionEnded():
            return Passage(Rank.CLOSING, said, apart=True) if said else None
        case story.SceneSet():
            return Passage(Rank.SETTING, event.title + stop(event.title), apart=True)
        case story.SessionStarted() if table.scene:
            return Passage(Rank.SETTING, f"{table.scene.title}, continued.", apart=True)
        case dilemma.DilemmaPosed():
            return Passage(Rank.TURN, plain(wording.heading(table)) + stop(event.goal))
        case dilemma.CardMove():
            return _card_move(frame, event)
        case secrets.SecretRevealed():
            shown = (_remembered(table, each) for each in frame.move.events[1:])
            return Passage(Rank.TURN, _in_a_row(*shown, event.words))
        case entries.EntryRetired() | entries.EntryReturned() | entries.EntryRenamed():
            return Passage(Rank.LASTING if _is_death(frame) else Rank.TURN, _remembered(table, event))
        case entries.ThreadResolved() | entries.ItemGiven():
            return Passage(Rank.TURN, _remembered(table, event))
        case entries.EntryMade() | entries.FactNoted() if said:
            promised = isinstance(event, entries.EntryMade) and event.kind == "thread"
            return Passage(Rank.TURN if promised else Rank.NARRATION, _remembered(table, event))
        case story.CharacterSpoke():
            quoted = said if said.startswith(('"', "“")) else f"“{said}”"
            return Passage(Rank.REST, f"{table.name(event.who)}: {quoted}")
        case story.TableTalked():
            return None
        case rolls.RollMade(sides=(side, *_)) if said:
            return Passage(Rank.REST, _deed(table.name(side.who), said))
        case tallies.ClockTicked() if said and (clock := table.entry(event.who)).filled == clock.size:
            return Passage(Rank.TURN, _in_a_row(f"{clock.name} is full.", said))
        case tallies.ClockTicked() | tallies.Counted() | rolls.GroupRolled() if said:
            return Passage(Rank.NARRATION, said)
        case rolls.AspectInvoked() | rolls.AspectCompelled() | rolls.RollAssisted() if said:
            return Passage(Rank.REST, _deed(table.name(event.who), said))
        case rolls.OutcomeTold() | rolls.OutcomesTold() if said:
            return Passage(Rank.OUTCOME, _in_a_row(plain(sentence(event, table)), said))
    return Passage(Rank.NARRATION if isinstance(event, story.StoryTold) else Rank.REST, said) if said else None


def _deed(name: str, said: str) -> str:
    """Returns the words after the name of who acts, unless they hold it: "picks the lock" needs a subject."""
    named = {word for word in WORD.findall(fold(name)) if len(word) > 3} or {fold(name)}
    return f"{name} — {said}" if named.isdisjoint(WORD.findall(fold(said))) else said


def _card_move(frame: Frame, event: dilemma.CardMove) -> Passage | None:
    ending = " ".join(plain(sentence(each, frame.table)) for each in frame.move.all(dilemma.DilemmaEnded))
    if is_price(event):
        price = f"The price: {event.words}" if event.words else ""
        # With no words there is nothing to read aloud.
        return Passage(Rank.LASTING, _in_a_row(price, ending)) if price or ending else None
    if ending:
        return Passage(Rank.TURN, _in_a_row(event.words, ending))
    rank = Rank.OUTCOME if frame.move.all(dilemma.ProblemSolved) else Rank.NARRATION
    return Passage(rank, event.words) if event.words else None


def _remembered(table: Table, event: Event) -> str:
    """Returns the text that a move, or a part of a reveal, adds to the story."""
    match event:
        case cast.CharacterJoined():
            return f"Enter {event.name}{stop(event.name)}"
        case cast.AspectAdded():
            shown = names(each.name for each in event.aspects)
            return f"About {table.name(event.who) if event.who else 'the scene'}: {shown}{stop(shown)}"
        case entries.EntryMade(kind="clock"):
            return _in_a_row(f"A new clock: {event.name}", event.words)
    return _in_a_row(plain(sentence(event, table)), event.story if isinstance(event, Ask) else "")


def _join_attempt(told: dict[int, Passage], roll: RollId, number: int) -> None:
    """Ties an outcome's passage to its roll's, by joining them or raising the roll's rank, so that it makes sense."""
    attempt, outcome = told.get(roll), told[number]
    if attempt is None or attempt.rank == Rank.STAR:
        return
    if outcome.rank == Rank.STAR or list(told)[-2] != roll:
        told[roll] = attempt._replace(rank=max(outcome.rank, Rank.TURN))
    else:
        told[number] = outcome._replace(text=_in_a_row(told.pop(roll).text, outcome.text))


def _still_open(today: Table, threads: Container[int], then: Table) -> list[Passage]:
    still = [each for each in today.notebook if each.status == "open" and each.id in threads]
    left = [each.name for each in still if each.kind == "thread"]
    left += [then.in_play.goal] if then.in_play else []
    texts = [f"Still open: {name}{stop(name)}" for name in left]
    texts += [plain(stands_at(then.entry(each.id))) for each in still if each.kind == "clock"]
    texts += [plain(kept_by(then, who)) for who in (None, *(pc.id for pc in then.pcs)) if then.counters_of(who)]
    return [Passage(Rank.THREAD, text, not place) for place, text in enumerate(texts)]


def _is_death(frame: Frame) -> bool:
    return isinstance(frame.event, entries.EntryRetired) and frame.event.why == "dead"


def _in_a_row(*texts: str) -> str:
    """Joins the texts, adding any full stop that is missing between them."""
    *before, last = [text for text in texts if text] or [""]
    return " ".join([*(text + stop(text) for text in before), last])


def _fitted(passages: list[Passage], limit: int) -> str:
    kept: list[int] = []
    size, earliest, told = 0, len(passages), sum(each.rank < Rank.REST for each in passages)
    for place in _by_worth(passages):
        passage = passages[place]
        # Stray speech only confuses, where the story around it was cut.
        if passage.rank == Rank.REST and len(kept) < told:
            break
        first = passages[min(place, earliest)]
        if size + len(passage.spaced) - (len(first.spaced) - len(first.text)) <= limit:
            kept.append(place)
            size, earliest = size + len(passage.spaced), min(place, earliest)
    return "".join(passages[place].spaced for place in sorted(kept)).lstrip("\n")


def _by_worth(passages: list[Passage]) -> list[int]:
    """Returns the passages' indexes by rank.

    Within a rank the paragraphs take turns, each from its end, so that no scene crowds out the others.
    """
    turns: dict[int, tuple[Rank, int]] = {}
    later: Counter[Rank] = Counter()
    for place, passage in reversed(list(enumerate(passages))):
        turns[place] = passage.rank, later[passage.rank]
        later[passage.rank] += 1
        if passage.apart:
            later.clear()
    return sorted(turns, key=turns.__getitem__)
