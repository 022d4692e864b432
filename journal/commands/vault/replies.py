"""What is said after the vault is written."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from journal.commands.vault.found import Obstacle
from journal.commands.vault.writing import Report
from journal.replies.screen import Reply, said
from projections.text.phrases import count, names

_REMEDIES = {
    Obstacle.BLOCK: "Move those words above or below its two comments, delete all that is left between them, and write "
    "the vault again.",
    Obstacle.MARKER: "Delete fatelog's text with its comments, and write the vault again.",
    Obstacle.PROPERTIES: "Mend them, and write the vault again.",
    Obstacle.READ_ONLY: "",
}


def reply(report: Report, folder: Path) -> Reply:
    changes = [
        f"{len(notes):,} {how}" for how, notes in (("written", report.written), ("removed", report.removed)) if notes
    ]
    return said(
        f"{count(len(report.notes), 'note')} in {folder}: {', '.join(changes) or 'nothing to change'}.",
        output=str(folder),
        notes=report.notes,
        removed=report.removed,
        kept=[name for each in report.kept.values() for name in each],
    )


def notices(report: Report) -> Iterator[str]:
    for obstacle, notes in report.kept.items():
        yield f"Left alone, since {obstacle.value}: {names(notes)}. {_REMEDIES[obstacle]}".strip()
    yield from _about(report.numbered, "Numbered, since a file of yours has the name: {}.")
    yield from _about(report.stale, "Gone from the story, so these may still tell what was taken back: {}.")
    yield from _about(report.released, "Gone from the story, so only your own words are left in {}.")
    yield from _about(
        report.doubled,
        "The old text was edited, so it is kept whole above fatelog's new block in {}. Delete what is not yours.",
    )


def _about(notes: Sequence[str], notice: str) -> list[str]:
    return [notice.format(names(notes))] if notes else []
