"""The `recap` command."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import repeat
from pathlib import Path

import click
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.text import Text

from events.errors import Invalid, StorageError
from events.store.files import is_stream
from journal.commands import book, picture_files
from journal.commands.documents import as_private_as, document, is_stdout, not_replaced, require_output
from journal.commands.options import force_option, gm_option, session_option
from journal.engine.call import Call
from journal.engine.tools import NAMED_FILE, Section, choice
from journal.replies.screen import Reply
from journal.replies.styles import Hanging
from journal.syntax.activities import Activity
from journal.syntax.command import Misuse
from projections.prose.detail import Detail
from projections.prose.voice import Voice
from projections.recap.formats import discord
from projections.recap.formats.markdown import Markdown
from projections.recap.formats.obsidian import Style
from projections.recap.formats.replay import Replay
from projections.recap.model import whole
from projections.recap.story import gather
from projections.table.permissions import ANYONE
from projections.table.seats import GM_SEAT, SCREEN
from projections.text.blocks import Block, bullets, in_words, pictures_of
from projections.text.phrases import Row, joined
from projections.timeline.sessions import Stretch, Which

section = Section(Activity.LOOKING_BACK)
_NOT_WRITTEN = (".docx", ".doc", ".odt", ".rtf", ".epub")


@section.command(
    "recap [--detail story|rolls|full] [--format FORMAT] [--output PATH]",
    "recap --output recap.md",
    ANYONE,
)
@click.option("--detail", type=choice("story", "rolls", "full"), default="rolls", help="Default: rolls.")
@click.option(
    "--format",
    "form",
    type=choice("markdown", "html", "pdf", "discord", "obsidian"),
    help="Default: markdown, or as the file's name ends.",
)
@click.option("--paper", type=choice("a5", "a4", "letter"), help="The book's size. Default: a5.")
@click.option("--emphasis", is_flag=True, help="Show *this*, _this_ and **this** in story words as emphasis.")
@click.option("--output", type=NAMED_FILE, metavar="PATH", help="Write to a file or, for obsidian, a folder.")
@force_option
@session_option("all")
@gm_option
def recap(
    call: Call,
    detail: Detail,
    form: str | None,
    paper: str | None,
    emphasis: bool,
    output: str | None,
    force: bool,
    session: Which,
    gm: bool,
) -> Reply:
    """Tell the story, as Markdown, a page, a book, chat messages or a wiki.

    `story` has no asides, `rolls` has the bookkeeping in them, and `full` accounts for every move. `html` is a
    page with a replay, `pdf` is a book, `discord` is messages short enough to send, and `obsidian` is a folder of
    linked notes.
    """
    path = None if output is None else Path(output)
    form = form or _format_of(path)
    if paper and form != "pdf":
        raise Misuse("--paper is only for the book.", "Add --format pdf, or name a .pdf file.")
    if form == "obsidian" and is_stdout(path):
        raise Invalid("The obsidian format is a folder of notes.", "Name the folder with `--output FOLDER`.")
    # A closing slash means a folder, even one that is not there yet.
    if form != "obsidian" and path and not is_stdout(path) and (path.is_dir() or str(output).endswith(("/", os.sep))):
        raise StorageError(
            f"{output} is a folder, and the {form} format is one file.",
            "Name a file, or add --format obsidian for a folder of notes.",
        )
    # A recap gets passed round, so a player's has none of their whispers, and a file from `live --gm` no secrets.
    is_gms = (gm or call.seat.is_gm) if path else call.viewer(gm).is_gm
    stretch = replace(call.stretch(session, gm), viewer=GM_SEAT if is_gms else SCREEN)
    if form == "obsidian" and path:
        return _vault(call, stretch, Style(detail, emphasis), path)
    require_output(path, force, stretch.viewer)
    if form == "pdf":
        return book.written(call, stretch, Style(detail, emphasis), paper or "a5", path, force)
    voice = Voice(emphasis=emphasis, links=False)
    write = partial(document, call, output=path, force=force, reader=stretch.viewer)
    if form == "html":
        # Jinja is slow to import, and only the page needs it.
        from projections.recap.formats.html import html

        replay = Replay(detail, emphasis=emphasis)
        story = gather(stretch, detail, voice, replay.watch)
        return write(html(story, replay.chunks(), stretch.timeline.store.pictures))
    blocks = whole(gather(stretch, detail, voice), contents=form == "markdown")
    if form == "discord":
        return _messages(list(discord.messages(in_words(blocks))), write)
    if path and not is_stdout(path) and not is_stream(path):
        return _illustrated(call, blocks, stretch, path, force)
    written = write(Markdown().document(worded := in_words(blocks)))._replace(blocks=lambda: blocks)
    if path:
        return written
    return written._replace(
        draw=lambda screen: screen.render(recap_view(worded)) if screen.is_terminal else written.draw(screen)
    )


def _illustrated(call: Call, blocks: list[Block], stretch: Stretch, path: Path, force: bool) -> Reply:
    """Writes Markdown, with its pictures in a folder beside it."""
    folder, pictures = picture_files.folder_beside(path), stretch.timeline.store.pictures
    files = picture_files.paths_in(folder, pictures_of(blocks), pictures)
    changed = [each for each in files.values() if os.path.lexists(each) and not picture_files.is_unchanged(each)]
    if changed and not force:
        raise not_replaced(f"{changed[0]} has been changed.")
    if not (force or path.exists()) and picture_files.would_be_first_secret(folder, files, stretch):
        raise not_replaced(f"{folder} holds only what the table may see, and would gain a secret picture.")
    picture_files.write(files.values(), pictures, lambda path: None, as_private_as(call, stretch.viewer))
    links = {id: f"{folder.name}/{file.name}" for id, file in files.items()}
    written = document(call, Markdown(links).document(blocks), path, force, stretch.viewer)
    others = [each for each in picture_files.named_as_pictures(folder) if each.stem not in files]
    if withdrawn := picture_files.withdrawn(others, stretch):
        picture_files.remove(withdrawn, lambda each: each.parent == folder, call.notices)
        with suppress(OSError):
            folder.rmdir()  # if that emptied it
    return written


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    if suffix in _NOT_WRITTEN:
        raise Invalid(
            f"fatelog does not write {suffix} files.",
            "Write `recap --output recap.html` and open it in a word processor, or name a .pdf file for a book.",
        )
    return {".html": "html", ".htm": "html", ".pdf": "pdf"}.get(suffix, "markdown")


def _messages(messages: list[str], write: Callable[[Iterable[str]], Reply]) -> Reply:
    parted = (
        (f"\n-------- message {place} of {len(messages)} --------\n\n" if place > 1 else "") + f"{message}\n"
        for place, message in enumerate(messages, 1)
    )
    written = write(parted)
    return written._replace(data=lambda: written.data() | {"messages": messages})


def _vault(call: Call, stretch: Stretch, style: Style, folder: Path) -> Reply:
    # Only the vault pays for importing a YAML parser.
    from journal.commands.vault import replies, writing

    report = writing.Vault(folder, stretch, as_private_as(call, stretch.viewer)).write(style, call.notices)
    call.notices += replies.notices(report)
    return replies.reply(report, folder)


_STYLES = {
    "title": "bold underline",
    "part": "bold magenta",
    "scene": "bold cyan",
    "aside": "dim",
    "accounts": "dim",
    "warning": "red",
}
_GUTTERS = {"contents": "- ", "aside": "  │ ", "accounts": "  │ "}


def recap_view(blocks: Iterable[Block]) -> RenderableType:
    def parts() -> Iterator[RenderableType]:
        for kind, passages, _ in blocks:
            phrases = [each.phrase for each in passages]
            lines = [joined(" ", phrases)] if kind in ("paragraph", "aside") else phrases
            signs = [f"{'  ' * depth}{sign} " for depth, sign in bullets(passages)] if kind == "list" else []
            rows = map(Row, lines, signs or repeat(_GUTTERS.get(kind, "")))
            yield Hanging(list(rows), _STYLES.get(kind, ""))
            yield Text()

    return Constrain(Group(*parts()), 100)
