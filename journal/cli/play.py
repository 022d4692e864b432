import gc
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from events.errors import Refusal
from journal.cli.app import App
from journal.cli.command import Section
from journal.cli.options import gm_option, seconds, session_option
from journal.language.splitter import is_blank
from journal.views.screen import Reply, Screen, said

if TYPE_CHECKING:
    from journal.service import Campaign

section = Section("Playing")


@section.command("live [--gm]", "live", places=("shell",))
@click.option("--gm", is_flag=True, help="For the GM's own screen: show notes and the GM's hand.")
def live(app: App, gm: bool) -> None:
    """Play at a prompt, with completion and a status bar.

    With piped input it answers line by line, and with --json each line gets one line of JSON.
    """
    gc.enable()
    app.gm = gm
    if _interactive(app):
        from journal.prompt.session import Prompt

        Prompt(app).run()
    else:
        from journal.prompt.piped import serve

        serve(app)


@section.command("watch", "watch", places=("shell", "prompt"))
@gm_option
def watch(app: App, gm: bool) -> None:
    """Follow the table and the latest moves, on a second screen."""
    from journal.prompt import watch

    gc.enable()
    (watch.full_screen if _interactive(app) else watch.printed)(app, gm=gm or app.gm)


@section.command("replay [--delay S]", "replay --session all")
@click.option("--delay", type=seconds, default=1.5, metavar="S", help="Seconds a move when playing. Default: 1.5.")
@session_option("last")
@gm_option
def replay(app: App, delay: float, session: int | str, gm: bool) -> Reply | None:
    """Step through the moves, with the table beside each.

    Right and Left step, Down and Up jump by scene, Home and End go to either end, space plays, q leaves.
    """
    from journal.views.replay import in_full

    gc.enable()
    stretch = app.stretch(session, gm=gm)
    if not _interactive(app):
        return in_full(stretch)
    from journal.prompt.replay import Replay

    Replay(stretch, delay).run()
    return None


@section.command("run SCRIPT [--check] [--encoding E]", "run evening.txt --check")
@click.argument("script", type=click.Path(readable=False, allow_dash=True))
@click.option("--check", is_flag=True, help="Only check it; save nothing.")
@click.option("--encoding", default="utf-8", metavar="E", help="The script's encoding. Default: utf-8.")
def run(app: App, script: str, check: bool, encoding: str) -> Reply:
    """Play a file of moves, all or none. - is standard input."""
    from projections.phrases import count

    gc.enable()
    with app.lines_of(script, encoding) as lines:
        campaign, played = _play(app, lines, keep=not check)
    if check:
        return said(f"{count(played, 'line')} would play. Nothing was saved.", move=campaign.first_head)
    return said(f"Played {count(played, 'line')}; {app.path} stands at move {campaign.head}.", move=campaign.head)


@section.command("demo", "demo", places=("shell",))
def demo(app: App) -> Reply:
    """Play a short sample of both games into a scratch journal."""
    import tempfile
    from importlib.resources import files

    from journal.cli.dispatch import execute

    app.path = Path(tempfile.mkdtemp(prefix="fatelog-")) / "demo.db"
    _play(app, enumerate(files("journal").joinpath("demo.txt").read_text("utf-8").splitlines(), 1), keep=True)
    table, recap = (execute(app, view) for view in ("table", "recap"))
    assert table and recap

    def draw(screen: Screen) -> None:
        recap.draw(screen)
        screen.say("")
        table.draw(screen)
        screen.say(
            "\nThat was a written sample, played into a scratch journal. Next, try:\n"
            f'  `fatelog --file "{app.path}" replay`\n'
            f'  `fatelog --file "{app.path}" live`\n'
            "To start a journal of your own in this folder: `fatelog live`"
        )

    return Reply(lambda: recap.data() | {"file": str(app.path), "table": table.data()}, draw)


def _play(app: App, lines: Iterable[tuple[int, str]], *, keep: bool) -> tuple["Campaign", int]:
    from journal.cli.dispatch import execute

    played = 0
    with app.script(keep=keep):
        for number, line in lines:
            if not is_blank(line):
                try:
                    execute(app, line)
                except Refusal as refusal:
                    # A failed script is taken back, so the cards that it drew must stay unseen.
                    if played and re.search(r"\b[A2-8][HDSC]\b", refusal.hint):
                        refusal.hint = ""
                    raise refusal.within(f"Line {number}") from None
                played += 1
        with app.writing() as campaign:
            return campaign, played


def _interactive(app: App) -> bool:
    return not app.json and app.place != "pipe" and sys.stdin.isatty() and sys.stdout.isatty()
