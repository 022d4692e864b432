"""Sends, changes and deletes the bot's lasting messages, each once, however the bot is stopped."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from http import HTTPStatus

import discord

from events.store.pictures import Picture
from journal.discord.permissions import Channel
from journal.discord.register import EVERYONE, Register, Sent
from journal.discord.wording import Button, Message, digest_of


class Sender:
    def __init__(self, client: discord.Client, register: Register, warn: Callable[[str], None]) -> None:
        self._client, self._register, self._warn = client, register, warn

    async def put(self, account: int, key: str, message: Message, move: int = 0) -> Sent:
        """Makes the message with that key say this, in a member's direct messages or, for EVERYONE, the channel."""
        sent = await self._known(self._register.sent(account, key))
        if sent is None:
            return await self._send(account, key, message, move)
        if sent.digest == message.digest:
            return sent
        if sent.message:
            await self._edit(sent, message)
        self._register.keep_sent(sent := sent._replace(digest=message.digest, held=sent.held and message.to_hold()))
        return sent

    async def tell(self, account: int, key: str, messages: Sequence[Message]) -> bool:
        """Sends a member what will never change. False if they refuse direct messages, and it waits for their /f."""
        has_arrived = True
        for at, message in enumerate(messages):
            sent = await self._known(self._register.sent(account, f"{key} {at}"))
            has_arrived &= not (sent or await self._send(account, f"{key} {at}", message, 0)).held
        return has_arrived

    async def remove(self, sent: Sent) -> None:
        if (known := await self._known(sent)) and known.message:
            with suppress(discord.NotFound):
                await self.message(known).delete()
        self._register.forget_sent(sent)

    def message(self, sent: Sent) -> discord.PartialMessage:
        return self._client.get_partial_messageable(sent.channel).get_partial_message(sent.message or 0)

    async def _send(self, account: int, key: str, message: Message, move: int) -> Sent:
        sent = Sent(account, key, move, 0, message.digest)
        pinged = discord.AllowedMentions.none()
        pinged.users = [discord.Object(message.pings)] if message.pings else False
        try:
            id = (await self._client.create_dm(discord.Object(account))).id if account else self._register.channel
            self._register.keep_sent(sent := sent._replace(channel=id, after=self._register.latest_sent_in(id)))
            made = await self._client.get_partial_messageable(id).send(
                message.text,
                files=self._files(id, message.picture),
                view=view_of(message.buttons),
                allowed_mentions=pinged,
                suppress_embeds=True,
            )
            sent = sent._replace(message=made.id)
        except discord.HTTPException as error:
            if account != EVERYONE and _is_final(error):
                sent = sent._replace(message=0, held=message.to_hold())
            elif error.status == HTTPStatus.BAD_REQUEST:
                # As when the server's own filter blocks a word. To try again would hold up all that follows.
                self._warn(f"Discord would not take a message (its error {error.code}). The journal has the move.")
                sent = sent._replace(message=0)
            else:
                raise
        self._register.keep_sent(sent)
        return sent

    async def _edit(self, sent: Sent, message: Message) -> None:
        try:
            await self.message(sent).edit(
                content=message.text,
                attachments=self._files(sent.channel, message.picture),
                view=view_of(message.buttons),
                allowed_mentions=discord.AllowedMentions.none(),
            )
        except discord.HTTPException as error:
            # Someone deleted it, or the bot has been shut out of a channel that the table has left.
            if not _is_final(error) or (
                isinstance(error, discord.Forbidden) and sent.channel == self._register.channel
            ):
                raise

    async def _known(self, sent: Sent | None) -> Sent | None:
        """Returns None if it never arrived. The bot may have been stopped before it heard that it had."""
        if sent is None or sent.message is not None:
            return sent
        async for each in self._client.get_partial_messageable(sent.channel).history(limit=None):
            if each.id <= max(sent.after, self._register.since):
                break
            if each.author == self._client.user and sent.digest.startswith(digest_of(each.content)):
                self._register.keep_sent(found := sent._replace(message=each.id))
                return found
        return None

    def _files(self, channel: int, picture: Picture | None) -> list[discord.File]:
        if picture is None:
            return []
        known = self._client.get_channel(channel)
        if isinstance(known, Channel) and not known.permissions_for(known.guild.me).attach_files:
            self._warn("A picture was left out. Give the bot Attach Files in the channel.")
            return []
        return [discord.File(io.BytesIO(picture.data), picture.file_name)]


def view_of(buttons: Sequence[Button]) -> discord.ui.View:
    """Returns buttons that the library does not keep track of. A press is known by its id, even after a restart."""
    view = discord.ui.View(timeout=None)
    for label, id in buttons:
        view.add_item(discord.ui.Button(label=label, custom_id=id))
    view.stop()
    return view


def _is_final(error: discord.HTTPException) -> bool:
    return error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
