"""The prompt, `watch` and `replay`, driven by keys."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.harness import PROGRAM, needs
from tests.support.terminal import DOWN, END, HOME, LEFT, RIGHT, UP, Terminal

CROWD = """
pc 佐藤 ゆき / 雨の日にしか剣を抜かない剣士
pc Noël Fitzwilliam-Montgomery the Third / Heir to Nothing in Particular, and Very Tiresome on the Subject
pc Tam
pc Una
roll 佐藤 0000 vs 2
"""


def test_a_new_user_is_walked_through_the_set_up(blank):
    with Terminal("live") as terminal:
        terminal.shows("title:").send("Act 1: Fog\r").shows("GM's name").send("Ada Lind\r")
        terminal.shows("light ones").send("Fate Core\r")
        terminal.shows("A character").send("Wren / Bold\r").shows("Wren 3.\nA character").send("\r").prompts()
        assert terminal.send("\x04").ends() == 0
    table = blank.table
    assert (table["title"], table["gm"], table["characters"][0]["aspects"]) == ("Act 1: Fog", "Ada Lind", ["Bold"])
    assert table["rules"] == "core"


def test_a_command_typed_during_the_set_up_is_a_command(blank):
    with Terminal("live") as terminal:
        terminal.shows("title:").send("End of Days\r").shows("GM's name").send("\r")
        terminal.shows("light ones").send("\r").shows("A character")
        assert "Hushword" not in terminal.enter("note Hushword", "makes a note").text
    assert (blank.table["title"], blank.table["characters"]) == ("End of Days", [])


@pytest.mark.parametrize("columns", [80, 50])
def test_completion_and_the_status_bar(journal, columns):
    journal.given(CROWD + "dilemma Cross --deck 2H\ncomplicate")
    with Terminal("live", columns=columns) as terminal:
        terminal.prompts().shows("The landing", "Wren 3", "佐藤 3", "Una 3", "Open: 佐藤 0 vs 2", "The Player's turn")
        terminal.send("r\tw\tr\t").prompts("roll wren river").shows("roll WHO [SKILL]")
        terminal.enter("---- vs 3", "Wren −3 vs 3")
        terminal.send("i\tw\td\t--r\t").prompts("invoke wren debt --reroll").send("\x03").prompts()
        terminal.send("p\t\t").prompts("play AC").enter("", "Drawn: 2♥")
        assert terminal.send("quit\r").ends() == 0


def test_the_prompt_coaches_only_the_first_rolls_of_a_session(journal):
    def is_coached(difficulty):
        line = f"roll wren 0000 vs {difficulty}"
        answer = terminal.enter(line, f"Open: Wren 0 vs {difficulty}").prompts().text.partition(line)[2]
        assert "failure" in answer
        return "could invoke" in answer, "Next:" in answer

    with Terminal("live") as terminal:
        terminal.prompts()
        assert list(map(is_coached, range(1, 5))) == [(True, True)] * 3 + [(False, False)]
        terminal.enter("session", "Session 2").prompts()
        assert is_coached(5) == (True, True)


def test_a_file_from_the_gms_prompt_has_secrets_only_if_asked(journal):
    journal.given("note Hushword")
    with Terminal("live", "--gm") as terminal:
        terminal.prompts().enter("recap --output all.md", "Wrote all.md").prompts()
        terminal.enter("recap --gm --output mine.md", "Wrote mine.md")
    assert ["Hushword" in Path(name).read_text("utf-8") for name in ("all.md", "mine.md")] == [False, True]


def test_an_outcome_does_not_ask_about_a_roll_whose_hit_was_taken(blank):
    blank.given("new T --rules core\npc Wren\npc Tam\nroll wren ---- vs 0\nhit wren --out\nroll tam 0000 vs 0")
    with Terminal("live") as terminal:
        assert "Whose roll?" not in terminal.prompts().enter("outcome: It gives.", "7  ").text


def test_a_refused_line_is_mended_and_other_writers_are_seen(journal):
    with Terminal("live") as terminal:
        terminal.prompts().enter("say tam: it's Osric's", "No character")
        journal.say("pc Tam")
        terminal.shows("Tam 3").send(UP).prompts("say tam: it's Osric's").enter("", "8  Tam: it's Osric's")
        terminal.enter("The door opens", "not a command")
    assert journal.table["move"] == 8


@pytest.mark.parametrize("marks", [("\x1b[200~", "\x1b[201~"), ("", "")], ids=["bracketed", "plain"])
def test_a_pasted_block_stops_at_the_first_refusal(journal, marks):
    with Terminal("live") as terminal:
        terminal.prompts().send("tell One.\rtell Two.\routcome\rtell Three.\r".join(marks)).shows("1 more line")
    assert journal.table["move"] == 8


def test_secrets_leave_the_screen_and_the_history(journal, tmp_path):
    with Terminal("live") as terminal:
        terminal.prompts().enter("tell Public.", "7  Public.")
        for line, reply in [
            ("note Hushword " + "and more " * 20, "8  The GM makes a note"),
            ("amend 8: Hushword", "is amended"),
            ("noet Hushword", "Did you mean"),
            ("dilemma Cross --gm-deck 7S", "Next: complicate"),
        ]:
            terminal.send(line).shows(line[-2:].strip()).enter("", reply)
            assert "Hushword" not in terminal.text and "7S" not in terminal.text
        terminal.send("complicate \tx").prompts("complicate x").send("\x03").prompts().send(UP).prompts("tell Public.")
    assert list(tmp_path.iterdir()) == [journal.path]


def test_the_gms_own_prompt_shows_secrets(journal):
    journal.given("dilemma Cross --gm-deck 7S")
    with Terminal("live", "--gm") as terminal:
        terminal.prompts().enter("note Hushword", "GM's note: Hushword").send("c\t7\t").prompts("complicate 7S")


@pytest.mark.parametrize("columns", [80, 50])
def test_watch_follows_moves_undos_and_amends_and_survives_a_resize(journal, columns):
    journal.given(CROWD + "note Hushword")
    with Terminal("watch", columns=columns) as terminal:
        terminal.shows("Wren Alder", "佐藤 ゆき", "Una", "Heron", "makes a note")
        for move, shown in [("give gm wren 6", "9 FP"), ("undo", "move 12"), ("amend 6: Midstream", "Midstream")]:
            journal.say(move)
            terminal.shows(shown)
        terminal.resize(64).until(lambda: len(terminal.text.split("\n")[0]) == 64 and "Midstream" in terminal.text)
        assert terminal.send("q").ends() == 0 and "Hushword" not in terminal.raw


def test_watch_in_a_pipe_gives_a_table_at_each_change(journal):
    with subprocess.Popen([*PROGRAM, "--json", "watch"], stdout=subprocess.PIPE) as watch:
        try:
            assert json.loads(watch.stdout.readline()) == journal.table
            journal.say("undo")
            assert json.loads(watch.stdout.readline()) == journal.table
        finally:
            watch.kill()


def test_replay_is_driven_by_keys_and_restores_the_terminal(journal):
    journal.given("give wren pool\nscene Later\ntell The end.")
    with Terminal("replay", "--delay", "0.01") as terminal:
        terminal.shows(" 1/9", "begins")
        for keys, place in [(RIGHT * 2, 3), (LEFT, 2), (DOWN, 6), (DOWN, 8), (UP, 6), (END, 9), (HOME, 1), (" ", 9)]:
            terminal.send(keys).shows(f" {place}/9", f"move {place} ")
        assert terminal.send("q").ends() == 0
        assert terminal.raw.rindex("\x1b[?1049l") > terminal.raw.rindex("\x1b[?1049h")


def test_a_recap_is_rendered_in_a_terminal(journal):
    with Terminal("recap") as terminal:
        assert "**" not in terminal.shows("Wren Alder (Jo): Knows the River", "The landing").text


@pytest.mark.parametrize(
    ("shell", "arguments", "install"),
    [
        ("bash", ["--norc"], 'eval "$(fatelog completion bash)"'),
        ("zsh", ["-f"], 'autoload -U compinit; compinit -u -D; eval "$(fatelog completion zsh)"'),
        ("fish", ["--no-config", "--private"], "fatelog completion fish | source"),
    ],
    ids=["bash", "zsh", "fish"],
)
def test_shell_completion_knows_names(journal, monkeypatch, tmp_path, shell, arguments, install):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    with Terminal(*arguments, program=[needs(shell)]) as terminal:
        terminal.send(f"{install}; expr 6000 + 54\r").shows("6054")
        for keys, line in [("fatelog rol\t", "roll"), ("wr\t", "roll wren"), ("--00 ri\t", "roll wren --00 river")]:
            terminal.send(keys).shows(f"fatelog {line}")


def test_enter_plays_a_fix_and_anything_else_drops_it(journal):
    with Terminal("live") as terminal:
        terminal.prompts().enter("The fog lifts.", "Enter tells the table:  > The fog lifts.").enter(
            "", "7  The fog lifts."
        )
        terminal.enter("rol wren vs 1", "Enter plays:  roll").enter("tell So.", "8  So.").enter("").enter(
            "tell End.", "9  End."
        )
        terminal.enter("noet Hushword", "Enter plays:  note (hidden)").enter("", "10  The GM makes a note")
        assert "Hushword" not in terminal.text


def test_other_peoples_moves_appear_without_disturbing_the_line(journal):
    with Terminal("live") as terminal:
        terminal.prompts().send("tell Half a li").prompts("tell Half a li")
        journal.say("say wren: From a phone.", "Jo")
        journal.say("note Hushword")
        terminal.shows("7  Wren Alder: From a phone.  [Jo]", "8  The GM makes a note").prompts("tell Half a li")
        terminal.enter("ne.", "9  Half a line.")
        journal.say("undo")
        assert terminal.shows("stands at move 8").text.count("9  Half a line.") == 1 and "Hushword" not in terminal.raw


def test_undo_asks_before_it_takes_back_anothers_move(journal):
    with Terminal("live") as terminal:
        terminal.prompts().enter("tell Mine.", "7  Mine.").enter("u", "Took back")
        journal.say("tell Theirs.", "Jo")
        terminal.shows("Theirs.").send("undo\r").shows("Move 8 was not typed").send("n").shows(
            "Nothing was done"
        ).prompts()
        terminal.send("undo\r").shows("Undo it?")
        journal.say("tell Newer.", "Jo")
        terminal.send("y").shows("latest move is 9").prompts()
        terminal.send("undo\r").shows("Move 9 was not typed").send("y").until(lambda: journal.table["move"] == 8)


def test_a_bare_outcome_asks_whose_while_several_rolls_are_open(journal):
    journal.given("roll wren 0000 vs 0\nroll osric 0000 vs 0")
    with Terminal("live") as terminal:
        terminal.prompts().send("o: Through.\r").shows("[1] Wren Alder  [2] Osric Pell")
        assert journal.table["move"] == 8
        terminal.send("1").shows("9  Wren Alder succeeds.").prompts().enter("o: Too.", "10  Osric Pell succeeds.")


def test_tab_completes_names_in_the_story_but_no_secret(journal):
    journal.given("npc Wraith --secret\nplace Sallow Reach")
    with Terminal("live") as terminal:
        terminal.prompts().send("> Then wr\t's boat leaves sal\t.").prompts("> Then Wren's boat leaves Sallow.")


def test_secret_lines_leave_the_screen(journal):
    lines = ["npc Hushword --secret", "amend 7 npc Hushword Two --secret", "about wren --secert: Hushword"]
    lines += ["insert 6 note Hushword", "amend 7 npc Hushword / A --secret", "reveal hushword limp"]
    lines += ["about wren secret: Hushword", "secret npc Hushword"]
    with Terminal("live") as terminal:
        for line in lines:
            terminal.prompts().send(f"\x0c{line}").prompts(line).enter("", "(hidden)")
            assert line not in terminal.prompts().text


def test_the_prompt_says_what_happened_last_time_and_when_the_file_was_swapped(journal):
    journal.say("backup copy.db")
    journal.given("end: The bell rings twice.")
    with Terminal("live") as terminal:
        terminal.prompts().enter("tell", "missing").send("\x0c").until(lambda: "rings twice" not in terminal.text)
        terminal.enter("session", "The bell rings twice.")
        Path("copy.db").replace(journal.path)
        terminal.shows("older or a different copy")


def test_prep_asks_first_only_at_a_prompt_that_the_table_can_see(journal):
    journal.given("note Hushword")
    with Terminal("live") as terminal:
        terminal.prompts().send("prep\r").shows("Go on?").send("n").shows("Nothing was done").prompts()
        assert "Hushword" not in terminal.raw
        terminal.send("prep\r").shows("Go on?").send("y").shows("Hushword")
    with Terminal("live", "--gm") as terminal:
        terminal.prompts().enter("prep", "Notes and others")
