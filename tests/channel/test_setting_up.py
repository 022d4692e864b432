"""Starting the bot, binding a channel and taking seats."""

import json
import logging
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import aiohttp
import click
import discord
import pytest

from events.errors import StorageError
from journal.discord import running
from journal.discord.bot import Bot
from journal.engine.call import Request
from journal.hosting.keys import Keys
from tests.support.channel import in_a_loop, server, text_of
from tests.support.harness import posix

TOKEN = "MTIz.not-a-real.token"


@pytest.fixture
def service(monkeypatch):
    """Stands in for signing in and connecting, which the simulator skips."""
    fake = SimpleNamespace(tokens=[], at_login=None, when_connected=None)

    async def login(bot, token):
        fake.tokens.append(token)
        bot._connection.application_id = 42
        if fake.at_login:
            raise fake.at_login

    async def connect(bot):
        logging.getLogger("discord.client").error("Failed with %s", TOKEN, exc_info=ValueError(TOKEN))
        if fake.when_connected:
            raise fake.when_connected

    monkeypatch.setattr(Bot, "login", login)
    monkeypatch.setattr(Bot, "connect", connect)
    monkeypatch.setattr(logging.getLogger("discord"), "handlers", [])
    monkeypatch.setattr(logging.getLogger("discord"), "propagate", True)
    return fake


def test_without_the_extra_it_says_how_to_get_it(journal, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    result = journal.shell("discord")
    assert result.status == 1 and "fatelog[discord]" in result.err


def test_with_no_token_it_tries_no_connection(journal, service):
    result = journal.shell("discord")
    assert result.status == 1 and "FATELOG_DISCORD_TOKEN" in result.err and not service.tokens


@pytest.mark.parametrize("arguments", [[TOKEN], ["--token", TOKEN], [f"--token={TOKEN}"]])
def test_a_token_is_no_argument_and_is_not_repeated(journal, service, arguments):
    result = journal.shell("discord", *arguments)
    assert result.status == 2 and TOKEN not in result.out + result.err and not service.tokens


@pytest.mark.parametrize(
    ("when", "error", "cure"),
    [
        ("at_login", discord.LoginFailure(TOKEN), "FATELOG_DISCORD_TOKEN"),
        ("at_login", aiohttp.ClientError(TOKEN), "connection"),
        ("when_connected", discord.PrivilegedIntentsRequired(None), "Message Content Intent"),
    ],
)
def test_each_failure_names_its_cure_and_not_the_token(journal, service, monkeypatch, when, error, cure):
    monkeypatch.setenv("FATELOG_DISCORD_TOKEN", TOKEN)
    setattr(service, when, error)
    result = journal.shell("discord")
    assert result.status == 1 and cure in result.err and TOKEN not in result.out + result.err


def test_the_invitation_asks_for_few_permissions(journal, service, monkeypatch):
    monkeypatch.setenv("FATELOG_DISCORD_TOKEN", f' "{TOKEN}"\n')
    query = parse_qs(urlsplit(json.loads(journal.text("--json", "discord"))["invitation"]).query)
    asked = {name for name, is_on in discord.Permissions(int(query["permissions"][0])) if is_on}
    assert asked == set(
        "read_messages send_messages read_message_history attach_files manage_messages pin_messages".split()
    )
    assert query["client_id"] == ["42"] and service.tokens == [TOKEN]
    assert not Keys(journal.path).beside("discord-token").exists()


@posix("permissions")
def test_a_token_is_asked_for_once_and_again_if_it_is_refused(journal, service, monkeypatch):
    asked = []
    monkeypatch.setattr(click, "prompt", lambda *_, hide_input, **__: asked.append(hide_input) or TOKEN)
    for _ in range(2):
        running.run(Request(journal.path, interactive=True))
    kept = Keys(journal.path).beside("discord-token")
    assert asked == [True] and service.tokens == [TOKEN] * 2 and not kept.stat().st_mode & 0o077
    assert not any(TOKEN.encode() in each.read_bytes() for each in Path().iterdir())
    service.at_login = discord.LoginFailure()
    assert journal.shell("discord").status == 1 and not kept.exists()


@in_a_loop
async def test_one_journal_has_one_bot(journal):
    async with server(journal):
        with pytest.raises(StorageError, match="running already"):
            Bot(journal.path, print)


@in_a_loop
async def test_only_the_owner_binds_a_channel_and_nothing_earlier_crosses(journal):
    async with server(journal, is_seated=False) as s:
        assert "/here" in await s.slash(s.jo, "join")
        assert "owner" in await s.slash(s.jo, "here")
        await s.post(s.ada, "Before.")
        before = s.story
        assert "GM's seat" in await s.slash(s.ada, "here")
        await s.post(s.sam, "Not seated yet.")
        await s.seat(s.sam)
        await s.restart()
        assert s.story == before and not s.posted and "Wren Alder" in s.pinned
        assert "may not name a file" in await s.f(s.ada, "picture fatelog.db")
        assert "may not name a file" in await s.f(s.ada, "recap --output story.md")


@pytest.mark.parametrize(("name", "reason"), [("gm", "not a player"), ("Screen", "not a player"), ("ada", "is the GM")])
@in_a_loop
async def test_some_names_are_refused(journal, name, reason):
    async with server(journal) as s:
        assert reason in await s.slash(s.kit, "join", name=name)
        assert "no seat" in await s.f(s.kit, "table")


@pytest.mark.parametrize("name", ["Max", "sam", "Lee", "Pat"])
@in_a_loop
async def test_a_name_with_a_pc_a_seat_or_whispers_needs_the_gms_yes(journal, name):
    journal.given("pc Tam --player Max\npc Ilex --player Lee\nwhisper lee: Psst.\nplayer ilex Kim")
    Keys(journal.path).add("Pat")
    async with server(journal) as s:
        assert "needs the GM's yes" in await s.slash(s.kit, "join", name=name)
        refused = s.direct(s.ada)[-1]
        await s.ada.user.click(refused, label="Refuse")
        assert "has been answered" in text_of(await s.ada.user.click(refused, label="Seat them"))
        assert "no seat" in await s.f(s.kit, "table") and "did not seat you" in s.told(s.kit)
        await s.seat(s.kit, name=name)
        await s.post(s.kit, "Here.")
        assert journal.json("log")["moves"][-1]["author"] == name
        assert ("no seat" in await s.f(s.sam, "table")) == (name == "sam")


@in_a_loop
async def test_a_seat_is_held_at_the_web_table_too_and_can_be_left(journal):
    async with server(journal) as s:
        assert Keys(journal.path).held("sam") == "Sam"
        assert "may not free" in await s.slash(s.jo, "leave", member=s.sam)
        await s.slash(s.ada, "leave", member=s.sam)
        await s.slash(s.jo, "leave")
        before = s.story
        for member in (s.jo, s.sam):
            await s.post(member, "Gone.")
        assert s.story == before


@in_a_loop
async def test_a_gm_with_closed_direct_messages_is_asked_at_their_next_line(journal):
    async with server(journal, is_seated=False) as s:
        await s.slash(s.ada, "here")
        s.close_direct_messages(s.ada)
        assert "ask them to use /f" in await s.slash(s.jo, "join")
        result = await s.ada.slash(s.channel, "f")
        await s.ada.click(result.followups[-1] if result.followups else result.response, label="Seat them")
        assert "seated you as Jo" in s.told(s.jo)


@in_a_loop
async def test_a_missing_permission_is_named(journal):
    async with server(journal, is_seated=False) as s:
        s.allow(read_message_history=False)
        await s.env.settle()
        assert "lacks Read Message History" in await s.slash(s.ada, "here")
        s.allow(manage_messages=False)
        await s.env.settle()
        assert "Manage Messages" in await s.slash(s.ada, "here")
        await s.post(s.ada, "Rain.")
        s.allow(read_message_history=False)
        await s.restart()
        # An empty history must not pass for deleted posts.
        assert "Read Message History" in s.warnings[-1] and s.story[-1] == "Rain."
