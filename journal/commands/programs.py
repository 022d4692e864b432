"""Commands that go on running. Each only says what to start: the caller owns the terminal."""

import re

import click

from events.errors import Invalid
from journal.commands.options import gm_option
from journal.engine.call import Call
from journal.engine.tools import Section
from journal.replies.screen import Launch
from journal.syntax.activities import Activity
from journal.syntax.command import Misuse
from journal.syntax.values import whole_number
from projections.table.permissions import ANYONE, OWNER_ONLY

section = Section(Activity.SETTING_UP)


@section.command("live [--gm]", "live", ANYONE, channels=("shell",))
@click.option("--gm", is_flag=True, help="For the GM's own screen: show secrets, notes and the GM's hand.")
def live(call: Call, gm: bool) -> Launch:
    """Play at a prompt, with completion and a status bar.

    With piped input it answers line by line, and with --json each line gets one line of JSON.
    """
    return Launch("live", {"gm": gm})


@section.command("watch", "watch", ANYONE, channels=("shell", "prompt"))
@gm_option
def watch(call: Call, gm: bool) -> Launch:
    """Follow the table and the latest moves, on a second screen."""
    return Launch("watch", {"viewer": call.viewer(gm)})


def _base(text: str) -> str:
    if len(text) > 500 or not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", text, re.IGNORECASE) or not text.isprintable():
        raise Invalid("--url takes a whole address, with no ? or #.", "As in --url https://table.example.org")
    return text.rstrip("/")


@section.command("serve [--port N] [--lan] [--url BASE] [--new-links]", "serve --lan", OWNER_ONLY, channels=("shell",))
@click.option(
    "--port",
    type=whole_number("--port", 0, 65_535),
    metavar="N",
    help="0 picks one. Default: 3283, or the next that is free.",
)
@click.option("--lan", is_flag=True, help="Listen on the local network too, in plain HTTP.")
@click.option("--url", type=_base, metavar="BASE", help="The address to print, if a tunnel or proxy stands in front.")
@click.option("--new-links", is_flag=True, help="Void every link and seat, and make new ones.")
def serve(call: Call, **options: object) -> Launch:
    """Seat the whole table: everyone plays from a phone.

    It prints a link for the GM, one for players to join by, and one for a shared screen. If there is no journal
    yet, the GM's page creates it.
    """
    return Launch("serve", options)


@section.command("discord", "discord", OWNER_ONLY, channels=("shell",))
@click.argument("mistaken", nargs=-1, metavar="")
def discord(call: Call, mistaken: tuple[str, ...]) -> Launch:
    """Seat the table in a Discord channel.
    It runs a bot, and needs `fatelog[discord]`. The bot's token comes from FATELOG_DISCORD_TOKEN, or is asked for once.
    """
    if mistaken:
        # It may be the token, which no message may repeat.
        raise Misuse("`discord` takes no arguments.", "It asks for the token, or reads FATELOG_DISCORD_TOKEN.")
    return Launch("discord", {})
