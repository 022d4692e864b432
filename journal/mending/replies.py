"""What is said after an edit."""

from collections.abc import Sequence

from journal.campaign import Campaign
from journal.rules.corrections import Change, Judgement
from journal.views.history import account_of, with_results
from journal.views.replies import Answer, indented, numbered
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
