"""Lines as people say them: offered as the move or view that they mean, as narration, or not at all."""

import json
import string

import pytest

from journal.assist import phrasings
from journal.assist.shapes import SHAPES
from journal.assist.slots import Slots
from tests.support.results import as_if, state

TABLE = """
new The Salt Road --gm Ada --date 2026-01-01
pc Mara Quill / Reads the Dunes / Quick Hands --player Jo
pc Bren Tally / Loyal to a Fault --player Sam
npc Gate Warden / Misses Nothing
scene The well
item Old Map --with mara
clock Sandstorm 6
count mara coins 12
"""
ROLLED = "roll mara ++00 vs 3"
HURT = "aspect bren Cracked Rib"


@pytest.fixture
def table(blank):
    return blank.given(TABLE)


@pytest.mark.parametrize(
    ("before", "typed", "plain"),
    [
        ("", "the warden has died", "retire warden --dead"),
        ("", "Bren was slain: by a dart", "retire bren --dead: by a dart"),
        ("", "mara killed the warden", "retire warden --dead: mara killed the warden"),
        ("retire bren --away", "bren comes back", "return bren"),
        ("", "mara handed the map over to bren", "give mara bren map"),
        ("", "and then bren just grabs the old map", "give mara bren map"),
        ("", "mara dropped her map", "give mara scene map"),
        ("", "give bren lantern", "item lantern --with bren"),
        ("", "give bren mpa", "give mara bren map"),
        ("", "bren finds a crowbar", "item crowbar --with bren"),
        ("", "give bren 2 fate points", "give gm bren 2"),
        ("", "bren sprained his wrist", "aspect bren sprained wrist"),
        ("", "mara suffers an injury: sand blind", "aspect mara sand blind"),
        (HURT, "mara heals bren", "aspect bren rib --drop"),
        (HURT, "bren isnt cracked any more", "aspect bren rib --drop"),
        ("", "mara spent three coins", "count mara coins -3"),
        ("", "mara uses 2 coins to bribe him", "count mara coins -2: mara uses 2 coins to bribe him"),
        ("", "mara pays 2 coins for water", "count mara coins -2: mara pays 2 coins for water"),
        ("", "mara gets a coin", "count mara coins +1"),
        ("", "bren earns 1,000 shells", "count bren shells +1000"),
        ("", "sandstorm goes up by two", "tick sandstorm 2"),
        ("tick sandstorm 4", "fill the sandstorm clock", "tick sandstorm 2"),
        (ROLLED, "bren lends a hand: steadies the rope", "assist bren: steadies the rope"),
        (ROLLED, "fail. the rope parts", "outcome: the rope parts"),
        ("", "Old Map -> Torn Map", "rename map --to Torn Map"),
        ("", "aspect mara quick hands => slow hands", "rename mara quick --to slow hands"),
        ("", "pc Una, scout, far sight", "pc Una / scout / far sight"),
        ("", "pc Una/scout", "pc Una / scout"),
        ("", "item rope with bren", "item rope --with bren"),
        ("", "scene aspect Blowing Sand", "aspect scene Blowing Sand"),
        ("", "bren (to the warden): open up", "say bren: (to the warden) open up"),
        ("tell The wel is dry.", "amend: The well is dry.", "amend 9: The well is dry."),
        ("", "secret bren sold them out", "note secret bren sold them out"),
        ("", "the players don't know he lied", "note the players don't know he lied"),
        ("", "mara gives the warden a long stare", "> mara gives the warden a long stare"),
        ("", "bren loses his nerve", "> bren loses his nerve"),
        ("", "bren drops the map", "> bren drops the map"),
        ("", "bren gets a bad feeling", "> bren gets a bad feeling"),
        ("", "the warden almost dies laughing", "> the warden almost dies laughing"),
        ("", "mara takes another coin", "> mara takes another coin"),
        ("npc Wick\nretire wick --dead", "wick walks again", "> wick walks again"),
        ("npc Nell", "nell ignores him", "> nell ignores him"),
        (f"npc The Guide\n{ROLLED}", "o he slips by", "outcome: he slips by"),
        (ROLLED, "she fails, the rope parts", "outcome: the rope parts"),
        ("", "bren goes by tal", "alias bren tal"),
        ("", "gm note the map is forged", "note the map is forged"),
        ("", "bren helps mara", "> bren helps mara"),
        ("", 'he asks "who goes there?" twice', '> he asks "who goes there?" twice'),
    ],
)
def test_a_sentence_is_offered_as_what_it_says(table, before, typed, plain):
    expected, untouched = as_if(table.given(before), plain), table.path.read_bytes()
    fix = table.type(typed)["error"]["fix"]
    assert table.path.read_bytes() == untouched
    table.say(fix)
    assert state(table) == expected


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("who's got the map?", "who map"),
        ("what is bren carrying", "who bren"),
        ("how many coins does mara have", "table"),
        ("what threads are still open", "who"),
        ("what happened last time", "previously"),
        ("how do i compel", "help compel"),
        ("roll d20", "dice d20"),
        ("everybody rolls vs 3", "roll everyone vs 3"),
    ],
)
def test_a_question_or_a_throw_is_offered_as_its_command(table, typed, fix):
    assert table.type(typed)["error"]["fix"] == fix


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("can bren climb it", "For an answer"),
        ("the gate is locked?", "For an answer"),
        ("wait no that was bren", "`undo`"),
        ("sorry i meant the other one", "`undo`"),
        ("sam needs a drink hang on", "`undo`"),
        ("mara pays bren 2 coins", "two moves"),
        ("bren takes a wound", "Name the wound"),
        ("bren gives the map to the warden", "held by Mara"),
        ("roll bren pear tart 3 4", "`vs` is missing"),
        ("tick floodwater", "If it is a secret, add --secret"),
    ],
)
def test_a_doubtful_line_has_no_offer_and_a_cause(table, typed, cause):
    error = table.type(typed)["error"]
    assert cause in error["message"] and "fix" not in error, error


def test_only_a_close_name_is_suggested(table):
    table.given("item 3 bags of malt")
    assert "Did you mean" not in table.type("who gault")["error"]["message"]
    assert "Did you mean Gate Warden" in table.type("who wardn")["error"]["message"]


def test_the_offer_of_narration_says_who_sees_it(table):
    assert "The table sees" in table.type("dust everywhere")["error"]["message"]


def test_a_script_refuses_a_sentence(table):
    assert "not a command" in json.loads(table.shell("--json", "run", "-", stdin="bren dies").out)["error"]["message"]
    assert table.table["move"] == 8


def test_a_line_of_fillers_gets_its_answer(table):
    """Each way of passing over them was once tried in turn, which would not end."""
    assert table.type("and so now then, " * 2 + "mara just gives, and so now bren, the map now")["error"]["fix"]


@pytest.mark.parametrize("typed", ["tick doom", "doom +1"])
def test_a_line_about_a_secret_is_offered_as_secret_only_where_secrets_are_seen(table, typed):
    table.given("clock Doom 4 --secret")
    assert "--secret" in table.type(typed, "gm")["error"]["fix"]
    shared = table.type(typed)["error"]
    assert "fix" not in shared and "reads as" not in shared["message"]


def test_a_secret_npc_is_not_offered_as_a_newcomer(table):
    assert "fix" not in table.given("npc Sand Witch --secret").type("roll mara vs witch")["error"]


@pytest.mark.parametrize(
    ("before", "typed", "plain"),
    [
        ("tell So.", "session 2 the dry well", "session the dry well"),
        ("tell So.", "session 2: Dust", "session Dust"),
        ("", "bren：走吧。", "say bren: 走吧。"),
        ("", "roll mara 0000 vs Fair(+2)", "roll mara 0000 vs 2"),
        ("thread Who paid the warden", "about warden: Limps.", "about gate warden: Limps."),
    ],
)
def test_a_line_with_one_reading_is_taken(table, before, typed, plain):
    expected = as_if(table.given(before), plain)
    table.say(typed)
    assert state(table) == expected


@pytest.mark.parametrize(
    ("typed", "name"), [('pc "Una, Tall, Grim"', "Una, Tall, Grim"), ("pc Una, Scout", "Una, Scout")]
)
def test_quotes_or_a_single_comma_keep_a_name_whole(table, typed, name):
    assert table.when(typed)[0].name == name


@pytest.mark.parametrize(("moves", "left"), [("9 11", "Two."), ("9-11", ""), ("11, 9", "Two."), ("9..10", "Three.")])
def test_several_strikes_are_one_correction(table, moves, left):
    def told():
        return " ".join(each for each in ("One.", "Two.", "Three.") if each in table.text("recap"))

    table.given("> One.\n> Two.\n> Three.").say(f"strike {moves}")
    assert told() == left
    table.say("undo")
    assert told() == "One. Two. Three."


def test_a_range_is_struck_whole_or_not_at_all(table):
    table.given("> One.").say("> Two.", "Jo")
    table.refuses("strike 10-9", "invalid", "backwards")
    table.refuses("strike 1-900", "invalid", "at most 500")
    table.refuses("strike 9-10", "forbidden", "move", seat="Jo")


def test_a_dilemma_as_written_comes_with_its_odds(table):
    assert "16 games in 23" in table.type("dilemma Cross")["notices"][0]
    assert table.given("undo").type("dilemma Cross --extra 1")["notices"] == []


@pytest.mark.parametrize("rows", [phrasings.FATE, phrasings.MOVES, phrasings.QUESTIONS])
def test_every_phrasing_uses_only_slots_that_exist_and_that_it_fills(rows):
    for pattern, line in rows:
        slots = {word for word in pattern.translate(str.maketrans("()[]|", " " * 5)).split() if word.isupper()}
        assert slots <= {*SHAPES, *vars(Slots)}, pattern
        fields = string.Formatter().parse(line if isinstance(line, str) else line.text)
        used = {name.partition(".")[0] for _, name, _, _ in fields if name}
        assert used <= slots | {"LINE", "REASONED", "COMMAND", "GM", "ONLY_ROLLER"}, pattern
