"""What the bot posts of moves, wherever they were made."""

import asyncio
import shutil

from journal.discord.running import watch
from tests.support.channel import in_a_loop, server, text_of
from tests.support.pictures import drawn


@in_a_loop
async def test_a_move_from_elsewhere_is_noticed_and_the_pinned_table_follows(journal):
    async with server(journal) as s:
        watching = asyncio.create_task(watch(s.bot))
        journal.say("aspect scene Thick Fog")
        async with asyncio.timeout(60):
            while "Thick Fog" not in s.pinned:
                await asyncio.sleep(0.01)
        watching.cancel()
        await s.notice()
        assert s.texts == ["The scene gains *Thick Fog*.\n-# move 7"]


@in_a_loop
async def test_a_post_follows_its_move_through_corrections(journal):
    async with server(journal) as s:
        await s.at_the_prompt("tell Rain.", "note Hidden.", "tell Snow.")
        await s.at_the_prompt("amend 7: Sleet.")
        assert s.texts == ["Sleet.\n-# move 7 · amended", "Snow.\n-# move 9"]
        await s.at_the_prompt("amend 7 note Sleet.")
        assert s.texts == ["Snow.\n-# move 9"]
        await s.at_the_prompt("undo 3")
        assert s.texts == ["Rain.\n-# move 7"]
        await s.at_the_prompt("redo", "insert 7 tell Hail.")
        assert [text.partition("\n")[0] for text in s.texts] == ["Rain.", "Hail.", "Snow."]


@in_a_loop
async def test_a_roll_cannot_be_taken_back_unseen(journal):
    async with server(journal) as s:
        await s.f(s.jo, "roll wren vs 3")
        await s.f(s.jo, "undo")
        assert s.texts == ["Jo took back a roll."]


@in_a_loop
async def test_a_script_or_a_merge_gets_one_line(journal):
    async with server(journal) as s:
        shutil.copy(journal.path, (other := journal.beside("other.db")).path)
        journal.given("tell One.\nwhisper wren: Psst.\ntell Two.\ntell Three.")
        await s.at_the_prompt("tell Typed.")
        assert s.texts[0].startswith("3 moves came in from a file") and s.texts[1:] == ["Typed.\n-# move 11"]
        assert "Psst" in s.told(s.jo)
        other.say("tell Far.")
        other.say("tell Away.")
        await s.at_the_prompt(f"merge {other.path.name}")
        assert len(s.texts) == 3 and "merged in" in s.texts[2]
        journal.given("note One.\nnote Two.")
        await s.at_the_prompt("restore 6")
        assert not s.texts


@in_a_loop
async def test_text_stays_text_and_only_a_turn_pings(blank):
    blank.given("new Ferry --gm Ada --rules core\npc Wren --player Jo\nnpc Heron\nscene Docks")
    async with server(blank) as s:
        long = " ".join(f"Word{number}." for number in range(900))
        await s.at_the_prompt(f"tell @everyone <@{s.sam.id}> **no** `x`", f"tell {long}", "turn heron")
        await s.at_the_prompt("turn wren")
        assert s.texts[0].startswith(f"@\u200beveryone \\<@\u200b{s.sam.id}> \\*\\*no\\*\\* \\`x\\`")
        assert " ".join(s.texts[1:-2]).replace("\n", " ").startswith(long)
        sent = [each.json for each in s.env.http_requests if each.json and "content" in each.json]
        pinging = [each["allowed_mentions"] for each in sent if each["allowed_mentions"] != {"parse": []}]
        assert pinging == [{"parse": [], "users": [s.jo.id]}] and s.jo.mention in s.texts[-1]


@in_a_loop
async def test_a_picture_is_posted_when_it_is_revealed(journal):
    async with server(journal) as s:
        await s.at_the_prompt(f"picture {drawn('map.png')} --secret: The map.")
        assert not s.posted
        await s.at_the_prompt("reveal 7")
        assert len(s.posted[0].attachments) == 1 and "The map." in s.texts[0]


@in_a_loop
async def test_the_recap_is_posted_once_and_goes_with_the_sessions_end(journal):
    async with server(journal) as s:
        await s.at_the_prompt("tell Rain falls.", "end")
        end = s.posted[-1]
        assert "no seat" in text_of(await s.kit.click(end, label="Post the recap"))
        for member in (s.jo, s.ada):
            await member.click(end, label="Post the recap")
        assert s.texts[2:] == journal.json("recap", "--format", "discord", "--session", "1")["messages"]
        await s.at_the_prompt("undo")
        assert len(s.texts) == 1


@in_a_loop
async def test_a_journal_that_goes_back_to_a_backup_is_followed_from_there(journal):
    async with server(journal) as s:
        shutil.copy(journal.path, "backup.db")
        await s.at_the_prompt("tell Lost.")
        shutil.copy("backup.db", journal.path)
        await s.notice()
        await s.at_the_prompt("tell Found.")
        assert s.texts[0].startswith("Lost.") and "replaced" in s.texts[1] and s.texts[2].startswith("Found.")
