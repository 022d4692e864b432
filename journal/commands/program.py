"""The options that may stand before the command in a shell."""

import click

from journal.engine.tools import PATH

program = click.Command(
    "fatelog",
    params=[
        click.Option(
            ["--file"],
            type=PATH,
            envvar="FATELOG_FILE",
            default="fatelog.db",
            metavar="PATH",
            help="The journal. Default: $FATELOG_FILE, else fatelog.db.",
        ),
        click.Option(
            ["--as", "seat"], metavar="SEAT", help="Act as gm, screen or a player. Default: the file's owner."
        ),
        click.Option(["--json"], is_flag=True, help="Answer in JSON."),
        click.Option(["--version"], is_flag=True, help="Show the version and exit."),
        click.Option(["--help", "-h"], is_flag=True, help="Show this message and exit."),
        click.Argument(["words"], nargs=-1, type=click.UNPROCESSED, metavar="COMMAND ..."),
    ],
    help="A session journal for tabletop storytellers.",
    add_help_option=False,
    context_settings={"allow_interspersed_args": False},
)
