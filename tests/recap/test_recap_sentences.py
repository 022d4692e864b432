"""Fragments become sentences: their capitals, their subjects and their names."""

import pytest

from tests.support.recaps import story


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("fog on the water", "Fog on the water."),
        ("who's there?", "Who's there?"),
        ("and then…", "And then…"),
        ("can i come", "Can I come?"),
        ("look. why is your name here", "Look. Why is your name here?"),
        ("what is left is ash", "What is left is ash."),
        ('he said "no"', 'He said "no".'),
        ("(nobody saw it.)", "(Nobody saw it.)"),
        ("iPhones everywhere", "iPhones everywhere."),
        ("ßo", "ßo."),
        ("¿quién es?", "¿Quién es?"),
        ("туман", "Туман."),
        ("ნისლი", "ნისლი."),
        ("雨が降る", "雨が降る。"),
        ("बारिश होती है", "बारिश होती है।"),
        ("ฝนตก", "ฝนตก"),
        ("he smiles ❤️", "He smiles ❤️"),
        ("rain. more rain! why? e.g. this... or that", "Rain. More rain! Why? E.g. this... or that."),
        ('"run!" she says, vs. dr. no', '"Run!" she says, vs. dr. no.'),
        ("so i said i'd go, i.e. never", "So I said I'd go, i.e. never."),
        ("arrivano i pirati della laguna", "Arrivano i pirati della laguna."),
        ("hon sitter i köket", "Hon sitter i köket."),
        ("by friday, or in may", "By Friday, or in may."),
        ("ask wren and osric pell", "Ask Wren and Osric Pell."),
        ("a wren sits in an alder", "A wren sits in an alder."),
        ("the toll keeper wants no toll", "The Toll Keeper wants no toll."),
        ("they pay toll. keeper nods", "They pay toll. Keeper nods."),
    ],
)
def test_a_fragment_gets_a_capital_and_its_scripts_stop(journal, typed, told):
    journal.text("tell", f"--words={typed}")
    assert story(journal) == [told]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("we'll go", "“We'll go.”"),
        ('"we\'ll go"', "“We'll go.”"),
        ("“go!”", "“Go!”"),
        ('"go".', "“Go.”"),
        ("'we'll go'", "“We'll go.”"),
        ('"go on', "“Go on.”"),
        ("«allons»", "«Allons.»"),
        ('"run," she says', '"Run," she says.'),
        ("'tis late", "“'Tis late.”"),
    ],
)
def test_dialogue_has_one_pair_of_quotes(journal, typed, told):
    journal.text("say", "wren", f"--words={typed}")
    assert story(journal) == [f"**Wren:** {told}"]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("picks lock", "Wren picks lock."),
        ("Quietly tries the door.", "Wren quietly tries the door."),
        ("hands osric the rope", "Wren hands Osric the rope."),
        ("climbed the wall", "Wren climbed the wall."),
        ("climbing the rope", "Wren is climbing the rope."),
        ("wren picks lock", "Wren picks lock."),
        ("the lock is Wren's", "The lock is Wren's."),
        ("osric holds the lamp", "Osric holds the lamp."),
        ("A shutter bangs in the wind.", "A shutter bangs in the wind."),
        ("She leaps.", "Wren leaps."),
        ("she's quicker", "Wren's quicker."),
        ("her hands shake", "Wren's hands shake."),
        ("they pick the lock", "Wren picks the lock."),
        ("they are quicker", "Wren is quicker."),
        ("they turn and run", "They turn and run."),
        ("to force the inner door", "Wren tries to force the inner door."),
        ("force the inner door", "Wren tries to force the inner door."),
        ("recognises the seal", "Wren recognises the seal."),
        ("apologises to the guard", "Wren apologises to the guard."),
        ("corners a rat", "Wren corners a rat."),
        ("out onto the ice", "*Wren:* Out onto the ice."),
        ("dragging myself out", "*Wren:* Dragging myself out."),
        ("across the slates", "*Wren:* Across the slates."),
        ("hands shaking", "Hands shaking."),
        ("eyes on the door", "Eyes on the door."),
        ("guards everywhere", "Guards everywhere."),
        ("running water ahead", "Running water ahead."),
        ("climbing the rope, she slips", "Climbing the rope, she slips."),
        ("is it locked?", "Is it locked?"),
        ("does the rope hold", "Does the rope hold."),
        ("can osric hear", "Can Osric hear."),
        ("monowire", "Monowire."),
        ("just keeps talking", "Wren just keeps talking."),
        ("going through the desk", "Wren is going through the desk."),
        ("poses ensuite une échelle", "Wren — poses ensuite une échelle."),
    ],
)
def test_a_fragment_joins_its_subject_only_if_it_surely_begins_with_a_verb(journal, typed, told):
    assert story(journal.given(f"roll wren 0000 vs 0: {typed}\noutcome: it opens")) == [f"{told} It opens."]


def test_who_acts_is_named_when_that_changes(journal):
    journal.given(
        "roll wren 0000 vs 3: leaps\ninvoke wren debt: no way back\nassist osric: throws a rope\noutcome: holds"
    )
    journal.given("roll osric 0000 vs 0: he follows\noutcome: loses his hat\nroll osric 0000 vs 0: looks for it")
    assert story(journal) == [
        "Wren leaps. No way back. Osric throws a rope. Holds.",
        "He follows. Loses his hat.",
        "Osric looks for it.",
    ]


@pytest.mark.parametrize("words", ["He knows her face.", "Whistles outside but she stops to look."])
def test_a_compels_words_about_someone_else_get_no_name(journal, words):
    assert story(journal.given(f"compel wren debt --story: {words}")) == [words]


def test_a_failure_is_left_to_the_outcome_where_the_attempt_claims_no_deed(journal):
    assert story(journal.given("roll wren ---- vs 2: the safe\noutcome: No luck.")) == ["The safe. No luck."]
    assert story(journal.given("undo\noutcome")) == ["The safe. Wren fails."]


def test_no_is_follows_a_name_that_may_be_a_plural(journal):
    journal.given("npc Eel Priests\nroll eel 0000 vs 0: chanting in the dark")
    assert story(journal) == ["*Eel Priests:* Chanting in the dark."]


@pytest.mark.parametrize(
    ("made", "called"),
    [
        ("pc Brother Tam Oak", "Tam"),
        ("pc dr. ilse varga", "Ilse"),
        ("pc DS Nora Quill", "Nora"),
        ("pc Kestrel Dunn\nalias kestrel kes", "Kes"),
        ("npc Tam Oak", "Tam Oak"),
        ("npc lord of the eels", "Lord of the Eels"),
        ("npc Tam Reed\npc Tam Oak", "Tam Oak"),
        ("pc Doc Amaro", "Doc Amaro"),
        ("pc The Guide", "The Guide"),
    ],
)
def test_people_are_named_as_a_writer_would(journal, made, called):
    name = journal.given(made).table["characters"][-1]["name"]
    assert story(journal.given(f"say {name}: hm")) == [f"**{called}:** “Hm.”"]


@pytest.mark.parametrize(
    ("typed", "told", "is_about_him"),
    [
        ("we will go", "We will go.", False),
        ("Will they hold?", "Will they hold?", False),
        ("we will. hope is cheap", "We will. Hope is cheap.", False),
        ("ask will hope", "Ask Will Hope.", True),
        ("Then Will nods.", "Then Will nods.", True),
    ],
)
def test_a_name_that_is_an_everyday_word_needs_more_of_a_sign(journal, tmp_path, typed, told, is_about_him):
    journal.given(f"pc Will Hope\n> {typed}").text("recap", "--format", "obsidian", "--output", "vault")
    assert story(journal) == [told]
    assert (
        "/Will Hope|" in (tmp_path / "vault/Sessions/Session 1.md").read_text().split("###")[1].split(">")[0]
    ) == is_about_him
    assert (typed in journal.text("who", "will")) == is_about_him


def test_a_plural_links_whole(journal, tmp_path):
    journal.given("npc Marsh Goblin\n> three marsh goblins wade through marsh")
    journal.text("recap", "--format", "obsidian", "--output", "vault")
    assert (
        "Three [[../NPCs/Marsh Goblin|Marsh Goblins]] wade through marsh."
        in (tmp_path / "vault/Sessions/Session 1.md").read_text()
    )


def test_a_name_in_a_title_has_its_capital(journal):
    recap = journal.given("scene where osric hid\nthread find osric\n> fog\ndilemma free osric").text("recap")
    assert "### Where Osric hid" in recap and "**Open**: Find Osric" in recap and "osric" not in recap


def test_where_or_how_someone_dies_ends_our_sentence(journal):
    assert story(journal.given("retire osric --dead: in the yard, alone")) == ["Osric dies in the yard, alone."]


def test_a_death_that_the_words_only_hint_at_joins_their_sentence(journal):
    journal.given("retire osric --dead: burns like a candle")
    assert story(journal) == ["Osric burns like a candle, and dies."]


@pytest.mark.parametrize(
    ("typed", "told"), [("floor's slick", "Floor's slick."), ("she cannot go back", "Wren cannot go back.")]
)
def test_an_invoke_has_a_name_only_if_its_words_are_about_the_invoker(journal, typed, told):
    journal.given(f"roll wren +000 vs 3\nosric: hm\ninvoke wren debt: {typed}\noutcome: it opens")
    assert story(journal)[-1] == f"{told} It opens."


def test_words_in_the_first_person_have_their_speaker(journal):
    journal.given("wren: Wait here.\nroll wren 0000 vs 0: I dive for the bell\noutcome: it is cold")
    assert story(journal)[-1] == "*Wren:* I dive for the bell. It is cold."


def test_a_lone_pcs_i_needs_no_name(blank):
    blank.given("new Alone\npc Ines\nscene Cave\nroll ines ---- vs 2: i swing the lantern\noracle: is it lit\nend")
    assert story(blank)[0] == "I swing the lantern, but fail." and story(blank)[1].startswith("Is it lit? *")


def test_a_players_post_has_their_pcs_name_if_it_says_i(journal):
    for seat, words in (("Jo", "I take the pole."), ("gm", "I ask you all."), ("Jo", 'She says "I will".')):
        journal.say(f"tell {words}", seat)
    assert story(journal) == ['*Wren:* I take the pole. I ask you all. She says "I will".']


def test_known_names_get_their_capitals_and_accents(journal):
    journal.given("pc Joaquín Núñez\nnpc The Verger\nnpc Honour\n> the verger takes joaquins hat, and NUNEZ's honour")
    journal.given("> joaquin laughs")
    assert story(journal) == ["The Verger takes Joaquíns hat, and NÚÑEZ's honour. Joaquín laughs."]
