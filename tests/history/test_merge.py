import shutil
from itertools import permutations
from random import Random

import pytest

from projections.table.secrets import secrets_of
from projections.topics.cards import game_of
from tests.support.harness import CAST, ROOT


def copy_of(journal, name="other.db"):
    shutil.copy(journal.path, (other := journal.beside(name)).path)
    return other


@pytest.fixture
def other(journal):
    """A copy, made at move 9."""
    return copy_of(journal.given("> One\n> Two\n> Three"))


def merge(journal, other, *options):
    before = other.path.read_bytes()
    answer = journal.json("merge", str(other.path), *options)
    assert other.path.read_bytes() == before
    journal.json("verify")
    return answer


def story(journal):
    """The narration, in the story's order."""
    lines = journal.text("edit", "--session", "all", "--output", "-").splitlines()
    return [line.partition("| tell ")[2] for line in lines if "| tell " in line]


def lines_from(journal, first):
    lines = journal.text("edit", "--gm", "--session", "all", "--output", "-").splitlines()
    return [line.partition("| ")[2] for line in lines if line[:1].isdigit()][first - 1 :]


def test_new_moves_go_on_top_with_their_dice_cards_and_identities(journal, other):
    journal.given("npc Ours / Here First\n> Ours")
    other.given("""
        npc Theirs / Late / Later
        aspect theirs Wet
        roll theirs wet vs @Guard: Splash.
        invoke theirs later --reroll
        outcome: Soaked.
        item Oar --with guard
        give guard theirs oar
        dice 3d100
        dilemma Cross --player theirs --extra 3
        complicate
    """)
    answer = merge(journal, other)
    assert (answer["merged"], answer["move"], answer["restore"]) == (10, 21, 11) and "`restore 11`" in answer["text"]
    assert lines_from(journal, 12) == lines_from(other, 10)
    ours, theirs = journal.whole_table, other.whole_table
    assert (game_of(ours).deck, game_of(ours).gm_deck, game_of(ours).player) == (
        game_of(theirs).deck,
        game_of(theirs).gm_deck,
        12,
    )
    assert ours.characters[12].aspects == {"12.1": "Late", "12.2": "Later", "13.1": "Wet"}
    thrown = "SELECT data FROM events WHERE type = 'dice_thrown'"
    assert journal.sql(thrown) == other.sql(thrown)


def test_authors_and_times_come_along(journal, other):
    other.say("> Late", seat="Jo")
    other.say("insert 7 > Early", seat="Sam")
    other.say("amend 10: Later", seat="gm")
    journal.say("> Ours")
    merge(journal, other)
    made = "SELECT author, at FROM records WHERE move IN (?, ?) ORDER BY author"
    assert journal.sql(made, 11, 12) == other.sql(made, 10, 11)
    assert story(journal) == ["One", "Early", "Two", "Three", "Ours", "Later"]


def test_corrections_of_shared_and_of_new_moves_come(journal, other):
    journal.given("> Ours\namend 9: Drei")
    other.given("""
        amend 7: Uno
        strike 8
        insert 7 npc Ghost
        insert 12 ghost: Boo.
        > Slip
        > Draft
        > Undone
        undo
        strike 14
        amend 15: Final
        insert 15 > After
        amend 2 pc Wren Ash / Knows the River --player Jo
    """)
    merge(journal, other)
    assert story(journal) == ["Uno", "Drei", "Ours", "Final", "After"]
    assert lines_from(journal, 8)[:2] == ["npc Ghost", "say Ghost: Boo."]
    assert journal.table["characters"][0]["name"] == "Wren Ash"
    assert merge(journal, other)["merged"] == 0
    assert merge(other, journal)["merged"] == 2
    assert story(other) == ["Uno", "Drei", "Final", "After", "Ours"]
    assert merge(journal, other)["merged"] == merge(other, journal)["merged"] == 0


def test_an_edit_comes_as_one_move(journal, other):
    journal.say("> Ours")
    text = other.text("edit", "--output", "-").replace("One", "Uno\nnpc Ghost\nghost: Boo.").replace("8| tell Two", "")
    other.text("edit", "--apply", "-", stdin=text)
    assert merge(journal, other)["merged"] == 1
    assert lines_from(journal, 7) == ["tell Uno", "npc Ghost", "say Ghost: Boo.", "tell Three", "tell Ours"]
    assert merge(other, journal)["merged"] == 1


def test_an_insertion_that_needs_a_later_one_comes_with_it(journal, other):
    other.given("insert 8 > Boo.\ninsert 7 npc Ghost\namend 10 say ghost")
    merge(journal.given("> Ours"), other)
    assert lines_from(journal, 8) == ["npc Ghost", "tell Two", "say Ghost: Boo.", "tell Three", "tell Ours"]


def test_a_merged_move_can_be_corrected_back_and_forth(journal, other):
    merge(journal.given("> Ours"), other.given("> A\namend 10: B"))
    for source, target, number, words in [(journal, other, 11, "C"), (other, journal, 10, "A")] * 2:
        source.say(f"amend {number}: {words}")
        merge(target, source)
        assert words in story(target) and merge(source, target)["merged"] == 0
    journal.say("strike 11")
    merge(other, journal)
    assert story(other) == ["One", "Two", "Three", "Ours"]


def test_a_third_copy_carries_moves_and_corrections_once(journal, other):
    third = copy_of(journal, "third.db")
    merge(journal, other.given("> Draft"))
    merge(third, other.given("amend 10: Final\ninsert 7 > Early"))
    assert merge(journal, third)["merged"] == 2
    assert story(journal) == ["One", "Early", "Two", "Three", "Final"]
    assert merge(journal, other)["merged"] == merge(other, journal)["merged"] == 0


def test_a_merge_that_was_taken_back_can_be_made_again(journal, other):
    other.given("> Theirs\namend 7: Uno")
    journal.say(f"restore {merge(journal, other)['restore']}")
    assert story(journal) == ["One", "Two", "Three"]
    assert merge(journal, other)["merged"] == 2
    assert story(journal) == ["Uno", "Two", "Three", "Theirs"]


def test_what_either_copy_undid_stays_as_this_one_has_it(journal, other):
    other.given("undo 2\n> Instead")
    assert "moves 8 and 9" in merge(third := copy_of(journal, "third.db"), other)["notices"][0]
    assert story(third) == ["One", "Two", "Three", "Instead"]
    assert "not brought back" in merge(other, journal)["notices"][0]
    assert story(other) == ["One", "Instead"]


def test_a_move_that_does_not_fit_refuses_all_until_it_is_skipped(journal, other):
    journal.say("place Ghost")
    other.given("> Before\nnpc Ghost\nghost: Boo.\nstar\n> After")
    journal.refuses(f"merge {other.path}", "illegal", "Move 11 of", "already", "--skip 11")
    journal.refuses(f"merge {other.path} --skip 11", "illegal", "Move 12 of", "depends on", "--skip 12")
    journal.refuses(f"merge {other.path} --skip 99", "invalid", "no move 99")
    answer = merge(journal, other, "--skip", "11", "--skip", "12", "--skip", "3")
    assert answer["merged"] == 2 and "did nothing for: move 3." in answer["notices"][0]
    assert story(journal)[3:] == ["Before", "After"]


def test_a_correction_that_a_move_here_depends_on_is_named(journal, other):
    journal.say("heron: Caw.")
    other.given("strike 5\namend 7: Uno")
    journal.refuses(f"merge {other.path}", "illegal", "Move 10 of", "corrects its move 5", "--skip 10")
    assert merge(journal, other, "--skip", "10")["merged"] == 1


@pytest.mark.parametrize(("ours", "theirs"), [("amend 7: A", "amend 7: B"), ("strike 7", "amend 7: B")])
@pytest.mark.parametrize("skip", ["7", "10"])
def test_different_corrections_of_one_move_are_refused(journal, other, ours, theirs, skip):
    journal.say(ours)
    other.given(f"{theirs}\n> More")
    journal.refuses(f"merge {other.path}", "illegal", "move 7", "differently", "--skip 10")
    other.refuses(f"merge {journal.path}", "illegal", "move 7", "differently")
    assert merge(journal, other, "--skip", skip)["merged"] == 1
    assert "B" not in story(journal)


@pytest.mark.parametrize("line", ["amend 7: Uno", "strike 7"])
def test_the_same_correction_in_both_is_no_conflict(journal, other, line):
    assert merge(journal.given(line), other.given(line))["merged"] == 0


def test_a_card_move_that_would_draw_other_cards_does_not_fit(journal):
    other = copy_of(journal.given("dilemma Go --extra 2 --deck 2C 3C 4H 5H 6H 7H 8H\ncomplicate"))
    journal.say("play 2C")
    other.say("play 3C")
    journal.refuses(f"merge {other.path}", "illegal", "other cards")


def test_both_copies_started_a_session(journal, other):
    answer = merge(journal.given("session Ours\n> A\nend"), other.given("session Theirs --date 2020-02-02\n> B"))
    assert "Session 2 of" in answer["notices"][0] and "session 3 here" in answer["notices"][0]
    assert journal.whole_table.session[:2] == (3, "Theirs") and str(journal.whole_table.session.date) == "2020-02-02"


def test_secrets_come_and_never_show(journal, other):
    journal.given("strike 5\nnpc Ghost")
    other.given("""
        npc Ghost / Zebra --secret
        aspect heron Zebra --secret
        note Zebra
        about wren --secret: Told.
        reveal 13
    """)
    assert "Zebra" not in str(merge(journal, other))
    assert secrets_of(journal.whole_table).revealed.as_dict() == {15: 16}
    assert "Zebra" in journal.text("log", "--gm") and "Zebra" not in journal.text("log")
    journal.say("amend 14: Zebra one")
    other.say("amend 12: Zebra two")
    assert "Zebra" not in journal.refuses(f"merge {other.path}", "illegal", "differently")


def test_a_secret_about_what_was_left_out_lapses(journal, other):
    other.given("npc Ghost\nabout ghost --secret: Zebra\naspect ghost Pale --secret\nitem Key --with ghost --secret")
    assert merge(journal, other, "--skip", "10")["merged"] == 3
    for view in ("log", "table", "recap", "edit --output -"):
        assert "Ghost" not in journal.text(*view.split(), "--gm")
    assert "Key" in journal.text("log", "--gm")
    journal.text("edit", "--apply", "-", stdin=journal.text("edit", "--gm", "--output", "-").replace("Zebra", "Horse"))
    assert "Horse" in journal.text("log", "--gm")


def test_check_saves_nothing(journal, other):
    before = journal.path.read_bytes()
    answer = merge(journal, other.given("> A\namend 7: B"), "--check")
    assert (answer["merged"], answer["move"], journal.path.read_bytes()) == (2, 9, before)


def test_only_the_owner_merges_and_only_a_copy(journal, other):
    stranger = journal.beside("stranger.db").given(CAST.replace("Glass", "Brass"))
    journal.refuses(f"merge {stranger.path}", "invalid", "another campaign")
    journal.refuses("merge nowhere.db", "storage", "no journal")
    journal.refuses(f"merge {other.path}", "forbidden", "may not use `merge`", seat="gm")
    assert merge(journal, journal)["merged"] == 0


def test_either_copy_may_be_in_format_1(blank):
    shutil.copy(ROOT / "tests/frozen/format-1.db", blank.path)
    newer = copy_of(blank).given("note Later")
    assert merge(newer, blank)["merged"] == 0
    assert merge(blank, newer)["merged"] == 1
    # A copy that parted early gains the rest from the old file.
    shutil.copy(ROOT / "tests/frozen/format-1.db", (old := blank.beside("old.db")).path)
    (early := blank.beside("early.db")).text("import", "-", stdin=old.text("export", "--until", "3"))
    merge(early, old)
    assert early.text("recap", "--session", "all") == old.text("recap", "--session", "all")


@pytest.mark.parametrize("seed", range(6))
def test_three_copies_that_merge_at_random_come_to_hold_the_same_moves(journal, seed):
    """Each corrects only what it made, so nothing conflicts."""
    random, copies = Random(seed), [journal, copy_of(journal), copy_of(journal, "third.db")]
    made = [{}, {}, {}]
    for step in range(40):
        at, words = random.randrange(3), f"W{step}"
        copy, own = copies[at], made[at]
        match random.choice(["tell", "insert", "amend", "strike", "merge", "merge"]):
            case "merge":
                merge(copy, random.choice(copies))
            case "amend" if own:
                copy.say(f"amend {(number := random.choice(list(own)))}: {words}")
                own[number] = words
            case "strike" if own:
                copy.say(f"strike {own.popitem()[0]}")
            case "insert":
                own[copy.type(f"insert {random.choice([6, *own])} > {words}")["move"]] = words
            case _:
                own[copy.type(f"> {words}")["move"]] = words
    for pair in permutations(copies, 2):
        merge(*pair)
    for at, copy in enumerate(copies):
        assert sorted(story(copy)) == sorted(words for own in made for words in own.values())
        assert merge(copy, copies[at - 1])["merged"] == 0
