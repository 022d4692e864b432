"""What becomes of one message from a member, and what its author is told."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

import discord

from events import limits
from events.errors import Invalid, Refusal, StorageError
from events.store.record import checksum
from journal.discord import playing
from journal.discord.journal import Journal
from journal.discord.mentions import spelled_out
from journal.discord.posts import Contents, contents_of, looks_secret
from journal.discord.recording import Image, Recorder
from journal.discord.register import EVERYONE, Member, Post, Register
from journal.discord.sender import Sender
from journal.discord.wording import Message, refusing, saying
from journal.engine.photos import picture_from
from journal.hosting.workers import in_thread
from journal.moves.story import BetweenSessions
from projections.table.seats import SCREEN
from projections.text.phrases import Phrase, Span, names
from projections.text.secrecy.labels import name_label


class _Attached(NamedTuple):
    images: list[Image]
    left_out: list[str]  # why, for each file that cannot be kept


def digest_of(message: discord.Message) -> str:
    return checksum(ascii((message.content, [each.id for each in message.attachments])))


async def image_in(file: discord.Attachment) -> Image:
    if file.size > limits.PHOTO_BYTES:
        raise Invalid("A picture's file is at most 40 MB.", "Save a smaller copy.")
    try:
        data = await file.read()
    except (discord.NotFound, discord.Forbidden):
        raise Invalid("Discord no longer has it.") from None
    return Image(await in_thread(partial(picture_from, data)), file.description or "")


class Scribe:
    """A message counts as read only after its last step, and every step can be taken twice without harm."""

    def __init__(self, journal: Journal, register: Register, sender: Sender) -> None:
        self._journal, self._register, self._sender = journal, register, sender

    async def play(self, message: discord.Message, author: Member) -> None:
        post = Post(message.id, message.channel.id, author.account, author.name, digest_of(message), "begun")
        self._register.keep_post(post)
        contents, attached = contents_of(self._text_of(message)), await _attached(message)
        lines = list(enumerate(contents.lines))
        if await in_thread(partial(self._holds_secret, message, post.author, contents)):
            await self._keep_secret(message, post, attached, lines)
            return
        for at, line in lines[: contents.lines_first]:
            await self._play_line(post, at, line, attached)
        post = await self._save(message, post, attached)
        for at, line in lines[contents.lines_first :]:
            await self._play_line(post, at, line, attached)
        self._register.keep_post(post)

    async def play_again(self, message: discord.Message, post: Post) -> None:
        """For a post that has been edited, or has waited. Its `!` lines are not played again."""
        post, attached = post._replace(digest=digest_of(message)), await _attached(message)
        contents = contents_of(self._text_of(message))
        if (contents.prose or not contents.lines) and await in_thread(
            partial(self._holds_secret, message, post.author, contents)
        ):
            await self._keep_secret(message, post, attached, [])
        else:
            self._register.keep_post(await self._save(message, post, attached))

    async def strike(self, post: Post) -> None:
        if post.state != "closed":
            await self._strike_moves(post)
        self._register.keep_post(post._replace(state="closed"))

    async def _strike_moves(self, post: Post) -> None:
        try:
            await in_thread(self._recorder(post).strike)
        except StorageError:
            raise
        except Refusal as refusal:
            await self._refuse(post, "strike", refusal.within("Your post's words are still in the journal"))

    async def _save(self, message: discord.Message, post: Post, attached: _Attached) -> Post:
        """Saves the message's prose and pictures, and returns the post in its new state."""
        contents = contents_of(self._text_of(message))
        images = [] if any(map(playing.takes_image, contents.lines)) else attached.images
        try:
            await in_thread(partial(self._recorder(post).save, contents.prose, images))
        except BetweenSessions:
            await self._tell(
                post,
                "waits",
                saying("No session is open, so your post's words will join the story when the next starts."),
            )
            return post._replace(state="waiting")
        except StorageError:
            raise
        except Refusal as refusal:
            await self._refuse(post, post.digest, refusal.within("Your post was not saved as it reads now"))
        if attached.left_out:
            await self._tell(post, "files", saying(*attached.left_out))
        return post._replace(state="open")

    async def _play_line(self, post: Post, at: int, text: str, attached: _Attached) -> bool:
        """True if it was played."""
        request = self._journal.request(post.author.seat, f"{post.message} line {at}")
        line = await in_thread(partial(playing.typed, text, attached.images))
        guard = partial(playing.require_shown, line, self._register.told)
        request = replace(request, uploaded=tuple(each.picture for each in attached.images), guard=guard)
        answer = await in_thread(partial(playing.played, request, line))
        # A busy or missing journal is waited for. A view that finds damage must not stop the game.
        if isinstance(answer.refusal, StorageError) and playing.writes(line):
            raise answer.refusal
        if not answer.is_public:
            await self._tell(post, f"line {at}", answer.messages)
        return answer.refusal is None

    def _holds_secret(self, message: discord.Message, author: Member, contents: Contents) -> bool:
        self._journal.look()
        table, files, is_gms = self._journal.table(SCREEN), message.attachments, author.seat.is_gm
        texts = [contents.prose, *(each.description or "" for each in files)]
        return (
            any(looks_secret(text, table, is_gms=is_gms) for text in texts)
            or any(each.is_spoiler() or (is_gms and name_label(PurePath(each.filename).stem)) for each in files)
            or any(playing.tells_secret(line, self._journal) for line in contents.lines)
        )

    async def _keep_secret(
        self, message: discord.Message, post: Post, attached: _Attached, lines: list[tuple[int, str]]
    ) -> None:
        """Plays a message that is only moves, rightly typed. Any other is saved whole, as words for the GM."""
        await self._strike_moves(post)
        texts = [text for _, text in lines]
        slips = [
            each for each in texts if playing.tells_secret(each, self._journal) and not playing.is_secret_move(each)
        ]
        is_only_moves = texts and not slips and not contents_of(self._text_of(message)).prose
        is_only_moves = is_only_moves and not any(each.is_spoiler() for each in message.attachments)
        if is_only_moves and len(attached.images) <= any(map(playing.takes_image, texts)):
            played = [await self._play_line(post, at, text, attached) for at, text in lines]
            if all(played):
                await self._withdraw(message, post, attached, [])
                return
        try:
            moves = await in_thread(partial(self._recorder(post).hide, self._text_of(message), attached.images))
        except StorageError:
            raise
        except Refusal as refusal:
            await self._refuse(post, "secret", refusal.within("Your post looks secret, but could not be saved"))
            self._register.keep_post(post._replace(state="closed"))
            return
        await self._show_the_gm(post, attached.images, moves)
        await self._withdraw(message, post, attached, moves)

    async def _show_the_gm(self, post: Post, images: list[Image], moves: list[int]) -> None:
        """A whisper has no pictures, so a player's are the GM's secrets, and are sent beside it."""
        for gm in (each for each in self._register.members() if each.seat.is_gm and not post.author.seat.is_gm):
            for image, move in zip(reversed(images), reversed(moves), strict=False):
                (note,) = saying([f"{post.name} sent this picture in secret. It is move {move}."])
                await self._sender.put(gm.account, f"picture {move}", note._replace(picture=image.picture), move)

    async def _withdraw(self, message: discord.Message, post: Post, attached: _Attached, moves: list[int]) -> None:
        """Tells the author, and then deletes the message. Once that is gone, a restart would not find it to finish."""
        where = "as a note" if post.author.seat.is_gm else "as a whisper to the GM"
        told: list[Phrase | str] = [
            f"Your post looked secret, so it is saved {where} (move{'s' if len(moves) > 1 else ''} "
            f"{names(map(str, moves))}), and is not in the "
            "story.",
            [Span("words", self._text_of(message))],
            'To keep a secret out of the channel, use /f. For words that the table may see, use `/f tell --words "…"`.',
        ]
        played = "Your line was played. Everyone could read it in the channel, so use /f for secrets."
        await self._tell(post, "secret", saying(*told) if moves else saying(played))
        if attached.left_out:
            await self._tell(
                post, "stays", saying(*attached.left_out, "So your post stays, where everyone can read it.")
            )
        else:
            try:
                await message.delete()
            except discord.NotFound:
                pass
            except discord.Forbidden:
                stays = "Everyone can still read your post: the bot lacks Manage Messages. Delete it yourself."
                await self._tell(post, "stays", saying(stays))
        self._register.keep_post(post._replace(state="closed"))

    async def _refuse(self, post: Post, key: str, refusal: Refusal) -> None:
        await self._tell(post, key, refusing(refusal, self._journal.path))

    async def _tell(self, post: Post, key: str, messages: list[Message]) -> None:
        if not await self._sender.tell(post.account, f"{post.message} {key}", messages):
            # Once for all that waits, and with no word of what it is.
            first = self._register.held_for(post.account)[0]
            (nudge,) = saying(
                [f"{post.name}, your direct messages are closed. Use /f to read what is waiting for you."]
            )
            await self._sender.put(EVERYONE, f"nudge {post.account} {first.key}", nudge)

    def _text_of(self, message: discord.Message) -> str:
        return spelled_out(message.content, self._register, message.guild, message.mentions)

    def _recorder(self, post: Post) -> Recorder:
        return Recorder(self._journal, self._register, post.author, post.message)


async def _attached(message: discord.Message) -> _Attached:
    attached = _Attached([], [])
    for file in message.attachments:
        try:
            attached.images.append(await image_in(file))
        except Invalid as refusal:
            attached.left_out.append(f"{file.filename} was not saved. {refusal}")
    return attached
