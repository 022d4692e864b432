"""Lines that could be read in a way that nobody meant, and ordinary ones that must be taken."""

import datetime
import io
import re
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

from tests.support.harness import masked
from tests.support.pictures import drawn


def counters(journal):
    table = journal.table
    owners = [*table["characters"], table | {"name": "party"}]
    return {(each["name"].split()[0], kept["name"]): kept["value"] for each in owners for kept in each["counters"]}


def reads_back(journal):
    return "Nothing was changed" in journal.text("edit", "--apply", "-", stdin=journal.text("edit", "--output", "-"))


@pytest.mark.parametrize("owners", ["wren osric", "wren and osric", "wren, osric", "wren alder osric pell"])
def test_several_owners_each_count_in_one_move(journal, owners):
    assert journal.type(f"count {owners} gold +5")["move"] == 7
    assert counters(journal) == {("Wren", "gold"): 5, ("Osric", "gold"): 5}
    edited = journal.text("edit", "--output", "-").replace("gold +5", "gold +6")
    journal.text("edit", "--apply", "-", stdin=edited)
    assert counters(journal) == {("Wren", "gold"): 6, ("Osric", "gold"): 6}


def test_a_counter_can_still_be_named_after_someone(journal):
    journal.refuses("count wren keeper favour +1", "ambiguous", "second owner", "quotes")
    journal.given('count wren "keeper favour" +1\ncount wren keeper favour +1\ncount wren / osric debt 2')
    assert counters(journal) == {("Wren", "keeper favour"): 2, ("Wren", "osric debt"): 2} and reads_back(journal)


def test_several_rollers_each_roll_and_keep_their_dice_when_retyped(journal):
    journal.given("pc Tam\nroll wren tam vs 2")
    faces = [roll["sides"][0]["faces"] for roll in journal.table["open_rolls"]]
    assert "roll Wren Alder and Tam vs 2" in journal.text("edit", "--output", "-")
    journal.say("amend 8 roll wren tam osric vs 3")
    assert [roll["sides"][0]["faces"] for roll in journal.table["open_rolls"]][:2] == faces
    journal.refuses("roll wren tam vs 2", "forbidden", "first side", seat="Jo")
    journal.refuses("roll wren tam vs 2", "forbidden", "roll for another's", seat="Jo")


def test_a_keyword_that_is_also_in_a_name_is_ambiguous_and_each_can_be_typed(journal):
    journal.given("count party gold 10\nnpc The Search Party\nnpc Great Wolf")
    journal.refuses("count party gold +50", "ambiguous", "The Search Party", "`{#party}`", "`search`")
    journal.given("count {#party} gold +50\ncount search gold +1")
    assert counters(journal) == {("party", "gold"): 60, ("The", "gold"): 1}
    for typed in ("great", "Great (+4)"):
        journal.refuses(f"roll wren vs {typed}", "ambiguous", "Great Wolf", "`4`", "`wolf`")
    assert "Great Wolf" in journal.say("roll wren vs great wolf")


def test_a_portrait_stays_one_when_its_image_is_changed(journal):
    journal.given(f"picture {drawn('a.png')} --of wren: Wren")
    was = journal.table["characters"][0]["picture"]
    assert "A picture of Wren Alder.\nWren" in journal.type(f"amend 7 picture {drawn('b.png', (9, 9, 9))}")["after"]
    assert journal.table["characters"][0]["picture"] not in (was, None)


def test_a_date_without_a_year_cannot_fall_before_the_last_session(journal):
    soon = datetime.date.today() + datetime.timedelta(14)
    journal.refuses(f"session Two --date {soon.day} {soon:%b}", "ambiguous", "before session 1", "Give the year")
    journal.say(f"session Two --date {soon.day} {soon:%b} {soon.year - 1}")


@pytest.mark.parametrize("change", [("", ""), ("What waits", "What waits there")])
def test_a_secret_throw_keeps_its_faces_when_its_line_is_moved(journal, change):
    journal.given("dice 10d100 --secret: What waits\n> Rain.")
    faces = re.search(r"\(.*\)", journal.json("log", "--gm")["moves"][6]["text"])[0]
    text = journal.text("edit", "--gm", "--output", "-")
    line = re.search(r"7\| (.*)\n", text)
    journal.text("edit", "--apply", "-", stdin=text.replace(line[0], "") + line[1].replace(*change))
    assert faces in journal.json("log", "--gm")["moves"][7]["text"]


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        *((f"wren {blow}", "count wren hp -3") for blow in ("takes 3 hp", "suffers 3 hp", "takes 3 hp damage")),
        ("wren takes 2 stress", "count wren stress +2"),
        ("wren regains 1 stress", "count wren stress -1"),
        ("wren takes 5 crowns", "count wren crowns +5"),
        ("wren gets twenty five crowns", "count wren crowns +25"),
        ("we get 5 crowns each", "count everyone crowns +5"),
        *((line, None) for line in ("wren marks 2 hp", "wren spends 2 stress", "wren gives 5 crowns to the keeper")),
        *((line, f"> {line}") for line in ("wren gets two hundred crowns", "wren takes 3 damage")),
        ("pc Okonkwo, ex-marine, played by sam", "pc Okonkwo / ex-marine --player sam"),
        ("pc Okonkwo played by sam", "pc Okonkwo --player sam"),
        ("jo is away tonight", "ooc jo is away tonight"),
        ("roll wren vs 4 dice --0+", "roll wren --0+ vs 4"),
    ],
)
def test_an_offer_has_the_right_sign_amount_and_audience_or_is_not_made(journal, line, fix):
    journal.given("count wren hp 10/10\ncount wren stress 1/3\ncount wren crowns 20")
    assert journal.type(line)["error"].get("fix") == fix


def test_a_pc_who_helps_is_offered_the_pcs_side_and_a_card_may_be_spelt_out(journal):
    assert journal.given("roll wren vs keeper").type("osric helps")["error"]["fix"] == "assist osric wren"
    journal.given("outcome\ndilemma --extra 1 --deck 4H: Win\ncomplicate")
    assert journal.type("play 4 of hearts")["error"]["fix"] == "play 4H"


def test_last_is_the_latest_standing_move_that_the_seat_may_correct(journal):
    journal.say("> One", "Jo")
    journal.given("> Two\n> Undone\nundo\namend last: Dos\namend LAST: Due")
    assert journal.type("amend last: Uno", "Jo")["before"] == "One"
    journal.refuses("strike last", "illegal", "no move that it could correct", seat="Sam")
    journal.given("insert last > Three\nstar last\nnote Hush")
    assert masked("amend last: Shush", journal.path) == "amend last (hidden)"
    journal.given("reveal last\nstrike last")
    told = [each["text"] for each in journal.json("log")["moves"]]
    assert told[6:9] == ["Uno", "Due", "Three"] and "Hush" not in str(told)
    assert journal.json("table", "--at", "last")["move"] == 15


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("My Maps/old map.png", r"My\ Maps/old\ map.png"),
        ("My Maps/old map.png", "'My Maps/old map.png'"),
        ("My Maps/Jo's  map.png", r"'My Maps/Jo'\''s  map.png'"),
        ("My Maps/Shot at 9.41\u202fAM.png", "My\\ Maps/Shot\\ at\\ 9.41\u202fAM.png"),
    ],
)
def test_a_dragged_file_is_taken(journal, name, typed):
    Path("My Maps").mkdir()
    drawn(name)
    assert "A map" in journal.say(f"picture {typed}: A map")


@pytest.mark.parametrize("megabytes", [2, 65])
def test_a_png_with_long_text_is_taken_or_refused_for_that(journal, megabytes):
    (info := PngImagePlugin.PngInfo()).add_text("note", "a" * megabytes * 2**20, zip=True)
    Image.new("RGB", (4, 4)).save(file := io.BytesIO(), "PNG", pnginfo=info)
    Path("a.png").write_bytes(file.getvalue())
    if megabytes > 64:
        journal.refuses("picture a.png", "invalid", "text is over 64 MB")
    else:
        journal.say("picture a.png")


@pytest.mark.parametrize("typed", ["cutter", "cuter"])
def test_resolve_suggests_no_closed_thread(journal, typed):
    journal.given("thread Cutter repairs\nthread Cutter crew\nresolve repairs\nresolve crew\nthread Debt")
    assert "Cutter" not in journal.type(f"resolve {typed}")["error"]["message"]


def test_the_hint_about_an_edit_files_encoding_works_as_printed(journal):
    Path("e.txt").write_text(journal.text("edit", "--output", "-") + "tell Rain.", "utf-16")
    hint = re.search("`(.*?)`", journal.refuses("edit --apply e.txt", "invalid", "not UTF-8"))[1]
    assert "1 move inserted" in journal.say(hint.replace("FILE", "e.txt"))
