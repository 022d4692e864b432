"""Discord's codes for people, roles and channels, as the words that a reader sees."""

import re
from collections.abc import Iterable

import discord

from journal.discord.register import Register


def spelled_out(
    text: str, register: Register, guild: discord.Guild | None, people: Iterable[discord.abc.User] = ()
) -> str:
    """A seated member is called by their seat's name. None has an @, which in a line would bring in a new NPC."""
    known = {each.id: each.display_name for each in people} | {each.account: each.name for each in register.members()}

    def words(code: re.Match[str]) -> str:
        sign, id = code[1], int(code[2])
        if sign in ("@", "@!"):
            return known.get(id, "someone")
        named = guild and (guild.get_role(id) if sign == "@&" else guild.get_channel_or_thread(id))
        return sign.removeprefix("@&") + (named.name if named else "unknown")

    return re.sub(r"<(@[!&]?|#)([0-9]{15,20})>", words, text)
