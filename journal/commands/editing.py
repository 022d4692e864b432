"""The commands that change many moves at once: `edit` and `merge`."""

import os
import tempfile
from contextlib import closing
from pathlib import Path

import click

from events.errors import Hint, Invalid, Refusal
from events.store.store import Store
from journal.commands.documents import document
from journal.commands.edit import sheet
from journal.commands.edit.changes import Edit
from journal.commands.edit.editor import open_in_editor
from journal.commands.history_replies import after_edit, made_public
from journal.commands.inputs import encoding_advice, numbered_lines
from journal.commands.merge import replies
from journal.commands.merge.copies import Copy
from journal.commands.merge.gains import Gains
from journal.commands.merge.merging import Merge
from journal.commands.options import encoding_option, force_option, gm_option, output_option, session_option
from journal.engine import corrections
from journal.engine.call import Call
from journal.engine.tools import NAMED_FILE, PATH, Section
from journal.replies.screen import Reply, said
from journal.syntax.activities import Activity
from journal.syntax.command import Misuse
from journal.syntax.values import move_number
from projections.table.permissions import OWNER_ONLY
from projections.table.seats import Seat
from projections.timeline.sessions import Which

section = Section(Activity.MENDING)


@section.command(
    "edit [--session N] [--gm] [--output FILE [--force] | --apply FILE]", "edit --output evening.txt", OWNER_ONLY
)
@session_option("last")
@gm_option
@output_option
@force_option
@click.option("--apply", type=NAMED_FILE, metavar="FILE", help="Apply a file that --output wrote. - is standard input.")
@encoding_option
def edit(
    call: Call, session: Which, gm: bool, output: Path | None, force: bool, apply: str | None, encoding: str
) -> Reply:
    """Correct a whole session in your editor, as one move.

    Change a line to amend it, delete it to strike it, and add one with no number to insert it. The editor
    is $VISUAL or $EDITOR.
    """
    viewer = call.viewer(gm)
    if apply is not None:
        if output:
            raise Misuse("--output writes the text, and --apply reads it back.", "Use one at a time.")
        return _apply(call, apply, encoding, viewer)
    if output is None and call.request.channel == "pipe":
        raise Invalid("No editor can open here.", "Use `edit --output FILE`, and then `edit --apply FILE`.")
    text = sheet.text_of(call.timeline(), session, viewer)
    if output is not None:
        return document(call, [text], output, force, viewer)
    return _in_editor(call, text.encode(), encoding, viewer)


@section.command("merge OTHER [--skip M]... [--take M]... [--check]", "merge laptop.db --check", OWNER_ONLY)
@click.argument("other", type=PATH)
@click.option("--skip", type=move_number, multiple=True, metavar="M", help="Leave out OTHER's move M, now and later.")
@click.option(
    "--take", type=move_number, multiple=True, metavar="M", help="Bring OTHER's move M, though it was left out."
)
@click.option("--check", is_flag=True, help="Only check it; save nothing.")
def merge(call: Call, other: Path, skip: tuple[int, ...], take: tuple[int, ...], check: bool) -> Reply:
    """Bring in what another copy has gained, all or none.

    Each new move goes to the end of the scene in which it was made, with its own dice, cards, date and
    author. Its corrections of shared moves come too. OTHER is only read.
    """
    if both := set(skip) & set(take):
        raise Misuse(f"Move {min(both)} is given to both --skip and --take.", "Use one of them.")
    with closing(_opened(other)) as store:
        try:
            theirs = Copy(store, call.records(store))
            for number in (*skip, *take):
                theirs.timeline.require_made(number)
        except Refusal as refusal:
            raise refusal.within(str(other)) from None
        call.attachments.elsewhere = store.pictures
        with call.script(keep=not check), call.writing() as campaign:
            gains = Gains(Copy(campaign.store, call.records(campaign.store)), theirs, skip, take)
            (merging := Merge(call, campaign, gains)).make()
            call.notices += replies.merge_notices(campaign, merging)
    return replies.after_merge(campaign, merging, check=check)


def _opened(other: Path) -> Store:
    try:
        return Store.open(other)
    except Refusal as refusal:
        refusal.hints = [Hint("`merge` takes another copy of this journal. Make one from an export with `import`.")]
        raise


def _in_editor(call: Call, text: bytes, encoding: str, viewer: Seat) -> Reply:
    handle, name = tempfile.mkstemp(prefix="fatelog-edit-", suffix=".txt")
    with os.fdopen(handle, "wb") as file:
        file.write(text)
    path = Path(name)
    try:
        open_in_editor(name)
        if path.read_bytes() == text:
            # The editor may have only handed the file to a window that is still open.
            return _unchanged(
                call.timeline().head,
                f"The text stays in {path}. If your editor still has it open, save it there and use "
                "`edit --apply FILE`. To make such an editor wait, add its option to $VISUAL, as in `code --wait`.",
            )
        reply = _apply(call, name, encoding, viewer)
    except Refusal as refusal:
        if path.exists() and path.read_bytes() != text:
            refusal.hints.append(Hint(f"Your text is kept in {path}. Mend it there, and use `edit --apply FILE`."))
        else:
            path.unlink(missing_ok=True)
        raise
    path.unlink()
    return reply


def _apply(call: Call, name: str, encoding: str, viewer: Seat) -> Reply:
    with numbered_lines(call, name, encoding, encoding_advice("edit --encoding {} --apply")) as lines:
        header, sheet_lines = sheet.read(lines)
    with call.writing() as campaign:
        before, edited = campaign.head, Edit(call, campaign, header, sheet_lines, os.path.realpath(name))
        if not (changes := edited.changes()):
            return _unchanged(before)
        found = corrections.correct(call, campaign, changes, applied=edited.applied)
    call.notices += made_public(campaign.timeline, found)
    return call.answer(lambda: after_edit(campaign, before, changes, found, viewer))


def _unchanged(head: int, more: str = "") -> Reply:
    text = f"Nothing was changed, so no move was made. {more}".strip()
    return said(text, move=head, amended=[], struck=[], inserted=[], changed=[])
