"""Brings the channel into the journal: each message in order and once, whether or not the bot was there."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import groupby

import discord

from journal.discord.journal import Journal
from journal.discord.permissions import usable
from journal.discord.register import Post, Register
from journal.discord.scribe import Scribe, digest_of
from journal.discord.sender import Sender
from journal.hosting.workers import in_thread
from projections.table.seats import SCREEN

FOLLOWED = 100  # how many of the latest messages are checked for changes after an absence
_PURGE = 5  # so many posts in a row, all gone, were deleted in bulk


class Reader:
    def __init__(self, client: discord.Client, journal: Journal, register: Register, sender: Sender) -> None:
        # The gateway may have left something out, so the channel's history must be read before anything newer.
        self.is_behind = True
        self._client, self._journal, self._register = client, journal, register
        self._scribe = Scribe(journal, register, sender)
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def in_turn(self) -> AsyncIterator[None]:
        """Runs the block once all that was posted earlier has been played. What fails is found again in the history."""
        async with self._turn:
            try:
                if self._register.channel:
                    await self._catch_up()
                    await self._play_waiting()
                yield
            except BaseException:
                self.is_behind = True
                raise

    async def keep_up(self) -> None:
        async with self.in_turn():
            pass

    async def posted(self, message: discord.Message) -> None:
        async with self.in_turn():
            await self._read(message)

    async def edited(self, message: discord.Message) -> None:
        async with self.in_turn():
            await self._follow(message)

    async def deleted(self, message: int) -> None:
        async with self.in_turn():
            if (post := self._register.post(message)) and self._is_seated(post):
                await self._scribe.strike(post)

    async def purged(self, messages: Sequence[int]) -> None:
        # Not after catching up, which would take them for single deletions.
        async with self._turn:
            self._let_go(list(filter(None, map(self._register.post, messages))))

    async def _read(self, message: discord.Message) -> None:
        member, register = self._register.member(message.author.id), self._register
        is_typed = not (message.author.bot or message.is_system())
        is_unread = (post := register.post(message.id)) is None or post.state == "begun"
        if member and is_typed and is_unread and message.id > max(member.since, register.since):
            await self._scribe.play(message, member)
            await self._play_waiting()
        register.has_read(message.id)

    async def _follow(self, message: discord.Message) -> None:
        post = self._register.post(message.id)
        # Discord also reports an edit when it adds a link's preview, or someone pins the message.
        if post and post.state in ("open", "waiting") and self._is_seated(post) and post.digest != digest_of(message):
            await self._scribe.play_again(message, post)

    def _is_seated(self, post: Post) -> bool:
        member = self._register.member(post.account)
        return member is not None and member.seat.is_called(post.name)

    async def _catch_up(self) -> None:
        if not self.is_behind:
            return
        self.is_behind = False
        channel, register = usable(self._client.get_channel(self._register.channel)), self._register
        read_up_to, since = register.read_up_to, register.since
        latest: dict[int, discord.Message] = {}  # newest first
        earlier, oldest = 0, since
        async for message in channel.history(limit=None):
            earlier += message.id <= read_up_to
            if message.id <= since or earlier > FOLLOWED:
                oldest = message.id
                break
            latest[message.id] = message
        await self._follow_deletions(
            [each for each in register.latest_posts(FOLLOWED) if each.message > oldest], latest
        )
        for message in reversed(latest.values()):
            await self._follow(message)
            await self._read(message)

    async def _follow_deletions(self, posts: Sequence[Post], remaining: dict[int, discord.Message]) -> None:
        """Discord does not say afterwards how a message went."""
        followed = (each for each in posts if each.state != "closed" and self._is_seated(each))
        for is_gone, run in groupby(followed, lambda post: post.message not in remaining):
            gone = list(run) if is_gone else []
            if len(gone) >= _PURGE:
                self._let_go(gone)
                continue
            for post in gone:
                await self._scribe.strike(post)

    def _let_go(self, posts: Sequence[Post]) -> None:
        for post in posts:
            self._register.keep_post(post._replace(state="closed"))

    async def _play_waiting(self) -> None:
        while post := self._register.first_waiting():
            await in_thread(self._journal.look)
            if not self._journal.table(SCREEN).session.open:
                return
            try:
                message = await self._client.get_partial_messageable(post.channel).fetch_message(post.message)
            except (discord.NotFound, discord.Forbidden):
                self._let_go([post])
            else:
                await self._scribe.play_again(message, post)
