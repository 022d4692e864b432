"""The commands that play a file: `run` and `demo`."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import click

from events.errors import Hint, Refusal
from events.types.story import NoteMade
from journal.commands.inputs import encoding_advice, numbered_lines
from journal.commands.options import encoding_option
from journal.commands.shells import shell_word
from journal.engine.call import Call
from journal.engine.campaign import Campaign
from journal.engine.path import perform
from journal.engine.tools import NAMED_FILE, Section
from journal.replies.screen import Reply, Screen, said
from journal.syntax.activities import Activity
from journal.syntax.command import Misuse, UnknownCommand
from journal.syntax.lexer import TextLexer, is_blank
from journal.syntax.parser import parse
from projections.table.permissions import OWNER_ONLY
from projections.table.topic import Json
from projections.text.phrases import count, plain

section = Section(Activity.MENDING)
_MOST_NOTICES = 20
_DEMO = Path(__file__).with_name("demo") / "the-glass-ferry.txt"


@section.command("run SCRIPT [--check] [--encoding E]  |  run --notes FILE...", "run evening.txt --check", OWNER_ONLY)
@click.argument("names", type=NAMED_FILE, nargs=-1, required=True, metavar="SCRIPT")
@click.option("--notes", is_flag=True, help="Read Markdown or plain-text notes, as sessions.")
@click.option("--check", is_flag=True, help="Only check it; save nothing.")
@encoding_option
def run(call: Call, names: tuple[str, ...], notes: bool, check: bool, encoding: str) -> Reply:
    """Play a file of moves, or bring in notes, all or none.

    - is standard input. With --notes, FILE may be a folder, and --check shows what each session would hold.
    """
    if notes:
        return _play_notes(call, names, encoding, check=check)
    if len(names) > 1:
        raise Misuse("`run` plays one script at a time.", "For files of notes, add --notes.")
    call.attachments.folder = Path(names[0]).parent
    with numbered_lines(call, names[0], encoding, encoding_advice("run --encoding {}")) as lines:
        campaign, total = _play(call, lines, keep=not check)
    return _played(call, campaign, count(total, "line"), check=check)


def _played(call: Call, campaign: Campaign, what: str, after: str = "", *, check: bool) -> Reply:
    if check:
        return said(f"That would play {what}. Nothing was saved.", move=campaign.first.head)
    return said(f"Played {what}; {call.request.path} stands at move {campaign.head}.{after}", move=campaign.head)


@section.command("demo", "demo", OWNER_ONLY, channels=("shell",))
def demo(call: Call) -> Reply:
    """Play a short sample of both games into a scratch journal."""
    path = Path(tempfile.mkdtemp(prefix="fatelog-")) / "demo.db"
    call.request = replace(call.request, path=path)
    call.attachments.folder = _DEMO.parent
    _play(call, enumerate(_DEMO.read_text("utf-8").splitlines(), 1), keep=True)
    table, recap = (perform(call, parse(TextLexer(view), call.catalog)) for view in ("table", "recap"))
    assert isinstance(table, Reply) and isinstance(recap, Reply)
    program = f"{_program()} --file {shell_word(str(path))}"

    def draw(screen: Screen) -> None:
        recap.draw(screen)
        screen.say("")
        table.draw(screen)
        screen.say(
            "\nThat was a written sample, played into a scratch journal. Next, try:\n"
            + "".join(
                f"  `{program} {command}`\n" for command in ("recap --output recap.html", "replay", "live", "serve")
            )
            + f"To start a journal of your own in this folder: `{_program()} live`"
        )

    return Reply(lambda: recap.data() | {"file": str(path), "table": table.data()}, draw)


def _program() -> str:
    """Returns what to type to start this fatelog, which `make demo` does not put on the PATH."""
    started, found = Path(sys.argv[0]), shutil.which("fatelog")
    if started.stem != "fatelog":
        return f"{shell_word(sys.executable)} -m journal"
    # On Windows, only one of the two ends in .exe.
    is_on_path = found and Path(found).resolve().parent == started.resolve().parent
    return "fatelog" if is_on_path else shell_word(sys.argv[0])


def _play(call: Call, lines: Iterable[tuple[int, str]], *, keep: bool) -> tuple[Campaign, int]:
    played, notices = 0, []
    with call.script(keep=keep):
        for number, text in lines:
            if not is_blank(text):
                try:
                    line = parse(TextLexer(text), call.catalog)
                    # With no journal nobody can speak, so the fault is in the line and not in the path.
                    if line.is_speech and not played and not call.request.path.exists():
                        raise UnknownCommand(line.head, call.catalog)
                    perform(call, line)
                except Refusal as refusal:
                    # A failed script is taken back, so the cards that it drew must stay unseen.
                    refusal.hints = [each for each in refusal.hints if not (played and each.shows_cards)]
                    if isinstance(refusal, UnknownCommand) or (not played and _is_prose(text)):
                        refusal.hints.append(
                            Hint("If the file is ordinary notes, bring it in with `run --notes FILE`.")
                        )
                    raise refusal.within(f"Line {number}") from None
                played += 1
                while call.notices:
                    notices.append(f"Line {number}: {call.notices.pop(0)}")
        more = [f"And {len(notices) - _MOST_NOTICES:,} more notices."] if notices[_MOST_NOTICES:] else []
        call.notices += notices[:_MOST_NOTICES] + more
        with call.writing() as campaign:
            return campaign, played


def _is_prose(line: str) -> bool:
    """True if the line begins with a capital, as a sentence does even if its first word is Return or Play."""
    return line.lstrip()[0].isupper()


def _play_notes(call: Call, names: Sequence[str], encoding: str, *, check: bool) -> Reply:
    # Only notes pay for importing a Markdown parser.
    from journal.commands.notes import bringing, sources

    sessions = sources.sessions_in(call, names, encoding)
    with call.script(keep=not check), call.writing() as campaign:
        brought = bringing.bring_in(call, campaign, sessions)
    what = f"{count(len(brought), 'session')} of {count(campaign.last.seq - campaign.first.seq, 'move')}"
    if secrets := sum(each.counts[NoteMade] for each in brought):
        what += f", with {count(secrets, 'secret')} kept as {'notes' if secrets > 1 else 'a note'} for the GM"
    total = _played(
        call, campaign, what, f" To take the notes back, type `restore {campaign.first.head}`.", check=check
    )
    rows = [row for each in brought for row in each.rows()] if check else []

    def data() -> Json:
        text = "".join(f"{gutter}{plain(phrase)}\n" for phrase, gutter in rows) + total.data()["text"]
        return total.data() | {"text": text, "sessions": [each.data() for each in brought]}

    def draw(screen: Screen) -> None:
        screen.rows(rows)
        total.draw(screen)

    return Reply(data, draw)
