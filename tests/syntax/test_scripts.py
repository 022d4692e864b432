"""`run`, piped `live`, `demo`, and the limits."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from docs.generate import SAMPLES
from tests.support.harness import PROGRAM, Journal

SAVED = {
    "windows": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "old mac": lambda text: text.replace("\n", "\r").rstrip().encode(),
    "indented": lambda text: text.replace("\n", " \t\n\n\t  ").encode(),
    "word processor": lambda text: text.replace("\nroll ", "\nRoll\u00a0").replace(" vs ", "\tVS ").encode(),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_sample_gives_the_same_recap_however_it_was_saved(blank, saved):
    sample = SAMPLES[-1]
    Path("script.txt").write_bytes(SAVED[saved](sample.read_text("utf-8")))
    blank.text("run", "script.txt")
    assert blank.text("recap") == sample.with_suffix(".md").read_text("utf-8")


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("utf-16-le", 1), ("cp1252", 2)])
def test_another_encoding_is_refused_by_name_until_it_is_named(blank, encoding, line):
    Path("script.txt").write_bytes("new T\npc Noël".encode(encoding))
    blank.refuses("run script.txt", "invalid", f"Line {line}", "--encoding")
    blank.say(f"run script.txt --encoding {encoding}")
    assert blank.table["characters"][0]["name"] == "Noël"


@pytest.mark.parametrize(
    "bad", ["outcome", "table", "rol", "new Again", "tell --file x.db y", "run script.txt", "amend 6 scene --help"]
)
def test_a_script_is_all_or_nothing_and_an_error_names_its_line(journal, bad):
    Path("script.txt").write_text(f"# A comment\ntell One.\n\nundo\n{bad}\ntell Two.")
    before, result = journal.path.read_bytes(), journal.shell("run", "script.txt")
    assert (result.status, result.err[:7], journal.path.read_bytes()) == (1, "Line 5:", before)


def test_a_failed_or_checked_script_creates_no_file(blank, tmp_path):
    failed = blank.shell("run", "-", stdin="new T\noutcome")
    assert failed.status == 1 and "Line 2: No roll is open" in failed.err
    assert "would play" in blank.text("run", "-", "--check", stdin="new T\ntell So.")
    assert "no journal" in blank.shell("run", "-", stdin="tell So.").err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("play 3C\nplay 8H", "only play from their hand"),
        ("flip AH\ncomplicate\naccept 6S", "not a Complication on the table"),
        ("flip AH\ncomplicate\naccept", "Several Complications stand"),
    ],
)
def test_a_failed_script_names_no_card_that_it_turned_up(journal, script, reason):
    journal.given('dilemma X --extra 2 --deck "3C AH 7D 6D 5D" --gm-deck "2S 6S 7S 8S 4S"\ncomplicate')
    result = journal.shell("run", "-", stdin=script)
    assert result.status == 1 and reason in result.err and not re.search("7D|8S|2S", result.err)


def test_a_checked_script_changes_nothing(journal):
    before = journal.path.read_bytes()
    assert json.loads(journal.text("--json", "run", "-", "--check", stdin="tell So."))["move"] == 6
    assert journal.path.read_bytes() == before


def test_piped_live_gives_one_line_of_json_for_each_line_and_goes_on(blank):
    lines = [b"tell Early", b"new T", b"", b"# no", b"roll --help", b"\xff", b"x" * 2**21, b"export", b"watch", b"live"]
    lines += [b"recap", b"replay", b"help", b"tell So.", b"quit", b"tell Late"]
    answers = [json.loads(line) for line in blank.text("--json", "live", stdin=b"\n".join(lines)).splitlines()]
    assert ["error" in each for each in answers] == [True, False, False] + [True] * 5 + [False] * 5
    assert blank.table["move"] == 2


def test_piped_live_answers_before_it_reads_on_and_sees_other_writers(journal):
    with subprocess.Popen(
        [*PROGRAM, "--json", "live"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as bot:
        for line, move in [("tell One.", 7), ("say tam: Two.", 9)]:
            print(line, file=bot.stdin, flush=True)
            assert json.loads(bot.stdout.readline())["move"] == move
            journal.shell("pc", "Tam")
    assert bot.returncode == 0


def test_the_demo_shows_both_games_in_a_scratch_journal(journal, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before, demo = journal.path.read_bytes(), journal.json("demo")
    assert " vs " in demo["text"] and "5♠" in demo["text"] and journal.path.read_bytes() == before
    assert Journal(Path(demo["file"])).given("accept\nplay 4H").game["status"] == "solved"


@pytest.mark.parametrize(
    ("form", "most", "named"),
    [("tell {}", 20_000, "20,000"), ("amend 6: {}", 200, "200")]
    + [(form, 200, "200") for form in ("pc {}", "pc Tam / {}", "scene {}", "rename wren --to {}", "gm --change {}")],
)
def test_the_limits_on_text(journal, form, most, named):
    journal.refuses(form.format("é" * (most + 1)), "invalid", f"at most {named} characters")
    journal.say(form.format("é" * most))


@pytest.mark.parametrize("form", ["roll wren vs {}", "roll wren vs -{}", "roll wren +{} vs 1", "session --points {}"])
def test_the_limit_on_numbers(journal, form):
    for absurd in ("1001", "9" * 5000):
        journal.refuses(form.format(absurd), "invalid", "1,000")
    journal.say(form.format("1000"))


def test_the_limits_on_the_cast(journal):
    journal.given("\n".join(f"aspect heron A{number}" for number in range(99))).refuses(
        "aspect heron B", "invalid", "at most 100 aspects"
    )
    journal.given("\n".join(f"pc C{number}" for number in range(996))).refuses(
        "pc D", "invalid", "at most 1,000 characters"
    )
    assert journal.given("session").json("verify")["moves"] == 1102


@pytest.mark.parametrize("arguments", [["tell", "\udcff"], ["pc", "\udcff"], ["\udcff"], ["search", "\udcff"]])
def test_arguments_that_are_not_unicode(journal, arguments):
    assert "not valid Unicode" in json.loads(journal.shell("--json", *arguments).out)["error"]["message"]


@pytest.mark.parametrize("first", ["Ferry Boy: Mind the rope.", "\x1b[32m# An example: two sessions"])
def test_a_first_line_like_speech_is_named_as_the_fault_when_there_is_no_journal(blank, first):
    Path("script.txt").write_text(f"{first}\nnew The Ferry\n")
    error = json.loads(blank.shell("--json", "run", "script.txt").out)["error"]
    assert error["kind"] == "invalid"
    assert "is not a command" in error["message"] and "--notes" in error["hint"]
    assert not blank.path.exists()
