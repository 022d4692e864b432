"""Discord's codes for people, roles, channels and times, as the words that a reader sees."""

import datetime
import re
from collections.abc import Iterable

import discord

from journal.discord.register import Register
from projections.table.wording import long_date

_LATEST = 2**32  # in seconds, which every system can turn into a date


def spelled_out(
    text: str, register: Register, guild: discord.Guild | None, people: Iterable[discord.abc.User] = ()
) -> str:
    """A player is called by their seat's name. None has an @, which in a line would bring in a new NPC."""
    players = {each.account: each.name for each in register.members() if not each.seat.is_gm}
    known = {each.id: each.display_name for each in people} | players

    def words(code: re.Match[str]) -> str:
        sign, id = code[1], int(code[2])
        if sign in ("@", "@!"):
            return known.get(id, "the GM" if register.member(id) else "someone")
        if sign == "t:":
            return long_date(datetime.datetime.fromtimestamp(min(id, _LATEST), datetime.UTC).date())
        named = guild and (guild.get_role(id) if sign == "@&" else guild.get_channel_or_thread(id))
        return sign.removeprefix("@&") + (named.name if named else "unknown")

    return re.sub(r"<(@[!&]?|#|t:)([0-9]{1,20})(?::[a-zA-Z])?>", words, text)
