from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from events.errors import Illegal, Invalid
from journal.cli.app import App
from journal.cli.command import ANYWHERE, MoveCommand, Section
from journal.cli.options import gm_option, move_number, whole_number
from journal.views.screen import Reply

if TYPE_CHECKING:
    from events.base import Ask
    from journal.rules.corrections import Change
    from journal.service import Campaign, Step
    from projections.table.state import Table

section = Section("Fixing mistakes")
_steps = click.argument("steps", type=whole_number("A number of steps"), default=1, metavar="N")
_move = click.argument("move", type=move_number, metavar="M")


@section.command("undo [N]", "undo 2", places=ANYWHERE)
@_steps
@gm_option
def undo(app: App, steps: int, gm: bool) -> Reply:
    """Take back the latest move, or N of them."""
    return _step(app, "undo", lambda campaign: campaign.undo(steps), gm)


@section.command("redo [N]", "redo", places=ANYWHERE)
@_steps
@gm_option
def redo(app: App, steps: int, gm: bool) -> Reply:
    """Bring back what was undone, with the same dice and cards."""
    return _step(app, "redo", lambda campaign: campaign.redo(steps), gm)


@section.command("restore M", "restore 4", places=ANYWHERE)
@_move
@gm_option
def restore(app: App, move: int, gm: bool) -> Reply:
    """Return to just after move M, even on an abandoned line."""
    return _step(app, "restore", lambda campaign: campaign.restore(move), gm)


@section.command("amend M: WORDS  |  amend M MOVE", "amend 5 roll wren +0+0 vs 3", style="words", places=ANYWHERE)
@_move
@click.argument("retyped", nargs=-1, type=click.UNPROCESSED)
@click.option("--words", help="The new words or title, in place of a colon.")
def amend(app: App, move: int, retyped: tuple[str, ...], words: str | None) -> Reply:
    """Give a standing move new words, or retype it in its place.

    A retyped move keeps its command, and its words, title, date, dice and shuffles unless you type new
    ones. Later moves are judged again, and one that depends on the change stops it.
    """
    from journal.cli.dispatch import COMMANDS
    from journal.language.story import reworded

    if words is not None and not retyped:
        with app.writing() as campaign:
            campaign.reword(move, lambda ask: reworded(ask, words))
        return _corrected(app, campaign, move, [], struck=False)
    command = COMMANDS.get(retyped[0]) if retyped and words is None else None
    if not isinstance(command, MoveCommand):
        raise Invalid("`amend` takes new words or the move retyped.", "Type `amend M: WORDS` or `amend M MOVE`.")
    context = command.make_context(command.name, list(retyped[1:]), obj=app)

    def read(table: "Table", earlier: "Ask") -> "Ask":
        if earlier.typed_as != command.name:
            raise Illegal(
                f"Move {move} is a `{earlier.typed_as}`, and is retyped with the same command.",
                f"To take it out instead, type `strike {move}`.",
            )
        return command.ask(context, table, move, campaign.chance, earlier)

    with app.writing() as campaign:
        changes = campaign.retype(move, read)
    return _corrected(app, campaign, move, changes, struck=False)


@section.command("strike M", "strike 6", places=ANYWHERE)
@_move
def strike(app: App, move: int) -> Reply:
    """Take one standing move out of the middle."""
    with app.writing() as campaign:
        changes = campaign.strike(move)
    return _corrected(app, campaign, move, changes, struck=True)


def _step(app: App, kind: str, take: Callable[["Campaign"], "Step"], gm: bool) -> Reply:
    from journal.views import history, replies

    with app.writing() as campaign:
        step = take(campaign)
    return replies.reply(lambda: history.after_step(campaign.timeline, kind, step, gm=gm or app.gm))


def _corrected(app: App, campaign: "Campaign", target: int, changes: list["Change"], *, struck: bool) -> Reply:
    from journal.views import history, replies

    return replies.reply(
        lambda: history.after_correction(campaign.timeline, campaign.table, target, changes, struck=struck, gm=app.gm),
        changed=lambda: [change._asdict() for change in changes],
    )
