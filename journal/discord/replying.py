"""Answers to a slash command, a button or a form. Every one is private."""

from collections.abc import Sequence

import discord

from journal.discord.register import Register
from journal.discord.sender import view_of
from journal.discord.wording import Message

Interaction = discord.Interaction[discord.Client]
_MOST_HELD = 4  # handed over with one reply


async def defer(interaction: Interaction) -> None:
    """Discord waits three seconds, and the journal's lock may take ten."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=True)


async def reply(interaction: Interaction, messages: Sequence[Message], menu: discord.ui.View | None = None) -> None:
    await defer(interaction)
    for message in messages:
        await interaction.followup.send(
            message.text,
            view=menu or view_of(message.buttons),
            ephemeral=True,
            allowed_mentions=discord.AllowedMentions.none(),
            suppress_embeds=True,
        )


async def hand_over_held(interaction: Interaction, register: Register) -> bool:
    """Gives a member what could not be sent as a direct message. True if there was any."""
    held = register.held_for(interaction.user.id)
    for sent in held[:_MOST_HELD]:
        await reply(interaction, [Message.from_held(sent.held or "")])
        register.keep_sent(sent._replace(held=None))
    if len(held) > _MOST_HELD:
        await reply(interaction, [Message("More is waiting. Use /f again.")])
    return bool(held)
