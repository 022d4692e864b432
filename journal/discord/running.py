"""`discord`: get the token, sign in, and run until Ctrl-C."""

import asyncio
import logging
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import click
import discord

from events.errors import Invalid, StorageError
from journal.discord.bot import OUTAGES, Bot
from journal.discord.permissions import INVITED
from journal.engine.call import Request
from journal.engine.path import Failure
from journal.hosting.keys import Keys, write_privately
from journal.replies.screen import Screen

VARIABLE = "FATELOG_DISCORD_TOKEN"
_GLANCE_SECONDS = 0.02  # at the file's size and time, which costs next to nothing
_LOOK_SECONDS = 5  # at the journal itself, in case those did not change, and after any trouble
_QUIET_SECONDS = 600  # before the same warning is given again


def run(request: Request) -> None:
    kept = Keys(request.path).beside("discord-token")
    token = _token(kept, may_ask=request.interactive)
    warnings = _Warnings()
    # The library's own records may quote a message or a request.
    logging.getLogger("discord").addHandler(warnings)
    logging.getLogger("discord").propagate = False
    with suppress(KeyboardInterrupt):
        asyncio.run(_run(Bot(request.path, warnings.give), token, kept, is_json=request.json))


async def watch(bot: Bot) -> None:
    """Looks for news until cancelled, to catch moves that are made at the prompt or on a page."""
    seen, looked = None, 0.0
    while True:
        await asyncio.sleep(_GLANCE_SECONDS)
        now = _fingerprint(bot.journal.path)
        if (now != seen and not bot.is_in_trouble) or time.monotonic() > looked + _LOOK_SECONDS:
            seen, looked = now, time.monotonic()
            try:
                await bot.keep_up()
            except Exception as error:
                bot.is_in_trouble = True
                bot.warn(Failure(error).problem)


def _token(kept: Path, *, may_ask: bool) -> str:
    token = os.environ.get(VARIABLE, "").strip() or (kept.read_text("utf-8") if kept.exists() else "")
    if not token and may_ask:
        Screen().say("The bot's token is on the Bot page of its application, at discord.com/developers.")
        with suppress(click.Abort):
            token = click.prompt("Paste it here. It will not show", default="", show_default=False, hide_input=True)
    if not (token := token.strip().strip("\"'").removeprefix("Bot ")):
        raise Invalid("The bot has no token.", f"Set {VARIABLE}, or run `discord` in a terminal, which asks for it.")
    if not (token.isascii() and token.isprintable()):
        raise _bad_token()
    return token


async def _run(bot: Bot, token: str, kept: Path, *, is_json: bool) -> None:
    async with bot:
        try:
            await bot.login(token)
        except discord.LoginFailure:
            if VARIABLE not in os.environ:
                kept.unlink(missing_ok=True)
            raise _bad_token() from None
        except OUTAGES:
            raise StorageError(
                "Discord cannot be reached.", "Check this computer's connection, and try again."
            ) from None
        if not os.environ.get(VARIABLE, "").strip():
            write_privately(kept, token)
        _announce(bot, is_json=is_json)
        watching = asyncio.create_task(watch(bot))
        try:
            await bot.connect()
        except discord.PrivilegedIntentsRequired:
            raise Invalid(
                "The bot may not read messages.",
                "On its application's Bot page, turn on Message Content Intent, and save. Then run this again.",
            ) from None
        except discord.ConnectionClosed:
            raise Invalid(
                "Discord has signed the bot out.", "Run this again. If its token was reset, it says so."
            ) from None
        finally:
            watching.cancel()


def _bad_token() -> Invalid:
    return Invalid(
        "Discord does not accept that token.",
        f"Get another with Reset Token on the application's Bot page. Set {VARIABLE} to it, or unset that to be asked.",
    )


def _announce(bot: Bot, *, is_json: bool) -> None:
    link = discord.utils.oauth_url(bot.application_id or 0, permissions=INVITED)
    screen = Screen()
    if is_json:
        screen.json({"invitation": link})
        return
    # Written as it is, since a wrapped link cannot be copied.
    screen.write([f"To add the bot to your server, open:\n{link}\n"])
    following = (
        "It will catch up with its channel." if bot.register.channel else "Then type /here in the table's channel."
    )
    screen.say(f"{following} Ctrl-C stops the bot.")


def _fingerprint(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


class _Warnings(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._given: dict[str, float] = {}

    def give(self, text: str) -> None:
        if time.monotonic() > self._given.get(text, -_QUIET_SECONDS) + _QUIET_SECONDS:
            self._given[text] = time.monotonic()
            Screen(sys.stderr).notice(text)

    def emit(self, record: logging.LogRecord) -> None:
        kind = record.exc_info[0].__name__ if record.exc_info and record.exc_info[0] else "an error"
        self.give(f"The bot met a problem ({kind}), and goes on.")
