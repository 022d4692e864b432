"""Who may do what, and what each seat sees."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from events.errors import Illegal
from events.types.rolls import PointsGiven
from journal.engine.call import Request
from journal.moves.catalog import decide
from journal.moves.chance import Chance
from projections.table.seats import Seat
from tests.support.harness import COMMANDS, WREN, play

# Jo plays Wren, Sam plays Osric, and nobody plays Tam.
SEATED = "player osric Sam\npc Tam / Bold\nitem Key --with wren\nitem Lamp --with osric\nitem Oar\nthread Debt"
ROLLS = "roll wren 0000 vs 1\nroll osric 0000 vs keeper 0000"
GAME = 'dilemma Cross --extra 1 --deck AH --gm-deck "2S 3S 4S 5S 6S"'
CARDS = ["play AC", "flip AH", "accept", "concede"]


@pytest.fixture
def table(journal):
    return journal.given(SEATED)


@pytest.fixture
def no_gm(table):
    return table.given("amend 1 new The Glass Ferry")


ANY_PLAYER = ["tell So.", "pc Una", "aspect scene Fog", "ooc Hi", "dice 1d6", "place Weir", "item Rope", "thread Quest"]
ANY_PLAYER += ["about osric: Tall.", "resolve debt", "star 6", "give scene osric oar", "player tam Jo"]
OWN = ["say {}: Hi", "aspect {} Wet", "aspect {} {aspect} --drop", "rename {} --to X", "rename {} {aspect} --to X"]
OWN += [
    "invoke {} {aspect}",
    "compel {} {aspect}",
    "give {} pool",
    "give {} scene {item}",
    "roll {} vs heron",
    "outcome {}",
]
GMS = ["scene X", "session", "end", "npc X", "dilemma X", "say heron: Hi", "roll heron vs wren", "give pool wren"]
GMS += ["roll wren vs @Ghoul", "@Ghoul: Boo", "rename heron --to X", "retire heron", "retire key", "rename debt --to X"]
GMS += ["aspect heron Wet", "say tam: Hi", "player tam Kit", "aspect scene rain --drop"]
NEVER = {
    "use `gm`.": ["gm Jo --change"],
    "use `note`.": ["note X"],
    "use `reveal`.": ["reveal 3"],
    "use `restore`.": ["restore 3"],
    "use --secret.": ["npc X --secret", "about wren --secret: X"],
    "use --deck.": ["dilemma X --deck 2H"],
    "use --gm-deck.": ["dilemma X --gm-deck 2S"],
    "use --gm.": ["table --gm", "log --gm", "undo --gm"],
    "use `pc` like that": ["pc Una --player Sam"],
    "use `player` like that": ["player osric Jo"],
    "use `say` like that": ["say osric: Hi", "insert 6 say osric: Hi"],
    "use `roll` like that": ["roll osric vs wren"],
    "use `give` like that": ["give osric pool"],
    "use `retire` like that": ["retire osric"],
    "undo move 13": ["undo"],
    "correct move 6": ["amend 6: X", "strike 6"],
}


def barred(line):
    """How a refusal names the line's command as what the seat may not use."""
    return f"may not use `{'say' if line.startswith('@') else line.split()[0]}`"


@pytest.mark.parametrize("line", ANY_PLAYER)
def test_any_player_may(table, line):
    table.say(line, "jo")
    assert table.json("log")["moves"][-1]["author"] == "jo"


@pytest.mark.parametrize("line", OWN)
def test_a_player_acts_for_their_own_pc_only(table, line):
    anothers = line.format("osric", aspect="honest", item="lamp")
    table.given(ROLLS).refuses(anothers, "forbidden", f"{barred(line)} like that", seat="Jo")
    table.say(line.format("wren", aspect="debt", item="key"), "JO")


def test_a_player_retires_and_brings_back_their_own_pc_but_does_not_give_on_its_items(table):
    table.refuses("retire wren --away", "forbidden", "`retire` like that", "their own PC", seat="Sam")
    table.say("retire wren --away", "Jo")
    table.refuses("give wren osric key", "forbidden", "`give` like that", seat="Jo")
    table.refuses("return wren", "forbidden", "`return` like that", "their own PC", seat="Sam")
    table.say("return wren", "Jo")


@pytest.mark.parametrize("line", GMS)
def test_the_gms_moves_are_a_players_only_while_no_gm_is_named(table, line):
    table.given("give wren pool\naspect scene Rain").refuses(line, "forbidden", barred(line), seat="Jo")
    table.say(line, "gm")
    table.given("undo\namend 1 new T").say(line, "Jo")


@pytest.mark.parametrize(("line", "act"), [(line, act) for act, lines in NEVER.items() for line in lines])
def test_what_a_player_may_never_do(no_gm, line, act):
    no_gm.refuses(line, "forbidden", f"Jo may not {act}", seat="Jo")


def test_a_players_pc_is_theirs(table):
    table.say("pc Una", "Kit")
    assert table.table["characters"][-1]["player"] == "Kit"
    table.say("say una: Hi", "KIT")


def test_a_players_bare_outcome_closes_their_own_roll(table):
    assert table.given(ROLLS).type("outcome", "Jo")["notices"] == []
    assert [roll["sides"][0]["name"] for roll in table.table["open_rolls"]] == ["Osric Pell"]
    table.refuses("outcome", "forbidden", "whose PC is in the roll", seat="Jo")
    table.given("roll heron vs wren").say("outcome heron", "Jo")


@pytest.mark.parametrize("line", CARDS)
def test_the_players_card_moves_are_anyones_unless_the_dilemma_names_a_pc(table, line):
    table.given(f"{GAME} --player osric\ncomplicate")
    table.refuses(line, "forbidden", barred(line), "the Dilemma names another's PC", seat="Jo")
    table.say(line, "Sam")
    table.given(f"undo 3\n{GAME}\ncomplicate").say(line, "Jo")


def test_a_player_cannot_probe_the_gms_hand(no_gm):
    no_gm.given(GAME)
    probes = [f"complicate {card}" for card in ("2S", "3S", "8S")]
    assert len({no_gm.refuses(line, "forbidden", "`complicate` like that", seat="Jo") for line in probes}) == 1
    assert no_gm.type("complicate", "Jo")["next"][0] == "play AC"
    no_gm.given("concede\ndilemma Real --physical").say("complicate 8S", "Jo")
    no_gm.given("undo\ngm Ada").refuses("complicate 8S", "forbidden", "may not use `complicate` here", seat="Jo")


def test_a_player_corrects_their_own_moves_only(table):
    mine = table.type("say wren: Hi", "Jo")["move"]
    for line, act in [(f"amend {mine}: Ho", "correct"), (f"strike {mine}", "correct"), ("undo", "undo")]:
        table.refuses(line, "forbidden", f"may not {act} move {mine}", seat="Sam")
    table.refuses(f"amend {mine} say osric: Ho", "forbidden", "may not use `say` like that", seat="Jo")
    table.refuses(f"amend {mine} note Ho", "forbidden", "may not use `note`", seat="Jo")
    for line in (f"amend {mine}: Ho", f"amend {mine} tell Ho", f"strike {mine}", "undo 4"):
        table.say(line, "jo")
    table.refuses("redo", "forbidden", f"may not redo move {mine}", seat="Sam")
    table.say("redo", "Jo")
    table.refuses("undo 2", "forbidden", f"may not undo move {mine - 1}", seat="Jo")
    table.refuses(f"restore {mine}", "forbidden", "may not use `restore`", seat="Jo")


def test_a_move_that_the_gm_has_made_secret_is_no_longer_its_authors(table):
    mine = table.type("tell Hi", "Jo")["move"]
    table.given(f"amend {mine} note Hushword")
    table.refuses(f"amend {mine} tell", "forbidden", f"may not correct move {mine}", seat="Jo")


def test_a_player_cannot_amend_what_is_no_longer_theirs(table):
    joined, said = (table.type(line, "Kit")["move"] for line in ("pc Una", "una: Hello"))
    table.say(f"amend {said}: Hullo", "Kit")
    table.given("player una Sam")
    table.refuses(f"amend {said}: I confess", "forbidden", "may not amend that `say` now", seat="Kit")
    table.refuses(f"amend {joined} pc Fool", "forbidden", "may not amend that `pc` now", seat="Kit")


def test_a_seat_inserts_only_what_it_could_both_then_and_now(table):
    table.given("tell So.\nplayer wren Sam\nplayer tam Jo")
    for line in ("insert 13 say wren: Hi", "insert 13 say tam: Hi"):
        table.refuses(line, "forbidden", "may not use `say` like that", seat="Jo")
    inserted = table.type("insert 13 tell Hi", "Jo")["move"]
    table.say(f"amend {inserted}: Ho", "Jo")
    table.given("amend 1 new T\ngm Ada").refuses("insert 13 npc X", "forbidden", "may not use `npc` here", seat="Jo")


@pytest.mark.parametrize("name", [name for name, each in COMMANDS.items() if "script" in each.channels])
def test_the_screen_makes_no_move(table, name):
    table.refuses(COMMANDS[name].example, "forbidden", f"The screen may not use `{name}`", seat="Screen")


@pytest.mark.parametrize("seat", ["gm", "screen", "Jo"])
@pytest.mark.parametrize(
    "line",
    ["new T", "run x.txt", "demo", "export", "import x", "backup x.db", "verify", "recap --output x.md", "serve"]
    + ["edit", "merge x.db", "recap --format obsidian --output="],
)
def test_no_seat_names_a_file(table, tmp_path, seat, line):
    result = table.shell("--as", seat, "--json", *line.split())
    assert (result.status, json.loads(result.out)["error"]["kind"]) == (1, "forbidden")
    assert ("may not name a file" if "--output" in line else barred(line)) in result.out
    assert list(tmp_path.iterdir()) == [table.path]


def test_a_seat_cannot_name_another_journal_or_seat_in_a_line(table):
    table.refuses("table --file other.db", "forbidden", "may not name a file", seat="Jo")
    table.refuses("table --as gm", "invalid", "No such option “--as”", seat="Jo")
    prying, nameless = table.shell("--as", "Jo", "live", "--gm"), table.shell("--as", " ", "table")
    assert prying.status == nameless.status == 1
    assert "may not use --gm" in prying.err and "name cannot be empty" in nameless.err


@pytest.mark.parametrize("view", ["log", "search hushword", "recap", "replay"])
def test_only_the_gms_seat_sees_secrets(table, view):
    table.given("note Hushword")
    shown = {seat: "Hushword" in table.text("--as", seat, *view.split()) for seat in ("gm", "GM", "screen", "Jo")}
    assert shown == {"gm": True, "GM": True, "screen": False, "Jo": False}


def test_the_log_and_search_name_each_moves_seat(table):
    for seat in ("gm", "Jo", None):
        table.say("tell Oddword", seat)
    assert [each["author"] for each in table.json("search", "oddword")["moves"]] == ["gm", "Jo", None]
    assert "Oddword  [Jo]" in table.text("log")


def test_undo_of_a_named_move_takes_back_nothing_newer(table):
    mine = table.type("tell Mine")["move"]
    table.given("tell Theirs").refuses(f"undo --move {mine}", "illegal", f"latest move is {mine + 1}")
    assert table.type(f"undo --move {mine + 1}")["move"] == mine


def test_a_reply_suggests_only_what_the_seat_may_do(table):
    assert table.type("roll wren 0000 vs osric 0000", "Jo")["next"] == [
        "invoke wren ASPECT [--reroll]",
        "outcome: WORDS",
    ]
    assert "`complicate`" not in table.given(GAME).refuses("play AC", "illegal", "the GM's turn", seat="Jo")
    assert "`complicate`" in table.refuses("play AC", "illegal", "the GM's turn")


@pytest.mark.parametrize("gift", [{"points": -1}, {"points": 0}, {"points": 1, "source": "session"}])
def test_decide_trusts_no_caller(table, gift):
    with pytest.raises(Illegal, match="A gift is one point or more, between PCs"):
        decide(table.whole_table, PointsGiven(**{"source": WREN, "target": "pool"} | gift), 99, Chance())


def test_threads_share_the_door_and_it_prints_nothing(table, capsys):
    def tell(number):
        return play(Request(table.path, Seat.named(f"P{number % 4}")), f"tell Line {number}").data()["move"]

    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(tell, range(40)))
    logged = {each["move"]: (each["text"], each["author"]) for each in table.json("log")["moves"]}
    assert [logged[move] for move in moves] == [(f"Line {number}", f"P{number % 4}") for number in range(40)]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("line", ["dice 100d100", "undo", "amend 13: X"])
def test_a_line_sent_twice_with_one_id_is_played_once(table, line):
    table.say("tell So.", "Jo")
    first, second = (play(Request(table.path, Seat.named(name), id="a"), line).data() for name in ("Jo", "jo"))
    assert (first["move"], first.get("total")) == (second["move"], second.get("total"))
    assert table.sql("SELECT count(*) FROM records") == [(14,)]
    assert "error" not in play(Request(table.path, Seat.named("Sam"), id="a"), "tell Other.").data()
    assert table.sql("SELECT count(*) FROM records") == [(15,)]
