from typing import TYPE_CHECKING

import click

from journal.cli.command import Section

if TYPE_CHECKING:
    from events.base import Ask
    from journal.language.typed import Typed

section = Section("The cast")


@section.move("gm NAME [--change]", "gm Ada --change")
@click.option("--change", is_flag=True, help="Replace the present GM.")
def gm(typed: "Typed", change: bool) -> "Ask":
    """Name the GM."""
    from journal.language import cast

    return cast.gm(typed, change)


@section.move(
    "pc NAME [/ ASPECT]... [--player NAME]", "pc Tam Reed / Born on a Barge / Cannot Swim --player Jo", "title"
)
@click.option("--player", metavar="NAME", help="Who plays them.")
def pc(typed: "Typed", player: str | None) -> "Ask":
    """Add a player's character."""
    from journal.language import cast

    return cast.join(typed, player, npc=False)


@section.move("npc NAME [/ ASPECT]...", "npc The Toll Keeper / Counts Everything Twice", "title")
def npc(typed: "Typed") -> "Ask":
    """Add one of the GM's characters."""
    from journal.language import cast

    return cast.join(typed, None, npc=True)


@section.move("aspect WHO|scene ASPECT [--drop]", "aspect scene Thick Fog", "title")
@click.option("--drop", is_flag=True, help="Drop it instead.")
def aspect(typed: "Typed", drop: bool) -> "Ask":
    """Add an aspect to a character or the scene, or drop one."""
    from journal.language import cast

    return cast.aspect(typed, drop)


@section.move("rename WHO [ASPECT] --to NEW", "rename wren --to Captain Wren", "title")
@click.option("--to", required=True, metavar="NEW", help="The new name.")
def rename(typed: "Typed", to: str) -> "Ask":
    """Rename a character, or one of its aspects.

    Earlier moves keep the old name. To mend a typing slip everywhere, `amend` the move that made it.
    """
    from journal.language import cast

    return cast.rename(typed, to)


@section.move("retire WHO[: WORDS]", "retire osric: He stays on the far bank.")
def retire(typed: "Typed") -> "Ask":
    """Take a character off the table. The name is free again."""
    from journal.language import cast

    return cast.retire(typed)
