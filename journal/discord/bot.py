"""The Discord client: it hands each event to the part that deals with it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands

from events.errors import Refusal
from journal.discord.announcer import Announcer
from journal.discord.choices import ACTIONS
from journal.discord.journal import Journal
from journal.discord.moves import Moves
from journal.discord.permissions import usable
from journal.discord.reader import Reader
from journal.discord.register import Register
from journal.discord.replying import Interaction, defer, reply
from journal.discord.seating import Seating
from journal.discord.sender import Sender
from journal.discord.wording import refusing, saying
from journal.hosting.workers import in_thread

# What goes wrong between here and Discord, and may be right again in a while.
OUTAGES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Bot(discord.Client):
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        """`warn` tells whoever runs the bot of a trouble. It is never given a member's words."""
        intents = discord.Intents(guilds=True, guild_messages=True, dm_messages=True, message_content=True)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none(), max_messages=None)
        self.journal, self.warn = Journal(path), warn
        self.register = Register(self.journal.keys.beside("discord.db"))
        self.is_in_trouble = False
        self._knows_channels = False
        self._sender = Sender(self, self.register, warn)
        self._reader = Reader(self, self.journal, self.register, self._sender)
        self._announcer = Announcer(self.journal, self.register, self._sender)
        self._seating = Seating(self.journal, self.register, self._sender, self._reader, self._announcer)
        self._moves = Moves(self.journal, self.register, self._reader)
        self.tree = app_commands.CommandTree(self)
        self._declare_commands()

    async def setup_hook(self) -> None:
        self._seating.reserve_names()
        await in_thread(self.journal.look)
        await self.tree.sync()

    async def close(self) -> None:
        await super().close()
        self.register.close()

    async def keep_up(self) -> None:
        """Plays what is waiting in the channel, and posts what is new in the journal."""
        self.is_in_trouble = False
        await self._then_announce(self._reader.keep_up)

    async def on_connect(self) -> None:
        # A new session with the gateway does not repeat what the last one missed.
        self._reader.is_behind, self._knows_channels = True, False

    async def on_ready(self) -> None:
        self._knows_channels = True
        await self.keep_up()

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot:
            return
        if message.channel.id == self.register.channel:
            await self._then_announce(partial(self._reader.posted, message))
        elif message.guild is None and self.register.member(message.author.id):
            advice = "Nothing that you type here is saved. Use /f, as in `/f whisper gm: I pocket the key.`"
            async with self._reporting():
                await self._sender.tell(message.author.id, str(message.id), saying(advice))

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.channel_id == self.register.channel and not event.message.author.bot:
            await self._then_announce(partial(self._reader.edited, event.message))

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.channel_id == self.register.channel:
            await self._then_announce(partial(self._reader.deleted, event.message_id))

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._reader.purged(sorted(event.message_ids))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._answer(interaction, partial(self._pressed, interaction))

    async def _pressed(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        action, _, about = data["custom_id"].partition(" ")
        member = self._seating.member(interaction)
        if action in ACTIONS:
            await self._moves.pressed(interaction, member, action, about)
        elif action in ("choice", "menu"):
            await self._moves.chosen(interaction, member, int(about or data["values"][0]))
        elif action == "recap":
            await defer(interaction)
            await self._announcer.post_recap(int(about))
            await reply(interaction, saying("The recap is in the channel."))
        else:
            await defer(interaction)
            await self._seating.answer(interaction, int(about), is_yes=action == "yes")

    def _declare_commands(self) -> None:
        async def command(interaction: Interaction, work: Callable[[], Awaitable[None]]) -> None:
            # Others can open a public command, and read its arguments.
            await defer(interaction)
            await self._answer(interaction, work)

        @self.tree.command(description="For the GM: make this the table's channel.")
        @app_commands.guild_only()
        async def here(interaction: Interaction) -> None:
            await command(interaction, partial(self._seating.here, interaction))

        @self.tree.command(description="Take a seat at the table.")
        @app_commands.describe(name="What the table calls you, if not your name here. Not your character's name.")
        @app_commands.guild_only()
        async def join(interaction: Interaction, name: str | None = None) -> None:
            await command(interaction, partial(self._seating.join, interaction, name))

        @self.tree.command(description="Give up your seat, so that your posts are no longer saved.")
        @app_commands.describe(member="For the GM: whose seat to free.")
        @app_commands.guild_only()
        async def leave(interaction: Interaction, member: discord.User | None = None) -> None:
            await command(interaction, partial(self._seating.leave, interaction, member))

        @self.tree.command(description="Play a line, or look something up. Only you see the line and its answer.")
        @app_commands.describe(line="Such as: roll wren fight vs 3", image="The image for a `picture` line.")
        async def f(interaction: Interaction, line: str = "", image: discord.Attachment | None = None) -> None:
            await command(
                interaction, lambda: self._moves.typed(interaction, self._seating.member(interaction), line, image)
            )

        @f.autocomplete("line")
        async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
            try:
                return await in_thread(partial(self._moves.completions, self._seating.member(interaction), typed))
            except Refusal:
                return []

    async def _answer(self, interaction: Interaction, work: Callable[[], Awaitable[None]]) -> None:
        async with self._reporting():
            try:
                await work()
            except Refusal as refusal:
                await reply(interaction, refusing(refusal, self.journal.path))
            except OUTAGES:
                await reply(interaction, saying("Discord did not answer the bot. See `/f log` before you try again."))
                raise
        await self.keep_up()

    async def _then_announce(self, work: Callable[[], Awaitable[None]]) -> None:
        # All that is skipped here is found in the channel's history.
        if not self._knows_channels:
            return
        async with self._reporting():
            await work()
        async with self._reporting():
            if self.register.channel:
                usable(self.get_channel(self.register.channel))
            await self._announcer.keep_up()

    @asynccontextmanager
    async def _reporting(self) -> AsyncIterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.is_in_trouble = True
            self.warn(str(refusal))
        except OUTAGES as error:
            self.is_in_trouble = True
            status = f" (status {error.status})" if isinstance(error, discord.HTTPException) else ""
            self.warn(f"A request to Discord failed{status}. The bot will try again, and nothing is lost.")
