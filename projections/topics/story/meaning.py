"""Sessions, scenes and narration: how each event changes the table, and how it is worded."""

from collections.abc import Iterable, Iterator

from events.types import story
from projections.table.audience import Frame
from projections.table.folding import folds
from projections.table.notebook import Entry
from projections.table.secrets import Unveiled
from projections.table.state import Scene, Session, Table
from projections.table.topic import (
    Count,
    Json,
    TableRow,
    Topic,
    aspects_data,
    aspects_for_page,
    aspects_in_a_row,
    counted,
)
from projections.table.wording import ended, long_date, named, sentence, session_name
from projections.text.phrases import Phrase, Span, count, emphasis, joined, names, quiet, stop, strong


@folds
def _(event: story.CampaignBegun, table: Table) -> None:
    table.title, table.gm, table.allowance, table.dice = event.title, event.gm, event.points, event.dice
    table.rules = event.rules


@sentence.register
def _(event: story.CampaignBegun, table: Table) -> Phrase:
    return [strong(event.title), " begins, with ", f"{event.gm} as GM." if event.gm else "no GM."]


@folds
def _(event: story.SessionStarted, table: Table) -> None:
    first_move = table.move
    if event.replaces or event.number == table.session.number:
        first_move = table.sessions.pop(table.session.number, first_move)
    table.sessions[event.number] = first_move
    table.session = Session(event.number, event.title, event.date, open=True)
    if not table.cliffhanger:
        table.scene = None
    table.dice, table.rules = event.dice or table.dice, event.rules or table.rules
    if event.points is not None:
        table.allowance = event.points


@sentence.register
def _(event: story.SessionStarted, table: Table) -> Phrase:
    points = f"{count(table.allowance, 'fate point')} each" if table.allowance else "No fate points"
    if table.rule_set.is_fate:
        points = f"{table.rule_set.title}, " + (f"refresh {table.allowance}" if table.allowance else "no fate points")
    dice = "; dice are typed" if table.dice == "typed" else ""
    return [strong(session_name(table.session)), f", {long_date(event.date)}. {points}{dice}."]


@folds
def _(event: story.SessionEnded, table: Table) -> None:
    table.session, table.cliffhanger = table.session._replace(open=False), event.cliffhanger
    if not event.cliffhanger:
        table.scene = None


@sentence.register
def _(event: story.SessionEnded, table: Table) -> Phrase:
    return [f"Session {table.session.number} ends{' on a cliffhanger' if event.cliffhanger else ''}."]


@folds
def _(event: story.SceneSet, table: Table) -> None:
    table.scene = Scene(table.move, event.title, {})
    # A staged scene is started by a reveal, which is not itself play.
    table.session, table.cliffhanger = table.session._replace(played=True), False


@folds
def _(event: story.SceneStaged, table: Table) -> None:
    table.put(Entry(event.who, "scene", event.name, "present", {}))


@sentence.register
def _(event: story.SceneStaged, table: Table) -> Phrase:
    return ended(["A staged scene: ", named(table.entry(event.who), "strong")])


@sentence.register
def _(event: story.Whispered, table: Table) -> Phrase:
    return [emphasis(f"{whisper_heading(event)}:")]


def whisper_heading(event: story.Whispered) -> str:
    sender = {None: "", "gm": " from the GM"}.get(event.sender, f" from {event.sender}")
    return f"A whisper{sender} to {names('the GM' if name == 'gm' else name for name in event.to)}"


@sentence.register
def _(event: story.SceneSet, table: Table) -> Phrase:
    return ["Scene: ", strong(event.title), stop(event.title)]


@sentence.register
def _(event: story.CharacterSpoke, table: Table) -> Phrase:
    return [Span("strong", table.name(event.who), event.who), strong(":")]


@sentence.register
def _(event: story.NoteMade, table: Table) -> Phrase:
    return [emphasis("GM's note:")] if event.words else ["The GM makes a note."]


@sentence.register
def _(event: story.TableTalked, table: Table) -> Phrase:
    return [emphasis("Out of character:")]


@sentence.register
def _(event: story.MoveStarred, table: Table) -> Phrase:
    return [f"Move {event.starred} is {'no longer ' if event.drop else ''}starred."]


@counted.register
def _(event: story.CharacterSpoke, frame: Frame) -> Iterable[Count]:
    return [("deed", event.who, "lines")]


class Story(Topic):
    events = story
    unfolded = (
        story.StoryTold,
        story.NoteMade,
        story.Whispered,
        story.TableTalked,
        story.MoveStarred,
    )
    unworded = (story.StoryTold,)
    deeds = ("lines",)

    def rows(self, known: Unveiled) -> Iterator[TableRow]:
        table, session = known.table, known.table.session
        ended = "" if session.open else "ended on a cliffhanger" if table.cliffhanger else "ended"
        about = [long_date(session.date), f"run by {table.gm}" if table.gm else "", ended]
        about += [table.rule_set.title] if table.rule_set.is_fate else []
        yield TableRow("a1", [], [strong(session_name(session)), quiet(f"  {', '.join(filter(None, about))}")])
        if scene := table.scene:
            yield TableRow(
                "a2", ["Scene"], joined(": ", [[strong(scene.title)], aspects_in_a_row(scene.aspects, known)])
            )

    def data(self, known: Unveiled) -> Json:
        table, session, scene = known.table, known.table.session, known.table.scene
        return {
            "title": table.title,
            "move": table.move,
            "rules": table.rules,
            "gm": table.gm,
            "session": {
                "number": session.number,
                "title": session.title,
                "date": session.date.isoformat(),
                "open": session.open,
            },
            "scene": scene and {"title": scene.title, **aspects_data(scene.aspects, known)},
            "cliffhanger": table.cliffhanger,
        }

    def page(self, known: Unveiled) -> Json:
        table, session, scene = known.table, known.table.session, known.table.scene
        return {
            "title": table.title,
            "gm": table.gm,
            "rules": table.rules,
            "rule_set": {
                name: getattr(table.rule_set, name) for name in ("is_fate", "skills", "skill_word", "starting")
            },
            "session": session._asdict() | {"date": str(session.date), "cliffhanger": table.cliffhanger},
            "scene": scene and {"title": scene.title, "aspects": aspects_for_page(scene.aspects, known)},
        }


TOPIC = Story()
