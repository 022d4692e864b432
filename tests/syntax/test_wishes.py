"""Lines whose plain reading is not what was meant: a wish for secrecy, a stray option, a sentence after an aspect."""

import shlex

import pytest

from tests.support.harness import masked

WISH = "meant to be secret"
NO_OPTION = "No such option"
MISSPELT = ["--secret", "--Secret.", "--secert", "-secret", "—secret", "-- secret", "--private", "(secret)"]
FIXES = [
    *((f"{opening} forged", WISH, "note forged") for opening in ("secret:", "GM:", "dm:", "private:", "> secret:")),
    *((f"tell forged {mark}", WISH, "note forged") for mark in MISSPELT),
    ("> whisper osric: forged", WISH, "note whisper osric: forged"),
    ("scene secret: Forged", WISH, "scene Forged --secret"),
    ("count wren hp 3: forged --secret", WISH, "count wren hp 3 --secret: forged"),
    ("tell --secret forged", WISH, "note forged"),
    ("It is forged --secret", "not a command", "note It is forged"),
    ("amend 7: forged --secret", WISH, "amend 7 note forged"),
    ("amend 7 --secret: forged", NO_OPTION, "amend 7 note forged"),
    ("insert 6 secret: forged", WISH, "insert 6 note forged"),
    ("about heron: forged --secrt", WISH, "about heron --secret: forged"),
    ("place Mill: forged --secret", WISH, "place Mill --secret: forged"),
    ("npc Smith / Forged--secret", WISH, "npc Smith / Forged --secret"),
    ('npc "Forged --secret"', WISH, 'npc "Forged" --secret'),
    ("npc Forged ——secret", WISH, "npc Forged --secret"),
    ("npc Forged secret", WISH, "npc Forged --secret"),
    ("aspect heron Forged secret", WISH, "aspect heron Forged --secret"),
    ("aspect heron secret: Forged", WISH, "aspect heron Forged --secret"),
    ("dice 2d6: forged --secret", WISH, "dice 2d6 --secret: forged"),
    ("clock Forged 4 secret", WISH, "clock Forged 4 --secret"),
    ("npc secret Forged", WISH, "npc Forged --secret"),
    ("npc Smith / Secret: Forged", WISH, "npc Smith / Forged --secret"),
    ("tell It is --secret forged, I say", WISH, "note It is forged, I say"),
    ("tell forged --gm-only", WISH, "note forged"),
    ("/w osric forged", "not a command", "note /w osric forged"),
    ("secret, forged", "not a command", "note forged"),
    ("secret npc Forged", "not a command", "npc Forged --secret"),
]
NO_FIX = [
    *(
        (line, WISH)
        for line in ("session secret: Forged", "dilemma gm only: Forged", "rename heron --to Forged secret")
    ),
    *((f"{move} --secret", NO_OPTION) for move in ("give wren pool", "roll osric vs 1", "amend 7", "session Forged")),
    *(
        (f"{start} {words}", WISH)
        for start in (
            "heron:",
            "ooc",
            "roll osric vs 1:",
            "give wren pool:",
            "retire heron --dead:",
            "insert 6 say heron:",
        )
        for words in ("forged --secret", "--secret forged")
    ),
]


@pytest.fixture
def told(journal):
    """Move 7 is narration."""
    return journal.given("tell Rain.")


@pytest.mark.parametrize(("line", "reason", "fix"), FIXES)
def test_a_wish_is_refused_and_its_fix_keeps_the_secret(told, line, reason, fix):
    assert "forged" not in told.refuses(line, "invalid", reason).lower()
    assert told.type(line)["error"]["fix"] == fix
    assert masked(line, told.path) and masked(fix, told.path)
    told.say(fix)
    assert "forged" in told.text("log", "--gm").lower() and "forged" not in told.text("log").lower()


@pytest.mark.parametrize(("line", "reason"), NO_FIX)
def test_a_move_that_cannot_be_secret_has_no_fix(told, line, reason):
    told.refuses(line, "invalid", reason)
    assert "fix" not in told.type(line)["error"] and masked(line, told.path)


@pytest.mark.parametrize("line", ["tell forged --secret", "say heron: forged --secret", "amend 7: forged --secret"])
def test_a_wish_is_refused_in_a_shell_a_script_and_an_edit(told, line):
    edited = told.text("edit", "--output", "-") + line.replace("amend 7:", "7| tell")
    for result in (
        told.shell(*shlex.split(line)),
        told.shell("run", "-", stdin=line),
        told.shell("edit", "--apply", "-", stdin=edited.replace("7| tell Rain.\n", "")),
    ):
        assert result.status == 1 and WISH in result.err
    assert "forged" not in told.text("log", "--gm")


@pytest.mark.parametrize("line", ["> whisper gm: forged", "secret: forged", "wren: forged --secret"])
def test_a_player_who_cannot_keep_a_secret_is_offered_nothing(journal, line):
    journal.refuses(line, "invalid", WISH, seat="Jo")
    assert "fix" not in journal.type(line, "Jo")["error"]


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ("tell", "A secret stair leads down."),
        ("tell", "Secret marks cover the hull."),
        ("tell", "Osric keeps the toll secret."),
        ("tell", "The cargo is top-secret"),
        ("tell", "She pays — secretly."),
        ("tell", "The river—serene"),
        ("heron:", "Psst, over here."),
        ("heron:", "Shh - they hear us."),
        ("tell", "Whispers fill the hall: the ferry is late."),
        ("place", "Secret Cove"),
        ("thread", "Osric's secret"),
        ("aspect wren", "Keeps a secret"),
    ],
)
def test_ordinary_words_are_told(journal, start, words):
    assert not masked(f"{start} {words}", journal.path)
    journal.say(f"{start} {words}")
    assert words in journal.text("--as", "Jo", "log")


def test_quotes_and_the_words_option_keep_what_would_be_refused(journal):
    journal.refuses("npc Ferry secret", "invalid", WISH, "quotes")
    journal.refuses("tell It reads --secret", "invalid", WISH, "--words")
    journal.given('npc "Ferry secret"\ntell --words "It reads --secret"')
    log = journal.text("--as", "Jo", "log")
    assert "Enter Ferry secret" in log and "It reads --secret" in log


@pytest.mark.parametrize(
    ("move", "option"),
    [
        ("invoke wren river", "--free"),
        ("invoke wren river", "--reroll"),
        ("retire heron", "--dead"),
        ("end", "--cliffhanger"),
    ],
)
@pytest.mark.parametrize("words", ["At last {}", "{} At last", "At last {}.", "At last {}d"])
def test_an_option_among_the_words_is_refused_with_a_fix(journal, move, option, words):
    line = f"{move}: {words.format(option)}"
    journal.given("roll wren +000 vs 3").refuses(line, "invalid", f"hold the option {option}")
    assert journal.type(line)["error"]["fix"] == f"{move} {option}: At last"


@pytest.mark.parametrize("start", ["npc Smith /", "pc Smith /", "aspect heron"])
@pytest.mark.parametrize("end", [".", "!", "?", "…"])
def test_a_sentence_after_an_aspects_colon_needs_quotes(journal, start, end):
    aspect = f"Sour: He shuns the water{end}"
    journal.refuses(f"{start} {aspect}", "ambiguous", "follows the colon", "`about")
    assert aspect in journal.say(f'{start} "{aspect}"')
    assert "Flaw: Slow" in journal.say(f"{start.replace('Smith', 'Cooper')} Flaw: Slow")


@pytest.mark.parametrize(
    "line", ["roll osric vs 1 secret", "amend 7 secret", "amend 7 --secret", "whisper osric it is forged"]
)
def test_a_bare_sign_of_secrecy_never_becomes_story_words(told, line):
    told.say("amend 7 ooc")
    assert "fix" not in told.type(line)["error"]
