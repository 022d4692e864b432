"""What is said after undo, redo, restore, amend, strike, insert and edit."""

from collections.abc import Iterator, Sequence
from functools import partial

from events.store.codec import Move, ask_in, decode
from events.types.base import Event
from events.types.corrections import Correction
from events.types.secrets import SecretRevealed
from journal.engine.campaign import Campaign, Step
from journal.engine.judge import Change, Judgement
from journal.moves.hooks import if_undone
from journal.replies.answers import Answer, indented, numbered, state_cues
from projections.table import audience
from projections.table.accounts import Account, account
from projections.table.seats import SCREEN, Seat
from projections.table.secrets import secrets_of
from projections.table.state import Table
from projections.text.phrases import Phrase, Row, command, count, plain
from projections.timeline.frames import frames
from projections.timeline.timeline import Timeline

_MOST_LISTED = 20
SECRET_SEEN = "That is secret again, but it was seen."


def after_step(timeline: Timeline, table: Table, step: Step, seat: Seat, viewer: Seat) -> Answer:
    """Returns the answer to an undo, a redo or a restore. `timeline` and `table` are those after the step."""
    passed_on = timeline.at(step.before) if step.kind == "undo" else timeline
    accounts = [account_of(passed_on, record.head, viewer) for record in step.passed[-_MOST_LISTED:]]
    moves = count(len(step.passed), "move")
    heading = {"undo": f"Took back {moves}", "redo": f"Brought back {moves}", "restore": "Restored to just after"}
    rows = [
        Row([heading[step.kind], f", of which the last {_MOST_LISTED} were:" if step.passed[_MOST_LISTED:] else ":"]),
        *map(numbered, accounts),
    ]
    notes: list[Phrase] = []
    if step.kind == "restore" and step.before != step.after:
        notes.append(["To return, type ", command(f"restore {step.before}"), "."])
    redo = f"redo {len(step.passed)}" if len(step.passed) > 1 else "redo"
    cues, moves_next = state_cues(audience.visible(table, viewer), seat)
    return Answer(step.after, rows + indented(notes + cues), [*moves_next, redo] if step.kind == "undo" else moves_next)


def seen_in(timeline: Timeline, after: Table, step: Step) -> list[str]:
    """Returns warnings that the step hides cards or secrets which were seen. `timeline` is from before the step."""
    if step.kind != "undo":
        hides = (
            step.kind == "restore"
            and secrets_of(timeline.table()).revealed.as_dict().keys() - secrets_of(after).revealed.as_dict().keys()
        )
        return [SECRET_SEEN] if hides else []
    warnings = set()
    for record in step.passed:
        for number, events in _shown_by(decode(record)):
            if isinstance(events[0], SecretRevealed):
                warnings.add(SECRET_SEEN)
            elif ask := ask_in(events):
                warnings.add(if_undone(ask, events, partial(_table_after, timeline, record.head, number)))
    return sorted(filter(None, warnings))


def _table_after(timeline: Timeline, head: int, number: int) -> Table:
    return next(frames(timeline.at(head), number, SCREEN)).table


def after_correction(
    old: Timeline, new: Timeline, table: Table, change: Change, found: Judgement, seat: Seat, viewer: Seat
) -> Answer:
    # The table reads a revealed secret at its reveal.
    number = found.retold.get(change.move, change.move)
    before = None if change.kind == "insert" else account_of(old, number, viewer)
    after = None if change.kind == "strike" else account_of(new, number if before else new.head, viewer)
    verb = f"inserted after move {change.move}" if before is None else "amended" if after else "struck"
    was, now = (". It was:", "It now reads:")
    if number != change.move:
        was, now = (f", and the table sees that, since move {number} revealed it. That was:", "The table now reads:")
    rows = [Row([f"Move {change.move if before else new.head} is {verb}", was if before else ":"], f"{new.head:>3}  ")]
    rows += [numbered(before)] if before else []
    rows += [*indented([[now]] if before else []), numbered(after)] if after else []
    told = {"before": before and plain(before.phrase), "after": after and plain(after.phrase)}
    answer = with_results(Answer(new.head, rows, [], told), found)
    cues, moves = state_cues(audience.visible(table, viewer), seat)
    return answer._replace(rows=answer.rows + indented(cues), next=moves)


def after_edit(campaign: Campaign, before: int, changes: Sequence[Change], found: Judgement, viewer: Seat) -> Answer:
    old, new = campaign.timeline.at(before), campaign.timeline
    done = {
        "amended": [change.move for change in changes if change.kind in ("amend", "reword")],
        "struck": [change.move for change in changes if change.kind == "strike"],
        "inserted": [each.move for each in found.insertions],
    }
    summary = ", ".join(f"{count(len(moves), 'move')} {how}" for how, moves in done.items() if moves)
    rows = [Row([f"Corrected: {summary}."], f"{new.head:>3}  ")]
    for how, moves in done.items():
        for number in moves[:_MOST_LISTED]:
            if how != "inserted":
                rows += indented([["Struck:" if how == "struck" else "It was:"]])
                rows.append(numbered(account_of(old, number, viewer)))
            if how != "struck":
                rows += indented([["Inserted:" if how == "inserted" else "It now reads:"]])
                rows.append(numbered(account_of(new, number, viewer)))
        rows += indented([[f"And {len(moves) - _MOST_LISTED:,} more {how}."]] if moves[_MOST_LISTED:] else [])
    answer = with_results(Answer(new.head, rows, [], done), found)
    return answer._replace(rows=answer.rows + indented([["One ", command("undo"), " takes all of it back."]]))


def with_results(answer: Answer, found: Judgement) -> Answer:
    changed = found.results.changed()
    notes: list[Phrase] = [[f"Changed at move {move}: {before} → {after}."] for move, before, after in changed]
    return answer._replace(
        rows=answer.rows + indented(notes), more={**answer.more, "changed": [each._asdict() for each in changed]}
    )


def made_public(timeline: Timeline, found: Judgement) -> Iterator[str]:
    """Yields a notice for each secret that an edit or a merge has shown the table, or has changed for them."""
    for number in found.published:
        yield f"Move {number} was secret, and is now public: {plain(account_of(timeline, number, SCREEN).phrase)}"
    for secret, reveal in found.retold.items():
        told = plain(account_of(timeline, reveal, SCREEN).phrase)
        yield f"Move {secret} was revealed, so the table sees the change. Move {reveal} now reads: {told}"


def account_of(timeline: Timeline, number: int, viewer: Seat) -> Account:
    """Returns a move's account as it stands or, if it does not stand, as it was made."""
    standing = timeline if timeline.move(number) else timeline.at(number)
    return account(next(frames(standing, number, viewer)))


def _shown_by(move: Move) -> Iterator[tuple[int, Sequence[Event]]]:
    """Yields the number and events of the move or, for a correction, of each move that it inserted or amended."""
    if not isinstance(correction := move.events[0], Correction):
        yield move.number, move.events
        return
    own = {*correction.amendments, *(each.move for each in correction.insertions)}
    yield from ((each.move, each.events) for each in correction.revisions if each.move in own)
