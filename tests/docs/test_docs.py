"""The docs are true of the program."""

import re
import shlex

import pytest

from docs.generate import GENERATED
from journal.commands.catalog import CATALOG
from journal.syntax.lexer import ArgumentLexer
from journal.syntax.parser import parse
from tests.support.harness import COMMANDS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def code(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("path", GENERATED, ids=lambda path: path.name)
def test_generated_files_are_current(path):
    assert path.read_text("utf-8") == GENERATED[path](), "run `make docs`"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example_that_parses(blank, name):
    example = shlex.split(COMMANDS[name].example)
    assert f"Example:\n  fatelog {COMMANDS[name].example}" in blank.text(name, "--help")
    assert parse(ArgumentLexer(example[2:] if example[0] == "--file" else example), CATALOG).command is COMMANDS[name]


def test_the_overview_fits_one_screen_and_help_lists_every_command(blank):
    overview = blank.text("--help").splitlines()
    assert len(overview) <= 24 and max(map(len, overview)) <= 80
    assert sorted(re.findall(r"^  (\w+) {2,}[A-Z]", blank.text("help"), re.MULTILINE)) == sorted(COMMANDS)


@pytest.mark.parametrize(
    ("rules", "own", "other"),
    [("light", "The card game", "Sheets and conflicts"), ("core", "Sheets and conflicts", "The card game")],
)
def test_help_puts_first_what_the_journals_rules_use(blank, rules, own, other):
    headings = re.findall(r"^([A-Z].*):$", blank.given(f"new Tale --rules {rules}").text("help"), re.MULTILINE)[1:]
    assert (len(headings), headings[:2], headings[-1]) == (8, ["Rolling dice", own], other)
    assert blank.text("--version").startswith("fatelog 0.")


@pytest.mark.parametrize("page", ["README.md", "docs/guide.md", "docs/fate.md"])
def test_the_examples_play(blank, page):
    lines = "".join(code(page, "text")).splitlines()
    assert len(lines) >= 10
    for line in lines:
        assert "error" not in blank.type(line), line


def test_the_sql_examples_find_something(journal):
    journal.given("roll wren vs 1\ntell So.")
    assert [bool(journal.sql(query)) for query in code("docs/file-format.md", "sql")] == [True] * 2


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
