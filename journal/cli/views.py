from pathlib import Path
from typing import TYPE_CHECKING

import click

from events.errors import Invalid
from journal.cli import options
from journal.cli.app import App
from journal.cli.command import Section
from journal.cli.files import document
from journal.cli.options import choice, gm_option, session_option
from journal.language.splitter import Word, require_unicode
from journal.views.screen import Reply

if TYPE_CHECKING:
    from projections.table.state import Table

section = Section("Views")
_ODDS = "odds SIDE vs N|SIDE  |  odds cards"


@section.command("table [--at M]", "table --at 4")
@click.option("--at", type=options.move_number, metavar="M", help="As it was just after move M.")
@gm_option
def table(app: App, at: int | None, gm: bool) -> Reply:
    """Show the cast, the scene, open rolls and the card game."""
    from journal.views.table import table_reply

    return table_reply(visible_table(app, at, gm=gm))


@section.command("log [--undone]", "log --session all")
@click.option("--undone", is_flag=True, help="Add the undone and struck moves, marked.")
@session_option("last")
@gm_option
def log(app: App, undone: bool, session: int | str, gm: bool) -> Reply:
    """List the moves with their numbers, oldest first."""
    from journal.views import listings
    from projections.history.entries import entry
    from projections.history.undone import with_undone

    stretch = app.stretch(session, gm=gm)
    return listings.log(with_undone(stretch) if undone else [entry(frame) for frame in stretch.frames()])


@section.command("search TEXT", "search the far bank")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@session_option("all")
@gm_option
def search(app: App, words: tuple[str, ...], session: int | str, gm: bool) -> Reply:
    """Find moves by their text, whatever its case or accents."""
    from events.text import fold
    from journal.language.values import story_words
    from journal.views import listings
    from projections.search import search

    require_unicode(text := story_words(" ".join(words)))
    if not fold(text).strip():
        raise Invalid("There is no text to search for.", "Type `search TEXT`.")
    return listings.hits(list(search(app.stretch(session, gm=gm), text)))


@section.command(
    "recap [--detail story|rolls|full] [--format markdown|html] [--output FILE]", "recap --output recap.md"
)
@click.option("--detail", type=choice("story", "rolls", "full"), default="rolls", help="Default: rolls.")
@click.option("--format", "form", type=choice("markdown", "html"), help="Default: markdown, or html for a .html file.")
@options.output_option
@session_option("all")
@gm_option
def recap(app: App, detail: str, form: str | None, output: Path | None, session: int | str, gm: bool) -> Reply:
    """Tell the story, as Markdown or as a page with a replay.

    `story` has no dice or cards, `rolls` adds one aside per beat, and `full` accounts for every move.
    """
    from projections.recap.blocks import blocks
    from projections.recap.markdown import markdown

    stretch = app.stretch(session, gm=gm)
    told = list(blocks(stretch, detail))
    if form == "html" or (form is None and output and output.suffix.lower() in (".html", ".htm")):
        from projections.recap.html import html

        return document(html(stretch, told), output)
    if output is None and app.screen.is_terminal and not app.json:
        from journal.views.recap import recap_view

        return Reply(dict, lambda screen: screen.render(recap_view(told)))
    return document(markdown(told), output)


@section.command("ledger", "ledger --session all")
@session_option("last")
@gm_option
def ledger(app: App, session: int | str, gm: bool) -> Reply:
    """List every fate point: from, to and why."""
    from journal.views import listings
    from projections.ledger import ledger

    stretch = app.stretch(session, gm=gm)
    return listings.ledger(ledger(stretch), stretch.today)


@section.command("stats", "stats --session last")
@session_option("all")
@gm_option
def stats(app: App, session: int | str, gm: bool) -> Reply:
    """Chart the dice, the results, the spotlight and the aspects."""
    from journal.views.stats import stats_view
    from projections.stats import stats

    counted = stats(app.stretch(session, gm=gm))
    return Reply(lambda: counted, lambda screen: screen.render(stats_view(counted)))


@section.command(_ODDS, "odds wren river vs 3")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, shell_complete=options.complete_words)
@options.layers_option
@options.extra_option
@options.rising_option
@gm_option
def odds(app: App, arguments: tuple[Word, ...], layers: int | None, extra: int | None, rising: bool, gm: bool) -> Reply:
    """Work out the chance of a roll, or of winning the card game.

    `odds cards` assumes best play, and uses only what the table can see. With --layers, --extra or
    --rising, or before any game, it gives the chance before the deal.
    """
    from journal.language.typed import Typed
    from journal.rules.chance import Chance
    from journal.views import odds

    house_rules = layers is not None or extra is not None or rising
    if len(arguments) == 1 and arguments[0].means("cards"):
        game = None if house_rules else visible_table(app, None, gm=False).dilemma
        return odds.of_game(game) if game else odds.before_deal(layers or 3, extra or 0, rising=rising)
    if house_rules:
        raise Invalid("--layers, --extra and --rising belong to the card game.", "Type `odds cards`.")
    return odds.of_roll(Typed(visible_table(app, None, gm=False), 0, Chance(), _ODDS, list(arguments)))


def visible_table(app: App, at: int | None, *, gm: bool) -> "Table":
    from projections.audience import visible

    timeline = app.timeline()
    return visible((timeline.at(at) if at else timeline).table(), gm=gm or app.gm)
