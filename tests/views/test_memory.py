"""`who`: what the journal remembers of each character, place, item and thread."""

import pytest

KEYS = ("kind", "status", "facts", "holder", "first_session", "last_session")


def index(journal, *options):
    return {each["name"]: each for each in journal.json("who", *options)["entries"]}


def moves(journal, *arguments):
    return [each["move"] for each in journal.json("who", *arguments)["moves"]]


def test_the_index_is_by_kind_with_those_who_have_left_last(journal):
    journal.given("thread Debt: Owed.\nthread Oath\nitem Key --with wren\nplace Weir: Loud.\nsession\ntell So.")
    journal.given("retire osric --dead\nresolve debt\nabout weir: Cold.\nretire heron --away")
    assert [(name, *map(each.get, KEYS)) for name, each in index(journal).items()] == [
        ("Wren Alder", "pc", "present", [], None, 1, 1),
        ("Toll Keeper", "npc", "present", [], None, 1, 1),
        ("Weir", "place", "present", ["Loud.", "Cold."], None, 1, 2),
        ("Key", "item", "present", [], "Wren Alder", 1, 1),
        ("Oath", "thread", "open", [], None, 1, 1),
        ("Osric Pell", "pc", "dead", [], None, 1, 2),
        ("Heron", "npc", "away", [], None, 1, 2),
        ("Debt", "thread", "resolved", ["Owed."], None, 1, 2),
    ]
    assert "Osric Pell: a PC, dead · sessions 1–2" in journal.text("who")


def test_an_empty_index_says_how_to_fill_it(blank):
    assert "Add one with pc" in blank.given("new T").text("who") and blank.json("who") == {
        "entries": [],
        "dilemmas": [],
    }


def test_a_former_name_gives_everything_about_them(journal):
    journal.given("item Key --with wren\nabout wren: Born afloat.\nrename wren --to The Pilot\nscene Weir\npilot: Ho.")
    text = journal.text("who", "alder")
    for part in ("The Pilot", "Wren Alder", "Knows the River", "Jo", "Holds: Key", "Born afloat.", "Session 1 · Weir"):
        assert part in text
    assert journal.json("who", "alder")["moves"][-1] == journal.json("search", "ho.")["moves"][0]


@pytest.mark.parametrize(
    ("name", "words", "mentions"),
    [
        ("Wren Alder", "Then Wren's pole broke.", True),
        ("Wren Alder", "then wren left", True),
        ("Wren Alder", "A wrench.", False),
        ("Wren Alder", "Under an alder.", False),
        ("Wren Alder", "Wait—Wren!", True),
        ("The Toll Keeper", "The tide turns.", False),
        ("The Toll Keeper", "Ask the toll keeper.", True),
        ("The Toll Keeper", "The Keeper nods.", True),
        ("The Toll Keeper", "The Toll House is dark.", False),
        ("Noël d'Arc", "Noel waves.", True),
        ("Ольга Ким", "Там Ольга.", True),
        ("山田 太郎", "彼女は太郎を見た。", True),
        ("山田 太郎", "太い木。", False),
    ],
)
def test_a_mention_is_a_whole_name_or_a_telling_word_of_it(blank, name, words, mentions):
    blank.given(f"new T\nnpc {name}\nplace Toll House\ntell So.\nsession\ntell {words}")
    assert (moves(blank, name), index(blank)[name]["last_session"]) == (([2, 6], 2) if mentions else ([2], 1))


def test_a_mention_after_a_line_break_counts(journal):
    journal.given("tell So.\nsession").text("tell", "Look.\nHeron flies.")
    assert index(journal)["Heron"]["last_session"] == 2


def test_a_shared_word_means_a_character_and_the_first_of_a_family(journal):
    journal.given("item Wren's Knife\nnpc Ida Pell\nthread Find Wren\ntell Wren and Pell.")
    assert [10 in moves(journal, name) for name in ("wren", "osric", "knife", "ida", "find")] == [1, 1, 0, 0, 0]


def test_a_roll_and_a_dilemma_involve_those_who_play_them_into_the_next_session(journal):
    journal.given("roll wren vs heron\ndilemma Out --player osric\nend --cliffhanger\nsession\noutcome\ncomplicate")
    assert (moves(journal, "heron"), moves(journal, "osric")) == ([5, 7, 11], [3, 8, 12])
    assert [each["last_session"] for each in index(journal).values()] == [2, 2, 1, 2]


def test_facts_and_appearances_follow_the_corrections(journal):
    journal.given("about heron: One.\nabout heron: Two.\nabout heron: Three.\ntell So.\nsession\nabout heron: Four.")
    journal.given("undo\namend 7: First.\nstrike 9\ninsert 7 about heron: Between.")
    assert [index(journal)["Heron"][key] for key in ("facts", "last_session")] == [["First.", "Between.", "Two."], 1]
    assert moves(journal, "heron") == [5, 7, 15, 8]


def test_an_inserted_session_splits_a_slot(journal):
    journal.given("tell So.\ntell More.\ninsert 7 npc Early\ninsert 9 session\ninsert 10 npc Late")
    assert [index(journal)[name]["first_session"] for name in ("Early", "Late")] == [1, 2]


def test_a_secret_enters_at_its_reveal_and_its_facts_are_told_once(journal):
    journal.given("place Den --secret: Damp.\nabout den --secret: Deep.\ntell A Den, they say.\nsession")
    assert "Den" not in index(journal) and "Den" not in journal.refuses("who den", "invalid", "matches “den”")
    assert journal.text("who", "den", "--gm").count("(secret)") == 3 and index(journal, "--gm")["Den"]["secret"]
    journal.given("reveal den")
    public, gm = index(journal)["Den"], index(journal, "--gm")["Den"]
    assert (public["facts"], public["first_session"], moves(journal, "den")) == (["Damp."], 2, [11])
    assert (gm["facts"], gm["secret_facts"], gm["secret"]) == (["Deep.", "Damp."], ["Deep."], False)
    assert index(journal.given("reveal 8"), "--gm")["Den"]["facts"] == ["Damp.", "Deep."]


def test_a_note_is_an_appearance_only_for_the_gm(journal):
    journal.given("tell So.\nsession\nnote Heron lies.\nabout keeper --secret: Broke.")
    assert [each["last_session"] for each in index(journal).values()] == [1, 1, 1, 1]
    assert [each["last_session"] for each in index(journal, "--gm").values()] == [1, 1, 2, 2]


def test_one_who_has_left_can_still_be_named(journal):
    journal.given("retire heron\nnpc Heron\nretire keeper\nthread A pane for the Keeper")
    assert [each["status"] for each in journal.json("who", "heron")["entries"]] == ["present", "retired"]
    assert list(index(journal, "keeper")) == ["Toll Keeper"]
    journal.given("npc Ida Pell").refuses("who pell", "ambiguous", "Osric Pell", "Ida Pell")


def test_a_person_gets_the_latest_appearances_and_a_program_all(journal):
    journal.given("".join(f"heron: Cry{number}.\ntell Under a heron's feather, a Herons.\n" for number in range(12)))
    text = journal.given("tell Wren is an Alder.\n" + "tell An alder.\n" * 40).text("who", "heron")
    assert ("Cry7." in text, "Cry8." in text, len(moves(journal, "heron"))) == (False, True, 25)
    assert "joins" in journal.text("who", "wren")
