"""A table in a simulated Discord server. Nothing here can reach the real one."""

import asyncio
import functools
from contextlib import asynccontextmanager, contextmanager

import discord
import simcord

from journal.discord.bot import Bot
from journal.discord.permissions import INVITED


def in_a_loop(test):
    """Lets pytest run a coroutine as a test."""

    @functools.wraps(test)
    def run(*arguments, **keywords):
        return asyncio.run(test(*arguments, **keywords))

    return run


class Server:
    """Ada owns the bot. Jo and Sam are members, and so is Kit, who never takes a seat."""

    def __init__(self, env, journal, warnings):
        self.env, self.journal, self.warnings = env, journal, warnings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.ada, self.jo, self.sam, self.kit = map(self.member, ("Ada", "Jo", "Sam", "Kit"))
        self._bystander = self.member("Bystander")
        self._name_the_owner()

    @property
    def bot(self):
        return self.env.bot

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def seat(self, member, **name):
        """/join, and the GM's yes if it is needed."""
        answer = await self.slash(member, "join", **name)
        if "needs the GM's yes" in answer:
            await self.ada.user.click(self.direct(self.ada)[-1], label="Seat them")

    async def post(self, member, text="", **more):
        return await member.send(self.channel, text, **more)

    async def slash(self, member, command, /, **options):
        return text_of(await member.slash(self.channel, command, **options))

    async def f(self, member, line, **options):
        return await self.slash(member, "f", line=line, **options)

    async def at_the_prompt(self, *lines):
        for line in lines:
            self.journal.say(line)
        await self.notice()

    async def notice(self):
        await self.bot.keep_up()
        await self.env.settle()

    async def pick(self, member, message, button, item):
        """Presses the button, and chooses the item of its menu whose label holds those words."""
        menu = replies(await member.click(message, label=button))[-1]
        (value,) = (each.value for each in options_of(menu) if item in each.label)
        return await member.select(menu, [value])

    @property
    def public(self):
        """Every message that a bystander can read."""
        return self.channel.history(viewer=self._bystander)

    @property
    def posted(self):
        """The bot's messages, apart from its pinned table."""
        return [each for each in self.public if each.author.bot and not (each.pinned or each.is_system())]

    @property
    def texts(self):
        return [each.content for each in self.posted]

    @property
    def pinned(self):
        (message,) = self.channel.pinned_messages()
        return message.content

    @property
    def story(self):
        """The accounts of the standing moves, as the GM sees them, without corrections."""
        texts = (each["text"] for each in self.journal.json("log", "--gm", "--session", "all")["moves"])
        return [text for text in texts if not text.startswith(("Move ", "Corrected: "))]

    def direct(self, member):
        return [each for each in member.user.dm_channel.history() if each.author.bot]

    def told(self, member):
        return "\n".join(each.content for each in self.direct(member))

    def close_direct_messages(self, member):
        path = f"/channels/{member.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    def allow(self, **permissions):
        """Changes the bot's role, as a server's owner would."""
        backend = self.env.backend
        guild = backend.guilds[self.guild.id]
        allowed = discord.Permissions(INVITED.value)
        allowed.update(**permissions)
        (role,) = guild.members[self.bot.user.id].role_ids
        backend.edit_role(guild.id, role, {"permissions": allowed.value})
        everyone = discord.Permissions(view_channel=True, send_messages=True, read_message_history=True)
        everyone.update(use_application_commands=True, **dict.fromkeys(permissions, False))
        backend.edit_role(guild.id, guild.id, {"permissions": everyone.value})

    @contextmanager
    def cut_off(self):
        """The gateway delivers nothing meanwhile."""
        subscribers = self.env.backend.subscribers
        listening = subscribers[:]
        subscribers.clear()
        yield
        subscribers += listening

    @asynccontextmanager
    async def shut(self):
        """The laptop is shut meanwhile, and the bot is started again afterwards."""
        with self.cut_off():
            yield
        await self.restart()

    async def restart(self, prepare=lambda bot: None):
        await self.env.settle()
        self.bot.register.close()
        prepare(bot := Bot(self.journal.path, self.warnings.append))
        await self.env.restart_bot(bot)
        self._name_the_owner()

    def _name_the_owner(self):
        # The simulator's application is owned by its own bot.
        self.bot.application.owner = discord.Object(self.ada.id)


@asynccontextmanager
async def server(journal, *, is_seated=True):
    warnings = []
    async with simcord.run(Bot(journal.path, warnings.append), settle_timeout=60) as env:
        made = Server(env, journal, warnings)
        await env.settle()
        try:
            if is_seated:
                await made.slash(made.ada, "here")
                await made.seat(made.jo)
                await made.seat(made.sam)
            yield made
        finally:
            env.bot.register.close()
    assert not any("fatelog failed" in each for each in warnings)


def replies(result):
    """Every one must be private."""
    found = {each.id: each for each in (result.response, *result.followups) if each and each.content}
    assert all(each.ephemeral for each in found.values())
    assert not any("fatelog failed" in each.content for each in found.values())
    return list(found.values())


def text_of(result):
    return "\n".join(each.content for each in replies(result))


def labels_of(message):
    return [each.label for row in message.components for each in row.children]


def options_of(menu):
    return menu.message.components[0].children[0].options
