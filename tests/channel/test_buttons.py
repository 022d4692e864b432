"""/f, and the buttons under a roll, a hit and a card."""

import sqlite3
import threading
from contextlib import closing

import discord
import pytest

from tests.support.channel import in_a_loop, labels_of, options_of, replies, server, text_of
from tests.support.fight import FIGHT
from tests.support.pictures import png


@pytest.fixture
def fight(blank):
    return blank.given(FIGHT)


@in_a_loop
async def test_a_fix_is_a_button_that_plays_once_and_goes_stale(journal):
    async with server(journal) as s:
        (refusal,) = replies(await s.jo.slash(s.channel, "f", line="rol wren vs 2"))
        (late,) = replies(await s.jo.slash(s.channel, "f", line="rol wren vs 5"))
        assert "`roll wren vs 2`" in refusal.content and not s.posted
        for _ in range(2):
            await s.jo.click(refusal, label="Play that")
        assert "has played since" in text_of(await s.jo.click(late, label="Play that"))
        assert len(s.story) == 7 and len(s.posted) == 1


@in_a_loop
async def test_f_completes_whole_lines_and_never_cuts_one(journal):
    async with server(journal) as s:

        async def offered(member, typed):
            return [each["value"] for each in await member.autocomplete(s.channel, "f", "line", typed)]

        assert await offered(s.jo, "roll wr") == ["roll wr", "roll wren"]
        assert await offered(s.jo, long := f"tell {'so ' * 31}Wr") == [long]
        assert await offered(s.jo, f"{long}e") == await offered(s.kit, "roll wr") == []
        assert len(await offered(s.ada, "")) == 25


@in_a_loop
async def test_f_takes_an_image_works_in_direct_messages_and_outwaits_a_lock(journal):
    async with server(journal) as s:
        await s.f(s.ada, "picture --secret: The map.", image=("a.png", png()))
        with closing(sqlite3.connect(journal.path, check_same_thread=False)) as other:
            other.execute("BEGIN EXCLUSIVE")
            threading.Timer(0.3, other.rollback).start()
            result = await s.jo.user.slash("f", line="whisper gm: Psst.")
        callbacks = [each.json for each in s.env.http_requests if each.path.endswith("/callback")]
        assert callbacks[-1] == {
            "type": discord.InteractionResponseType.deferred_channel_message.value,
            "data": {"flags": 64},
        }
        assert "Psst" in text_of(result) and "Psst" in s.told(s.ada)
        assert "The map." in s.story[6] and not s.posted


@in_a_loop
async def test_an_attack_is_played_by_buttons_each_for_whoever_presses_it(fight):
    async with server(fight) as s:
        await s.post(s.jo, "!roll wren fight ---- vs ghoul fight ++++ +3")
        roll = s.posted[-1]
        assert labels_of(roll) == ["Invoke", "Reroll", "Assist", "Absorb", "Tell the outcome"]
        assert "no seat" in text_of(await s.kit.click(roll, label="Invoke"))
        assert "not for your seat" in text_of(await s.sam.click(roll, label="Absorb"))
        (gms,) = replies(await s.ada.click(roll, label="Invoke"))
        assert options_of(gms)[0].label == "Ghoul: Cold as the River"
        await s.pick(s.sam, roll, "Assist", "Osric Pell helps")
        assert "roll has changed" in text_of(await s.ada.select(gms, [options_of(gms)[0].value]))
        await s.pick(s.jo, roll, "Invoke", "Swinging Rope (free)")
        await s.pick(s.sam, roll, "Invoke", "Osric Pell: Once a Customs Man")
        assert (fight.points["Wren"], fight.points["Osric"]) == (3, 2)
        form = await s.pick(s.jo, roll, "Absorb", "takes a mild consequence")
        await s.jo.submit_modal(form, {"0": "Bitten --out"})
        assert "Bitten --out" in s.texts[-1] and labels_of(s.posted[-1]) == ["Tell the outcome"]
        form = await s.jo.click(s.posted[-1], label="Tell the outcome")
        form = form if form.modal else await s.pick(s.jo, roll, "Tell the outcome", "tell what happens")
        await s.jo.submit_modal(form, {"0": "She falls."})
        assert s.story[-1].endswith("She falls.")
        assert "moved on" in text_of(await s.jo.click(roll, label="Invoke"))


@in_a_loop
async def test_a_reroll_asks_for_typed_dice_and_a_button_outlasts_a_restart(journal):
    journal.given("session --dice typed")
    async with server(journal) as s:
        await s.post(s.jo, "!roll wren ---- vs 2")
        await s.restart()
        await s.jo.submit_modal(await s.pick(s.jo, s.posted[-1], "Reroll", "Knows the River"), {"0": "++++"})
        assert "+ + + +" in s.story[-1] and journal.points["Wren"] == 2


@in_a_loop
async def test_words_from_a_refused_form_are_given_back(journal):
    async with server(journal) as s:
        await s.post(s.jo, "!roll wren vs 2")
        form = await s.jo.click(s.posted[-1], label="Tell the outcome")
        answer = text_of(await s.jo.submit_modal(form, {"0": "GM only: she lies"}))
        assert "meant to be secret" in answer and "she lies" in answer and len(s.story) == 7


@pytest.mark.parametrize("physical", [False, True])
@in_a_loop
async def test_cards_are_played_by_whoever_has_the_turn(journal, physical):
    async with server(journal) as s:
        await s.at_the_prompt(f"dilemma Cross {'--physical --suit spades' if physical else '--extra 1'}")
        first = s.posted[-1]
        assert "not for your seat" in text_of(await s.jo.click(first, label="Play"))
        form = await s.ada.click(first, label="Play")
        if not form.modal:
            (menu,) = replies(form)
            form = await s.ada.select(menu, [options_of(menu)[0].value])
        await s.ada.submit_modal(form, {"0": "3S", "1": "Fog."} if physical else {"0": "Fog."})
        assert s.story[-1].endswith("Fog.") and len(journal.game["complications"]) == 1
        assert "cards have changed" in text_of(await s.jo.click(first, label="Play"))
        form = await s.pick(s.jo, s.posted[-1], "Play", "Concede")
        await s.jo.submit_modal(form, {"0": ""})
        assert "concedes" in s.texts[-1] and not labels_of(s.posted[-1])
