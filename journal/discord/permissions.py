"""What the bot must be allowed to do, and what is said when it is not."""

import discord

from events.errors import Forbidden
from projections.text.phrases import names

Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "read_message_history": "Read Message History",
}
# The table can play without these. Each has what is then lost.
_WANTED = {
    "attach_files": "Attach Files, it cannot show pictures",
    "manage_messages": "Manage Messages, it cannot delete a post that holds a secret",
    "pin_messages": "Pin Messages, it cannot pin the table",
}
INVITED = discord.Permissions(**dict.fromkeys([*_NEEDED, *_WANTED], True))


def usable(channel: object) -> Channel:
    """Returns the channel, or refuses one in which the table could not play."""
    if not isinstance(channel, Channel):
        raise Forbidden("The bot cannot see that channel.", "Use /here in a server's text channel that it can see.")
    allowed = channel.permissions_for(channel.guild.me)
    if isinstance(channel, discord.Thread):
        allowed.send_messages = allowed.send_messages_in_threads
    if missing := [name for permission, name in _NEEDED.items() if not getattr(allowed, permission)]:
        raise Forbidden(
            f"The bot lacks {names(missing)} in the channel.", "Allow that under Edit Channel, Permissions."
        )
    return channel


def shortcomings(channel: Channel) -> list[str]:
    allowed = channel.permissions_for(channel.guild.me)
    return [
        f"Until you give the bot {lost}." for permission, lost in _WANTED.items() if not getattr(allowed, permission)
    ]
