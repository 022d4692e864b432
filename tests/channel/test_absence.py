"""The laptop is shut, the connection drops, Discord is slow, and the bot is killed."""

import asyncio
from contextlib import suppress
from random import Random

import pytest
from simcord.http.client import FakeHTTPClient

from journal.discord.register import Register
from tests.support.channel import in_a_loop, server
from tests.support.harness import CAST, scratch
from tests.support.pictures import png


@in_a_loop
async def test_on_starting_it_plays_follows_and_posts_what_it_missed(journal):
    async with server(journal) as s:
        edited, deleted = await s.post(s.jo, "Teh boat."), await s.post(s.sam, "Wrong.")
        await s.at_the_prompt("tell Posted.")
        async with s.shut():
            await s.jo.edit(edited, "The boat.")
            await s.sam.delete(deleted)
            for line in ("undo", "tell Undone.", "undo", "tell Missed."):
                journal.say(line)
            for number in range(230):
                await s.post((s.jo, s.sam)[number % 2], f"Post {number}.")
            await s.post(s.jo, "!ooc Last.")
        await s.restart()
        posts = [f"Post {number}." for number in range(230)]
        assert s.story[6:] == ["The boat.", "Missed.", *posts, "Out of character: Last."]
        assert [text.partition("\n")[0] for text in s.texts] == ["Missed.", "*Out of character:* Last."]


@in_a_loop
async def test_a_purge_while_it_was_away_strikes_nothing(journal):
    async with server(journal) as s:
        posts = [await s.post(s.jo, f"Post {number}.") for number in range(8)]
        async with s.shut():
            s.env.backend.bulk_delete_messages(s.channel.id, [each.id for each in posts[2:]])
        assert len(s.story) == 14


@in_a_loop
async def test_after_a_new_connection_older_posts_come_first(journal):
    async with server(journal) as s:
        with s.cut_off():
            await s.post(s.jo, "Missed.")
        s.bot.dispatch("connect")
        await s.post(s.sam, "Heard.")
        s.bot.dispatch("ready")
        await s.post(s.sam, "Next.")
        assert s.story[6:] == ["Missed.", "Heard.", "Next."]


@pytest.mark.parametrize("status", [429, 503])
@in_a_loop
async def test_a_failed_request_is_made_again_in_its_order(journal, status):
    async with server(journal) as s:
        s.env.inject_error("POST", "/channels/*/messages", status=status, times=3)
        for line in ("!ooc One.", "!nonsense", "!ooc Two."):
            await s.post(s.jo, line)
        for _ in range(3):
            await s.notice()
        assert [text.split()[3] for text in s.texts] == ["One.", "Two."] and len(s.story) == 8
        assert s.told(s.jo).count("nonsense") == 1 and "try again" in s.warnings[0]


@in_a_loop
async def test_a_message_that_discord_will_never_take_holds_nothing_up(journal):
    async with server(journal) as s:
        s.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
        await s.at_the_prompt("tell Blocked.", "tell Fine.")
        assert s.texts == ["Fine.\n-# move 8"] and "would not take" in s.warnings[0]


class Fuse:
    """Kills the bot just before or after a request, or a use of its register. From then on it can do neither."""

    def __init__(self, monkeypatch, random):
        self.random, self.left, self.kills, self.server = random, None, 0, None
        request, rows = FakeHTTPClient.request, Register._rows

        async def requesting(*arguments, **keywords):
            self.burn(4)
            answer = await request(*arguments, **keywords)
            self.burn(8)
            return answer

        def reading(register, statement, *parameters):
            self.burn(0 if statement.startswith("SELECT") else 2)
            return rows(register, statement, *parameters)

        monkeypatch.setattr(FakeHTTPClient, "request", requesting)
        monkeypatch.setattr(Register, "_rows", reading)

    def burn(self, length):
        if self.left is not None and self.server.bot.is_ready():
            self.left -= length
            if self.left <= 0:
                raise asyncio.CancelledError

    async def revive(self):
        while self.left is not None and self.left <= 0:
            self.kills += 1
            assert self.kills < 400, "It makes no headway."
            await self.server.restart(lambda bot: self.light())

    def light(self):
        self.left = self.random.randrange(1, self.random.choice([40, 200]))


async def evening(s, after_each):
    posts = {}
    steps = [
        (s.ada, "The ferry *groans*.\nKeeper: No fare, no crossing.", [("map.png", png())]),
        (s.jo, "Wren: We paid at dawn. ((did we?))", []),
        (s.jo, "I square up.\n!roll wren ++0- vs keeper +00-", []),
        (s.sam, "!pc Tam / Light Fingers", []),
        (s.jo, "!invoke wren river", []),
        (s.sam, "||I lift his purse.||", [("purse.png", png("blue"))]),
        (s.ada, "!whisper wren: He knows your face.", []),
        (s.jo, "!outcome: He steps aside.", []),
        (s.sam, "!roll keeper vs 1", []),
        (s.sam, "Tam slips aboard.", []),
        ("edit", "Tam slips aboard.", "Tam *hurries* aboard.\nTam: Cast off!"),
        ("prompt", "tell The fog comes down.", ""),
        (s.jo, "This was meant for another channel.", []),
        (s.ada, "!note The heron follows.", []),
        ("delete", "This was meant for another channel.", ""),
        ("prompt", "tell A slip.", ""),
        ("prompt", "undo", ""),
        (s.ada, "!prep", []),
        (s.ada, "!end: Dark water.", []),
        (s.jo, "Wren dreams of bells.", []),
        (s.ada, "!session", []),
        (s.sam, "// Good morning.", []),
    ]
    for who, text, more in steps:
        if who == "prompt":
            s.journal.say(text)
            with suppress(asyncio.CancelledError):
                await s.notice()
        elif who in ("edit", "delete"):
            author, post = posts[text]
            await (author.edit(post, more) if more else author.delete(post))
        else:
            posts[text] = who, await s.post(who, text, attachments=more)
        await after_each()
    return {
        "journal": [
            (each["text"], each["author"]) for each in s.journal.json("log", "--gm", "--session", "all")["moves"]
        ],
        "channel": [(each.author.name, each.content) for each in s.public],
        # A reply to a line that was played just before the end also says so.
        "direct": [sorted(each.content.split("\n")[0] for each in s.direct(member)) for member in (s.ada, s.jo, s.sam)],
    }


@pytest.mark.parametrize("seed", range(4))
@in_a_loop
async def test_an_evening_comes_out_the_same_however_the_bot_is_killed(monkeypatch, seed):
    fuse = Fuse(monkeypatch, Random(seed))
    with scratch() as journal:
        async with server(journal.given(CAST)) as s:
            calm = await evening(s, fuse.revive)
    with scratch() as journal:
        async with server(journal.given(CAST)) as s:
            fuse.server = s
            fuse.light()
            killed = await evening(s, fuse.revive)
            fuse.left = None
    assert fuse.kills > 10 and len(calm["journal"]) > 25
    assert killed == calm


@in_a_loop
async def test_an_undo_that_waited_does_not_take_back_a_later_move(journal):
    async with server(journal) as s:
        await s.post(s.ada, "!ooc Oops.")
        async with s.shut():
            await s.post(s.ada, "!undo")
            journal.say("note Long prep.")
        assert s.story[-1] == "GM's note: Long prep." and "has played since" in s.told(s.ada)


@in_a_loop
async def test_a_member_who_cannot_be_reached_holds_nothing_up(journal):
    async with server(journal) as s:
        await s.restart()
        s.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
        await s.post(s.jo, "!nonsense")
        await s.post(s.sam, "Later.")
        assert s.story[-1] == "Later." and "nonsense" in await s.slash(s.jo, "f")
