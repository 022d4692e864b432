"""Moves that are made in private: by /f, or by a button, its menu and its form."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from events.errors import Illegal, Invalid
from journal.assist.completion import completions
from journal.commands.catalog import line_of
from journal.discord import playing
from journal.discord.choices import ACTIONS, MOST, Choice, choices_for, state_of
from journal.discord.journal import Journal
from journal.discord.mentions import spelled_out
from journal.discord.reader import Reader
from journal.discord.register import Member, Register
from journal.discord.replying import Interaction, defer, hand_over_held, reply
from journal.discord.scribe import image_in
from journal.discord.wording import Button, saying
from journal.engine.call import Request
from journal.engine.campaign import Campaign
from journal.hosting.forms import filled_in
from journal.hosting.workers import in_thread
from journal.moves.catalog import MOVES
from journal.syntax.line import Line
from projections.table.audience import visible
from projections.table.seats import SCREEN
from projections.text.phrases import Span

# Discord's limits.
_LONGEST_CHOICE = 100
_LONGEST_TITLE = 45


class Moves:
    def __init__(self, journal: Journal, register: Register, reader: Reader) -> None:
        self._journal, self._register, self._reader = journal, register, reader

    async def typed(self, interaction: Interaction, member: Member, text: str, file: discord.Attachment | None) -> None:
        has_held = await hand_over_held(interaction, self._register)
        # `!` is how a line begins in the channel, and the habit carries over.
        if not (text := spelled_out(text, self._register, interaction.guild).strip().removeprefix("!")) and not file:
            if not has_held:
                await reply(interaction, saying("Nothing is waiting for you. `/f help` lists the commands."))
            return
        if file and not playing.takes_image(text := text or "picture"):
            raise Invalid("An image goes with `picture`, as in `picture --of wren` or `picture --secret: The map`.")
        images = [await image_in(file)] if file else []
        request = self._journal.request(member.seat, str(interaction.id))
        request = replace(request, uploaded=tuple(each.picture for each in images))
        await self._play(interaction, member, request, await in_thread(partial(playing.typed, text, images)))

    def completions(self, member: Member, typed: str) -> list[discord.app_commands.Choice[str]]:
        """Each is the whole line, since that is what Discord replaces. None names a secret, even for the GM."""
        found = completions(partial(self._journal.table, SCREEN), member.seat, "pipe", typed, line_of)
        start = typed if not typed or typed[-1].isspace() else typed.removesuffix(typed.split()[-1])
        # Enter takes the first, so that is the line as it stands.
        lines = dict.fromkeys(each.strip() for each in (typed, *(start + each.word for each in found)))
        fitting = [line for line in lines if 0 < len(line) <= _LONGEST_CHOICE] if len(typed) <= _LONGEST_CHOICE else []
        return [discord.app_commands.Choice(name=line, value=line) for line in fitting[:MOST]]

    async def pressed(self, interaction: Interaction, member: Member, action: str, about: str) -> None:
        """A button under a move. It reads no file, since a form cannot follow a deferral."""
        table, seen = self._journal.table(member.seat), self._journal.table(SCREEN)
        if action == "play" and about != state_of("cards", seen):
            raise Illegal("The cards have changed since that button was posted.", "Use the latest, or /f.")
        about = "cards" if action == "play" else about
        found = await in_thread(partial(choices_for, action, about, table, member.seat))
        offered = [each.model_copy(update={"about": about, "seen": state_of(about, seen)}) for each in found]
        ids = [self._register.keep_choice(member.account, each.model_dump_json()) for each in offered]
        if len(offered) == 1 and offered[0].blanks:
            await _ask_for_blanks(interaction, ids[0], offered[0])
            return
        options = [
            discord.SelectOption(label=_shortened(choice.label, _LONGEST_CHOICE), value=str(id))
            for id, choice in zip(ids, offered, strict=True)
        ]
        menu = discord.ui.View(timeout=None).add_item(discord.ui.Select(custom_id="menu", options=options))
        menu.stop()
        await reply(interaction, saying(f"{ACTIONS[action].label}:"), menu)

    async def chosen(self, interaction: Interaction, member: Member, id: int) -> None:
        """An item of a menu, a fix, or the form that followed one."""
        if (kept := self._register.choice(member.account, id)) is None:
            raise Illegal("That choice is too old.", "Press the button again, or use /f.")
        choice, is_form = Choice.model_validate_json(kept), interaction.type is discord.InteractionType.modal_submit
        if choice.blanks and not is_form:
            await _ask_for_blanks(interaction, id, choice)
            return
        await defer(interaction)
        typed = dict(_fields(interaction.data)) if is_form else {}
        # With the choice as its id, a double tap plays it once.
        request = self._journal.request(member.seat, f"choice {self._register.since} {id}")
        request = replace(request, guard=partial(_require_as_seen, choice))
        line = line_of(choice.line) if choice.line else filled_in(MOVES[choice.command], _values(choice, typed))
        if not await self._play(interaction, member, request, line) and any(typed.values()):
            await reply(interaction, saying("You had written:", *([Span("words", each)] for each in typed.values())))

    async def _play(self, interaction: Interaction, member: Member, request: Request, line: Line) -> bool:
        """True if the line was taken."""
        if playing.writes(line):
            async with self._reader.in_turn():
                answer = await in_thread(partial(playing.played, request, line))
        else:
            answer = await in_thread(partial(playing.played, request, line))
        *messages, last = answer.messages
        if answer.refusal and answer.refusal.fix:
            head = (await in_thread(self._journal.look)).head
            fix = Choice(label="", line=answer.refusal.fix, about="head", seen=str(head))
            id = self._register.keep_choice(member.account, fix.model_dump_json())
            last = last._replace(buttons=[Button("Play that", f"choice {id}")])
        await reply(interaction, [*messages, last])
        return answer.refusal is None


def _require_as_seen(choice: Choice, campaign: Campaign) -> None:
    if choice.line and choice.seen != str(campaign.head):
        raise Illegal("Someone has played since that was offered.", "Give the line to /f again.")
    if not choice.line and choice.seen != state_of(choice.about, visible(campaign.table, SCREEN)):
        what = "cards have" if choice.about == "cards" else "roll has"
        raise Illegal(f"The {what} changed since you were offered that.", "Press the latest button.")


async def _ask_for_blanks(interaction: Interaction, id: int, choice: Choice) -> None:
    form = discord.ui.Modal(title=_shortened(choice.label, _LONGEST_TITLE), custom_id=f"choice {id}")
    for at, blank in enumerate(choice.blanks):
        style = discord.TextStyle.paragraph if blank.is_words else discord.TextStyle.short
        field: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=str(at), style=style, required=not blank.is_words
        )
        form.add_item(discord.ui.Label(text=blank.label, component=field))
    form.stop()
    await interaction.response.send_modal(form)


def _fields(data: Any) -> Iterator[tuple[str, str]]:
    for label in data["components"]:
        yield label["component"]["custom_id"], label["component"].get("value") or ""


def _values(choice: Choice, typed: dict[str, str]) -> dict[str, Any]:
    values = dict(choice.values)
    for at, blank in enumerate(choice.blanks):
        text = typed.get(str(at), "")
        values[blank.control] = [*(values[blank.control] or []), text] if blank.is_listed else text
    return values


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
