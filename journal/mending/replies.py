"""What is said after an edit or a merge."""

from collections.abc import Sequence
from pathlib import Path

from journal.campaign import Campaign
from journal.rules.corrections import Change, Judgement
from journal.views.history import account_of, with_results
from journal.views.replies import Answer, indented, numbered
from journal.views.screen import Reply, said
from projections.audience import Viewer
from projections.phrases import Line, command, count

_MOST_LISTED = 20


def after_edit(campaign: Campaign, before: int, changes: Sequence[Change], found: Judgement, viewer: Viewer) -> Answer:
    old, new = campaign.timeline.at(before), campaign.timeline
    done = {
        "amended": [change.move for change in changes if change.kind in ("amend", "reword")],
        "struck": [change.move for change in changes if change.kind == "strike"],
        "inserted": [each.move for each in found.insertions],
    }
    summary = ", ".join(f"{count(len(moves), 'move')} {how}" for how, moves in done.items() if moves)
    lines = [Line([f"The edit is applied: {summary}."], f"{new.head:>3}  ")]
    for how, moves in done.items():
        for number in moves[:_MOST_LISTED]:
            if how != "inserted":
                lines += indented([["Struck:" if how == "struck" else "It was:"]])
                lines.append(numbered(account_of(old, number, viewer)))
            if how != "struck":
                lines += indented([["Inserted:" if how == "inserted" else "It now reads:"]])
                lines.append(numbered(account_of(new, number, viewer)))
        lines += indented([[f"And {len(moves) - _MOST_LISTED:,} more {how}."]] if moves[_MOST_LISTED:] else [])
    answer = with_results(Answer(new.head, lines, [], done), found)
    return answer._replace(lines=answer.lines + indented([["One ", command("undo"), " takes all of it back."]]))


def after_merge(campaign: Campaign, other: Path, judgements: Sequence[Judgement], *, check: bool) -> Reply:
    before, merged = campaign.first.head, campaign.last.seq - campaign.first.seq
    changed = [each for found in judgements for each in found.results.changed()]
    if not merged:
        text = f"{other} has nothing to bring here. No move was made."
    elif check:
        text = f"{count(merged, 'move')} of {other} would be merged. Nothing was saved."
    else:
        text = f"Merged {count(merged, 'move')} of {other}, up to move {campaign.head}."
        text += f" To take the merge back, type `restore {before}`."
    return said(
        "\n".join([text, *(f"Changed at move {move}: {old} → {new}." for move, old, new in changed)]),
        merged=merged,
        move=before if check else campaign.head,
        restore=before,
        changed=[each._asdict() for each in changed],
    )
