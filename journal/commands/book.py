"""`recap --format pdf`."""

from base64 import b64encode
from dataclasses import replace
from pathlib import Path

from events.errors import Invalid
from journal.commands.documents import is_stdout, write_document
from journal.commands.extras import require_extra
from journal.engine.call import Call
from journal.replies.screen import Reply, Screen
from projections.recap.formats.dossiers import Dossiers
from projections.recap.formats.obsidian import Style
from projections.recap.story import gather
from projections.timeline.sessions import Stretch

_MOST_NAMED = 30  # characters that no font has


def written(call: Call, stretch: Stretch, style: Style, paper: str, output: Path | None, force: bool) -> Reply:
    for module in ("typst", "pypdf"):
        require_extra("pdf", module, "The book")
    from projections.recap.formats.book.binding import book

    needs_a_file = Invalid("The book is a file, and cannot be shown here.", "Name it with `--output book.pdf`.")
    if is_stdout(output) and (call.request.interactive or call.request.channel == "prompt"):
        raise needs_a_file
    story = gather(stretch, style.detail, style.voice)
    dossiers = Dossiers(style.voice, replace(stretch, first=1, until=None))
    is_whole = len(story.chapters) == len(stretch.today.sessions)
    made = book(story, dossiers, stretch.timeline.store.pictures, paper, call.request.track, is_whole=is_whole)
    if missing := made.missing_letters:
        more = f", and {len(missing) - _MOST_NAMED:,} more" if len(missing) > _MOST_NAMED else ""
        call.notices.append(
            f"No font on this computer has {' '.join(missing[:_MOST_NAMED])}{more}, so the book shows a box there. "
            "Install one that does, such as Noto, and write it again."
        )
    if output and not is_stdout(output):
        return write_document(call, [made.pdf], output, force, stretch.viewer)

    def draw(screen: Screen) -> None:
        # Any other way in carries only text.
        if call.request.channel != "shell":
            raise needs_a_file
        screen.write_bytes([made.pdf])

    return Reply(lambda: {"base64": b64encode(made.pdf).decode()}, draw, is_document=True)
