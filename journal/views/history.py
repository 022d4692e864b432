"""What is said after undo, redo, restore, amend and strike."""

from collections.abc import Sequence

from events import dilemma
from journal.rules.corrections import Change
from journal.service import Step
from journal.views.replies import Answer, indented, numbered, state_cues
from journal.views.screen import Line
from projections import audience
from projections.history.entries import entry
from projections.phrases import Phrase, command, count
from projections.table.state import Table
from projections.timeline import Timeline

_MOST_LISTED = 20


def after_step(timeline: Timeline, kind: str, step: Step, *, gm: bool) -> Answer:
    """`timeline` ends at the step's new head."""
    line = Timeline(timeline.store, step.before) if kind == "undo" else timeline
    seen = False
    entries = []
    for frame in audience.frames(line, step.passed[0], step.passed[-1], gm=gm):
        drawn = frame.move.all(dilemma.CardsDrawn)
        turned_up = isinstance(frame.event, dilemma.ComplicationPlayed | dilemma.LayerFlipped)
        seen |= (turned_up or any(each.seat == "player" for each in drawn)) and not frame.table.game.physical
        if frame.number in step.passed[-_MOST_LISTED:]:
            entries.append(entry(frame))
    moves = count(len(step.passed), "move")
    heading = {"undo": f"Took back {moves}", "redo": f"Brought back {moves}", "restore": "Restored to just after"}[kind]
    lines = [
        Line([heading, f", of which the last {_MOST_LISTED} were:" if len(step.passed) > _MOST_LISTED else ":"]),
        *map(numbered, entries),
    ]
    notes: list[Phrase] = []
    if kind == "undo" and seen:
        notes.append(["Those cards were seen, and the same deck will give them again."])
    if kind == "restore" and step.before != step.after:
        notes.append(["To return, type ", command(f"restore {step.before}"), "."])
    cues, moves_next = state_cues(audience.visible(timeline.table(), gm=gm))
    return Answer(step.after, lines + indented(notes + cues), [*moves_next, "redo"] if kind == "undo" else moves_next)


def after_correction(
    timeline: Timeline, table: Table, target: int, changes: Sequence[Change], *, struck: bool, gm: bool
) -> Answer:
    # A struck move is shown as it last stood.
    line = Timeline(timeline.store, next(iter(timeline.store.line(timeline.head))).parent or 1) if struck else timeline
    shown = [numbered(entry(frame)) for frame in audience.frames(line, target, target, gm=gm)]
    heading = f"Move {target} is struck. It was:" if struck else f"Move {target} is amended. It now reads:"
    notes: list[Phrase] = [[f"Changed at move {move}: {before} → {after}."] for move, before, after in changes]
    cues, moves = state_cues(audience.visible(table, gm=gm))
    return Answer(timeline.head, [Line([heading], f"{timeline.head:>3}  "), *shown, *indented(notes + cues)], moves)
