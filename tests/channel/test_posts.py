"""What members write in the channel."""

import pytest

from tests.support.channel import in_a_loop, server
from tests.support.pictures import png, stored


@pytest.mark.parametrize(
    ("text", "story"),
    [
        ("I take the pole.", ["I take the pole."]),
        ("roll call is at dawn --json", ["roll call is at dawn --json"]),
        ("!!! A shout.", ["!!! A shout."]),
        ("Wren: Hold on.", ["Wren Alder: Hold on."]),
        ("**Wren:** Hold on.\nShe leans.\n\nIt turns.", ["Wren Alder: Hold on.", "She leans.\n\nIt turns."]),
        ("Dawn: cold and grey.", ["Dawn: cold and grey."]),
        ("(( back in five ))", ["Out of character: back in five"]),
        ("// back in five", ["Out of character: back in five"]),
        ("I duck. ((is it (very) dark?)) I wait.", ["I duck. I wait.", "Out of character: is it (very) dark?"]),
        ("> Quoted <:eel:123456> <b>bold</b>", ["Quoted :eel: <b>bold</b>"]),
        ("See https://example.org/_a_/*b*c", ["See https://example.org/_a_/*b*c"]),
        ("!ooc One.\n!ooc Two.\nMore.", ["Out of character: One.", "Out of character: Two.\nMore."]),
        ("I miss :(( and fall at <t:1767225600:R>.", ["I miss :(( and fall at 1 January 2026."]),
        ("(( back soon", ["Out of character: back soon"]),
        ("(( GM: can I roll Notice? ))", ["Out of character: GM: can I roll Notice?"]),
        ("Wren: Secret? I have none.", ["Wren Alder: Secret? I have none."]),
        ("> Heron: Unheard of.\nWren: No.", ["Heron: Unheard of.", "Wren Alder: No."]),
        ("/f ooc Pasted.", ["Out of character: Pasted."]),
    ],
)
@in_a_loop
async def test_a_post_becomes_passages(journal, text, story):
    async with server(journal) as s:
        await s.post(s.jo, text)
        assert s.story[6:] == story


@in_a_loop
async def test_a_post_keeps_its_author_emphasis_and_picture_and_is_not_repeated(journal):
    async with server(journal) as s:
        await s.post(s.jo, f"A *cold* **wind**, ~~no~~ `a*b*` for {s.sam.mention}", attachments=[("a.png", png())])
        await s.post(s.sam, "Next.")
        assert "A *cold* **wind**, ~~no~~ a\\*b\\* for Sam.\n" in journal.text("recap")
        assert [each["author"] for each in journal.json("log")["moves"][6:]] == ["Jo", "Jo", "Sam"]
        await s.at_the_prompt("undo 3", "redo 3")
        await s.at_the_prompt("undo 3")
        await s.at_the_prompt("redo 3")
        assert len(stored(journal)) == 1 and not s.posted


@in_a_loop
async def test_nothing_else_is_recorded(journal):
    async with server(journal) as s:
        elsewhere, before = s.guild.create_text_channel("chat"), s.story
        await s.post(s.kit, "!tell No seat.")
        await s.post(s.guild.add_member(s.env.create_user("Dice", bot=True)), "A bot.")
        await s.guild.create_webhook(s.channel).send("A webhook.", username="Jo")
        await s.jo.send(elsewhere, "!tell Another channel.")
        await s.jo.slash(elsewhere, "f", line="tell Another channel.")
        await s.jo.send_dm("tell nobody")
        assert s.story == before and "Nothing that you type here is saved" in s.told(s.jo)


@in_a_loop
async def test_lines_are_played_in_their_place_and_refusals_and_views_are_private(journal):
    async with server(journal) as s:
        await s.post(s.jo, "I leap.\n!roll wren ++00 vs 1")
        assert s.story[6] == "I leap." and "Wren Alder rolls" in s.texts[0]
        await s.post(s.sam, "!roll wren vs 1")
        await s.post(s.ada, "!note The heron spies.")
        await s.post(s.ada, "!prep")
        await s.post(s.jo, "!picture --of wren", attachments=[("a.png", png())])
        assert "Sam may not" in s.told(s.sam) and s.told(s.ada).count("The heron spies.") == 2
        assert len(s.posted) == 2 and journal.table["characters"][0]["picture"] and len(s.story) == 10


@in_a_loop
async def test_a_refused_post_stays_whole_and_an_edit_tries_it_again(journal):
    async with server(journal) as s:
        post = await s.post(s.jo, "I wave.\nHeron: Hello.")
        assert not s.story[6:] and post in s.public and "Jo may not use `say`" in s.told(s.jo)
        await s.jo.edit(post, "I wave.\nWren: Hello.")
        assert s.story[6:] == ["I wave.", "Wren Alder: Hello."]
        await s.post(s.jo, "Read this.", attachments=[("rules.pdf", b"%PDF-1.4")])
        assert s.story[-1] == "Read this." and "rules.pdf was not saved" in s.told(s.jo)


@in_a_loop
async def test_posts_between_sessions_wait_in_order_as_they_then_read(journal):
    async with server(journal) as s:
        await s.post(s.ada, "!end")
        first, gone = await s.post(s.jo, "Frist."), await s.post(s.sam, "Never mind.")
        await s.post(s.sam, attachments=[("a.png", png())])
        await s.post(s.sam, "// see you")
        await s.jo.edit(first, "First.")
        await s.sam.delete(gone)
        assert s.story[7:] == ["Out of character: see you"] and s.told(s.jo).count("next starts") == 1
        await s.restart()
        await s.at_the_prompt("session")
        assert s.story[9:] == ["First.", "A picture."]


@pytest.mark.parametrize(
    ("old", "new", "story"),
    [
        ("I run.", "I *walk*.", ["I walk."]),
        ("I run.", "Wren: I run.", ["Wren Alder: I run."]),
        ("I run.", "I run.\nWren: Wait!\nI stop.", ["I run.", "Wren Alder: Wait!", "I stop."]),
        ("I run.\nWren: Wait!\nI stop.", "I stay.", ["I stay."]),
        ("I run.", "((oops))", ["Out of character: oops"]),
        ("!ooc One.", "!ooc Two.", ["Out of character: One."]),
    ],
)
@in_a_loop
async def test_an_edit_amends_the_post_in_its_place_and_a_deletion_strikes_it(journal, old, new, story):
    async with server(journal) as s:
        post = await s.post(s.jo, old)
        await s.post(s.sam, "Later.")
        posted = s.texts
        await s.jo.edit(post, new)
        assert s.story[6:] == [*story, "Later."]
        await s.jo.delete(post)
        assert s.story[6:] == [*(story if old[0] == "!" else []), "Later."] and s.texts == posted


@in_a_loop
async def test_an_edit_can_go_back_and_forth_and_take_emphasis_away(journal):
    async with server(journal) as s:
        post = await s.post(s.jo, "I *run*.")
        for text in ("I run.", "I *run*.", "I run."):
            await s.jo.edit(post, text)
            assert f"\n*Wren:* {text}\n" in journal.text("recap")


@in_a_loop
async def test_some_deletions_change_nothing(journal):
    async with server(journal) as s:
        posts = [await s.post(s.jo, text) for text in ("One.", "Two.", "Three.", "Four.")]
        await s.at_the_prompt("amend 9 note Three.", "roll wren vs 1")
        before = s.story
        s.env.backend.bulk_delete_messages(s.channel.id, [each.id for each in posts[:2]])
        await s.jo.delete(posts[2])
        s.env.backend.delete_message(s.channel.id, s.posted[-1].id)
        await s.restart()
        assert s.story == before


@in_a_loop
async def test_a_quotation_is_not_told_twice_and_a_mention_of_the_gm_is_no_label(journal):
    async with server(journal) as s:
        await s.post(s.ada, "Keeper: Two *crowns*.")
        await s.post(s.jo, f"> Keeper: Two *crowns*.\nWren: Robbery! (( {s.ada.mention} ))")
        assert s.story[7:] == ["Wren Alder: Robbery!", "Out of character: Ada"]


@pytest.mark.parametrize("correction", ["amend 8 note He did it.", "strike 8", "undo 2"])
@in_a_loop
async def test_an_edit_brings_back_nothing_that_was_taken_out(journal, correction):
    async with server(journal) as s:
        post = await s.post(s.ada, "The dor opens.\nHeron: He did it.\nRain.")
        await s.at_the_prompt(correction)
        await s.ada.edit(post, "The door opens.\nHeron: He did it.\nRain.")
        assert "did it" not in journal.text("recap") and "Post it anew" in s.told(s.ada)


@in_a_loop
async def test_whoever_has_left_can_no_longer_change_the_story(journal):
    async with server(journal) as s:
        post = await s.post(s.jo, "Mine.")
        await s.slash(s.jo, "leave")
        await s.jo.edit(post, "Spoilt.")
        await s.jo.delete(post)
        await s.restart()
        assert s.story[6:] == ["Mine."]
