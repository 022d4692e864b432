"""/here, /join and /leave. A seat belongs to a Discord account."""

from functools import partial

import discord

from events.errors import Forbidden, Illegal
from journal.discord.announcer import Announcer
from journal.discord.journal import Journal
from journal.discord.permissions import shortcomings, usable
from journal.discord.reader import Reader
from journal.discord.register import Member, Register
from journal.discord.replying import Interaction, reply
from journal.discord.sender import Sender
from journal.discord.wording import Button, saying
from journal.hosting.admission import players_name, require_room
from journal.hosting.workers import in_thread
from projections.reports.whispers import has_whispers
from projections.table.seats import SCREEN, Seat

_HOW = (
    "What you post here is now your part of the story. `Name: words` is speech, `(( … ))` is table talk, and "
    "`!roll` or `/f roll` makes a move."
)
_EARLIER = "`/f log` shows the story so far, with any earlier whispers to you."


class Seating:
    def __init__(
        self, journal: Journal, register: Register, sender: Sender, reader: Reader, announcer: Announcer
    ) -> None:
        self._journal, self._register, self._sender = journal, register, sender
        self._reader, self._announcer = reader, announcer

    def member(self, interaction: Interaction) -> Member:
        """Returns who is asking. It refuses anyone with no seat, and any channel but the table's and their own."""
        if interaction.guild_id is not None:
            self._require_channel(interaction)
        if (member := self._register.member(interaction.user.id)) is None:
            raise Forbidden("You have no seat at this table.", "Take one with /join, in the table's channel.")
        return member

    def reserve_names(self) -> None:
        """Holds each member's name at the web table too, where anyone could otherwise take it and read its whispers."""
        for member in self._register.members():
            if not member.seat.is_gm and not self._journal.keys.held(member.name):
                self._journal.keys.add(member.name)

    async def here(self, interaction: Interaction) -> None:
        if interaction.user.id != _owner_of(interaction.client):
            raise Forbidden("Only the owner of the bot's application can use /here.", "Players use /join.")
        channel = usable(interaction.client.get_channel(interaction.channel_id or 0))
        await self._announcer.begin(channel.id, interaction.id)
        self._seat(interaction.user.id, "gm", interaction.id)
        welcome = "This is the table's channel, and you have the GM's seat. Players take theirs with /join."
        secrets = "Give secrets to /f, which nobody else sees."
        await reply(interaction, saying(welcome, _HOW, secrets, *shortcomings(channel)))

    async def join(self, interaction: Interaction, typed: str | None) -> None:
        self._require_channel(interaction)
        account, name = interaction.user.id, players_name(typed or interaction.user.display_name)
        own = self._register.member(account)
        if own and (own.seat.is_gm or own.seat.is_called(name)):
            await reply(interaction, saying([f"You have {'the GM' if own.seat.is_gm else own.name}'s seat already."]))
        elif await in_thread(partial(self._needs_yes, Seat.named(name))):
            await self._ask_the_gm(interaction, name)
        else:
            async with self._reader.in_turn():
                # Someone else may have been quicker.
                if self._journal.keys.held(name):
                    raise Illegal(f"{name} has just been taken.", "Use /join again, to ask the GM.")
                self._seat(account, name, interaction.id)
            await reply(
                interaction, saying([f"You are seated as {name}."], _HOW, "Make your character with `!pc NAME`.")
            )

    async def answer(self, interaction: Interaction, asked: int, *, is_yes: bool) -> None:
        """The GM's button under a request."""
        if not self.member(interaction).seat.is_gm:
            raise Forbidden("That is for the GM to answer.")
        if (request := self._register.take_request(asked)) is None:
            raise Illegal("That request has been answered, or was made again since.")
        account, name = request.account, request.name
        if is_yes:
            async with self._reader.in_turn():
                self._seat(account, name, interaction.id)
        told = (
            [[f"The GM has seated you as {name}."], _HOW, _EARLIER]
            if is_yes
            else [[f"The GM did not seat you as {name}."]]
        )
        await self._sender.tell(account, f"answer {asked}", saying(*told))
        await reply(interaction, saying([f"They are seated as {name}." if is_yes else "They are not seated."]))

    async def leave(self, interaction: Interaction, whom: discord.abc.User | None) -> None:
        member = self.member(interaction)
        leaving = self._register.member(whom.id) if whom else member
        if leaving != member and not member.seat.is_gm:
            raise member.seat.refusal("free another's seat", "the GM")
        if leaving is None or leaving.seat.is_gm:
            raise Illegal("Only a player's seat can be freed, and that is none.")
        async with self._reader.in_turn():
            self._register.unseat(leaving.account)
        await reply(interaction, saying([f"{leaving.name}'s seat is free. To take it again needs the GM's yes."]))

    def _needs_yes(self, seat: Seat) -> bool:
        with self._journal.reading() as (timeline, _):
            table = self._journal.table(SCREEN)
            if seat.is_called(table.gm):
                raise Illegal(f"{table.gm} is the GM.", "Give /join another name.")
            if self._journal.keys.held(seat.name or ""):
                return True
            require_room(self._journal.keys)
            return any(seat.is_called(pc.player) for pc in table.pcs) or has_whispers(timeline.store, seat)

    async def _ask_the_gm(self, interaction: Interaction, name: str) -> None:
        user, id = interaction.user, interaction.id
        self._register.keep_request(Member(user.id, name, id))
        (question,) = saying(
            [f"{user.display_name} (the account {user.name}) asks for {name}'s seat, with its PCs and its whispers."]
        )
        question = question._replace(buttons=[Button("Seat them", f"yes {id}"), Button("Refuse", f"no {id}")])
        for gm in (each for each in self._register.members() if each.seat.is_gm):
            has_arrived = await self._sender.tell(gm.account, f"request {id}", [question])
            where = (
                "They have been asked." if has_arrived else "Their direct messages are closed, so ask them to use /f."
            )
            await reply(interaction, saying([f"The name {name} needs the GM's yes. {where}"]))

    def _seat(self, account: int, name: str, since: int) -> None:
        earlier = self._register.member(account)
        self._register.seat(Member(account, name, earlier.since if earlier else since))
        self.reserve_names()

    def _require_channel(self, interaction: Interaction) -> None:
        if not self._register.channel:
            raise Forbidden("The table has no channel yet.", "The GM chooses one with /here.")
        if interaction.channel_id != self._register.channel:
            raise Forbidden("This is not the table's channel.", "Nothing is played from here.")


def _owner_of(client: discord.Client) -> int | None:
    application = client.application
    assert application
    return application.team.owner_id if application.team else application.owner.id
