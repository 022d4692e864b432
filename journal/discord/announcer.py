"""Brings the channel, and the members' whispers, up to date with the journal."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from events.errors import Illegal
from journal.discord.journal import Journal
from journal.discord.news import Item, is_account, news_since, pinned_table, recap_of
from journal.discord.register import EVERYONE, Register, Told
from journal.discord.sender import Sender
from journal.discord.wording import saying
from journal.engine.call import REPLACED
from journal.hosting.workers import in_thread


class Announcer:
    def __init__(self, journal: Journal, register: Register, sender: Sender) -> None:
        self._journal, self._register, self._sender = journal, register, sender
        self._turn = asyncio.Lock()
        self._pinned_at: Told | None = None

    async def begin(self, channel: int, since: int) -> None:
        """Binds the channel. Nothing earlier is posted in it, or read from it."""
        async with self._turn:
            if channel != self._register.channel:
                last = await in_thread(self._journal.look)
                self._register.has_told(Told(last.seq, last.checksum, last.head))
                self._register.bind(channel, since)
            # /here in the same channel is the way to get a deleted table back.
            if earlier := self._register.sent(EVERYONE, "table"):
                with suppress(discord.Forbidden):
                    await self._sender.remove(earlier)
                self._register.forget_sent(earlier)
            self._pinned_at = None

    async def keep_up(self) -> None:
        async with self._turn:
            if not self._register.channel:
                return
            news = await in_thread(partial(news_since, self._journal, self._register))
            if news.is_replaced:
                await self._sender.put(EVERYONE, f"replaced {news.told.checksum}", saying(REPLACED)[0])
                self._register.forget_moves()
            if news.items:
                await self._settle(news.items)
            if news.told != self._register.told:
                self._register.has_told(news.told)
            if self._register.unsettled:
                self._register.set_unsettled([])
            if self._pinned_at != news.told:
                await self._pin_table()
                self._pinned_at = news.told

    async def post_recap(self, move: int) -> None:
        """Posts the recap of the session that the move ended. A second time, it only brings that up to date."""
        messages = await in_thread(partial(recap_of, self._journal, move))
        if not messages:
            raise Illegal("That is no longer the end of a session.", "For any recap, use `/f recap --session N`.")
        async with self._turn:
            keys = [f"recap {move} {at}" for at in range(len(messages))]
            for sent in self._register.sent_of(move):
                if sent.key.startswith("recap ") and sent.key not in keys:
                    await self._sender.remove(sent)
            for key, message in zip(keys, messages, strict=True):
                await self._sender.put(EVERYONE, key, message, move)

    async def _settle(self, items: list[Item]) -> None:
        register = self._register

        def has_account(item: Item) -> bool:
            keys = [key for _, key in item.messages] + [sent.key for sent in register.sent_of(item.move)]
            return any(map(is_account, keys))

        register.set_unsettled([item.move for item in items if item.move and has_account(item)])
        for item in items:
            for sent in register.sent_of(item.move) if item.move else ():
                if not item.stands or (is_account(sent.key) and (sent.account, sent.key) not in item.messages):
                    await self._sender.remove(sent)
            for (account, key), message in item.messages.items():
                await self._sender.put(account, key, message, item.move)

    async def _pin_table(self) -> None:
        table = await in_thread(partial(pinned_table, self._journal))
        sent = await self._sender.put(EVERYONE, "table", table)
        if self._pinned_at is None:
            # /here has said if the bot may not.
            with suppress(discord.Forbidden, discord.NotFound):
                await self._sender.message(sent).pin()
