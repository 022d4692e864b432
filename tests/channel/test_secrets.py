"""What must not reach the channel, a completion list or the wrong member."""

from random import Random

import pytest

from tests.support.channel import in_a_loop, replies, server
from tests.support.pictures import png, stored


@pytest.mark.parametrize(
    "text",
    [
        "I nod. ||zebra||",
        "GM only: zebra",
        "**Secret:** zebra",
        "(( ||zebra|| ))",
        "!npc Zebra --secrt",
        "!roll wren vs 1\n||zebra||",
    ],
)
@pytest.mark.parametrize(("who", "kind"), [("ada", "GM's note"), ("jo", "A whisper from Jo to the GM")])
@in_a_loop
async def test_a_post_with_a_sign_of_secrecy_is_saved_for_the_gm_and_deleted(journal, text, who, kind):
    async with server(journal) as s:
        await s.post(author := getattr(s, who), text, attachments=[("a.png", png())])
        assert s.story[6:] == [f"{kind}: {text}", "Secret: A picture."] and len(stored(journal)) == 1
        assert not s.posted and not any(each.author.id == author.id for each in s.public)
        assert "zebra" in s.told(author).lower() and "zebra" in s.told(s.ada).lower()
        assert any(each.attachments for each in s.direct(s.ada)) == (who == "jo")
        assert "zebra" not in journal.text("recap", "--detail", "full").lower()


@pytest.mark.parametrize("name", ["SPOILER_map.png", "map-gm-only.png"])
@in_a_loop
async def test_a_marked_image_is_secret(journal, name):
    async with server(journal) as s:
        post = await s.post(s.ada, attachments=[(name, png())])
        assert s.story[6:] == ["Secret: A picture."] and post not in s.public


@in_a_loop
async def test_a_secret_line_in_the_channel_is_played_and_deleted(journal):
    async with server(journal) as s:
        post = await s.post(s.ada, "!npc Zebra --secret\n!roll heron vs 1")
        assert (
            len(s.story) == 8 and "Zebra" in journal.text("prep") and post not in s.public and "use /f" in s.told(s.ada)
        )


@in_a_loop
async def test_an_edit_can_make_a_post_secret(journal):
    async with server(journal) as s:
        post = await s.post(s.jo, "I pocket it.")
        await s.jo.edit(post, "||I pocket it.||")
        assert s.story[6:] == ["A whisper from Jo to the GM: ||I pocket it.||"] and post not in s.public


@in_a_loop
async def test_a_secret_post_is_deleted_only_when_all_of_it_is_saved(journal):
    async with server(journal) as s:
        with_file = await s.post(s.ada, "||Plans||", attachments=[("plans.pdf", b"%PDF")])
        assert with_file in s.public and "your post stays" in s.told(s.ada)
        journal.path.rename(away := journal.path.with_name("away.db"))
        post = await s.post(s.ada, "||More||")
        assert post in s.public and s.warnings
        away.rename(journal.path)
        await s.notice()
        assert post not in s.public and s.story[-1] == "GM's note: ||More||"


@in_a_loop
async def test_a_bot_that_may_not_delete_says_so_and_the_author_can(journal):
    async with server(journal) as s:
        s.allow(manage_messages=False)
        post = await s.post(s.jo, "||zebra||")
        assert "Delete it yourself" in s.told(s.jo)
        await s.jo.delete(post)
        assert "zebra" in s.story[-1]


@in_a_loop
async def test_a_whisper_is_a_direct_message_that_follows_its_move(journal):
    async with server(journal) as s:
        await s.at_the_prompt("whisper wren: zebra")
        assert "zebra" in s.told(s.jo) and "zebra" not in s.told(s.sam) + s.told(s.ada)
        await s.at_the_prompt("amend 7: okapi")
        assert "okapi" in s.told(s.jo) and "zebra" not in s.told(s.jo)
        await s.at_the_prompt("strike 7")
        assert "okapi" not in s.told(s.jo) and not s.posted


@in_a_loop
async def test_closed_direct_messages_lose_nothing_and_publish_nothing(journal):
    async with server(journal) as s:
        s.close_direct_messages(s.jo)
        await s.at_the_prompt("whisper wren: zebra", "whisper wren: okapi")
        await s.at_the_prompt("undo")
        assert not s.posted
        for _ in range(2):
            await s.post(s.jo, "!roll yak vs 1")
        assert s.texts == ["Jo, your direct messages are closed. Use /f to read what is waiting for you."]
        waiting = await s.slash(s.jo, "f")
        assert "zebra" in waiting and "yak" in waiting and "okapi" not in waiting
        assert "Nothing is waiting" in await s.slash(s.jo, "f")


# Each holds the marker, and is played by the GM unless a player is named.
HIDDEN = [
    "note {}",
    "npc {} --secret",
    "aspect wren {} --secret",
    "clock {} 4 --secret",
    "scene {} --secret",
    "about heron --secret: {}",
    "count heron {} 3 --secret",
    "whisper wren: {}",
    "Jo|whisper gm: {}",
]
OPEN = ["roll wren vs 1", "outcome: So.", "undo", "redo", "scene Docks", "end", "session", "turn wren", "strike last"]


@pytest.mark.parametrize("seed", range(4))
@in_a_loop
async def test_marked_secrets_reach_only_those_who_may_read_them(journal, seed):
    random, jos = Random(seed), set()
    async with server(journal) as s:
        for number in range(40):
            seat, _, line = random.choice(HIDDEN + OPEN).format(marker := f"Zq{number}x").rpartition("|")
            jos |= {marker} if "whisper" in line else set()
            member, way = s.jo if seat else s.ada, random.randrange(3)
            if way:
                await (s.post(member, f"!{line}") if way == 1 else s.f(member, line))
            else:
                journal.type(line, seat)
                await s.notice()
        await s.at_the_prompt(*([] if journal.table["session"]["open"] else ["session"]), "end")
        await s.ada.click(s.posted[-1], label="Post the recap")
        views = ["table", "log", "who", "who heron", "recap --detail full", "search zq", "prep", "table --gm"]
        seen_by = {member: [await s.f(member, line) for line in views] + [s.told(member)] for member in (s.jo, s.sam)}
        starts = ["reveal ", "who z", "tick ", "aspect z", "tell Z", "about --secret z", "invoke wren z"]
        offered = [
            await member.autocomplete(s.channel, "f", "line", each) for each in starts for member in (s.ada, s.jo)
        ]
        to_channel = [each.json for each in s.env.http_requests if each.path.startswith(f"/channels/{s.channel.id}/")]
        gms_recap = replies(await s.ada.slash(s.channel, "f", line="recap --detail full"))
        for text in (to_channel, [each.content for each in (*s.public, *gms_recap)], offered, seen_by[s.sam]):
            assert "Zq" not in str(text)
        assert {f"Zq{number}x" for number in range(40) if f"Zq{number}x" in str(seen_by[s.jo])} <= jos
        assert "Zq" in await s.f(s.ada, "prep")
