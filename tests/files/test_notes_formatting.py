"""The emphasis and lists of old notes show in every recap, and outlast every correction."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.types.story import StoryTold
from journal.syntax import formatting, writing
from journal.syntax.formatting import Styled
from projections.recap.formats.markdown import Markdown
from projections.table.state import Table
from projections.text.phrases import story_words
from tests.recap.test_recap_formats import PARSER, TEXT, Page
from tests.support.vaults import vault

NOTES = """*too quiet,* she thinks. It is **not** safe. ~~She runs.~~ \\*Plain\\*.

Wren (softly): "Go *now*."

3. Find the bell
4. Ring it
   - only at night

- [x] Pay the toll

## GM notes
He *lies*.
"""
MARKDOWN = r"""*Too quiet,* she thinks. It is **not** safe. ~~She runs.~~ \*Plain\*.

**Wren:** (softly) “Go *now*.”

3. Find the bell.
4. Ring it.
   - Only at night.
- ☑ Pay the toll.
"""


@pytest.fixture
def brought(journal):
    """Move 9 is the first passage, 13 the nested item, and 16 the note."""
    Path("night.md").write_text(NOTES, "utf-8")
    journal.given("> So far.").text("run", "--notes", "night.md")
    return journal


def test_every_format_shows_them(brought):
    assert MARKDOWN in brought.text("recap") and MARKDOWN in brought.text("recap", "--emphasis")
    assert MARKDOWN.replace("Wren", "") in re.sub(r"\[\[.*?]]", "", vault(brought)["Session 2"])
    assert "~~She runs.~~" in (chat := brought.text("recap", "--format", "discord")) and "it.\n  - Only" in chat
    page = re.sub("</?span[^>]*>", "", brought.text("recap", "--format", "html"))
    assert "<em>Too quiet,</em> she thinks. It is <strong>not</strong> safe. <s>She runs.</s> *Plain*." in page
    assert '<li value="4">Ring it.<ul><li>Only at night.</li></ul></li></ol><ul><li>☑ Pay' in page


def test_a_note_keeps_them_when_it_is_revealed(brought):
    assert "He *lies*." in brought.text("recap", "--gm") and "He *lies*." in brought.given("reveal 16").text("recap")
    assert "He *lies* often." in brought.given("amend 16: He lies often.").text("recap")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("amend 9: Too quiet, he thinks. It is never safe.", "*Too quiet,* he thinks. It is **never** safe."),
        ("amend 9: Too damn quite, she thinks.", "*Too damn quite,* she thinks."),
        ("amend 9: Something *else* entirely", "\nSomething \\*else\\* entirely."),
        ("amend 9 say osric", "“*Too quiet,* she thinks."),
        ("amend 13: only by day", "   - Only by day."),
        ("strike 11 12", "\n- Only at night.\n- ☑"),
    ],
)
def test_an_amend_keeps_them_on_the_words_that_stay(brought, line, shown):
    assert shown in brought.given(line).text("recap")


def test_an_edit_file_shows_and_changes_them(brought):
    brought.text("edit", "--output", "sheet.txt")
    sheet = Path("sheet.txt")
    sheet.write_text(sheet.read_text("utf-8").replace(r"\b{not} safe", r"not \bi{safe}"), "utf-8")
    assert brought.json("edit", "--apply", "sheet.txt")["amended"] == [9]
    assert MARKDOWN.replace("**not** safe", "not ***safe***") in brought.text("recap")


def test_a_stress_that_is_never_closed_is_refused(brought):
    Path("sheet.txt").write_text(brought.text("edit", "--output", "-").replace("runs.}", "runs."), "utf-8")
    brought.refuses("edit --apply sheet.txt", "invalid", "move 9", "never closed")


def test_they_survive_export_and_merge(journal):
    shutil.copyfile(journal.given("> So far.").path, "other.db")
    Path("night.md").write_text(NOTES, "utf-8")
    journal.text("run", "--notes", "night.md")
    journal.text("export", "--output", "all.jsonl")
    journal.beside("copy.db").text("import", "all.jsonl")
    other = journal.beside("other.db").given("> Meanwhile.")
    other.say("merge copy.db")
    assert MARKDOWN in other.text("recap")
    journal.say("amend 9: Far, far too quiet, she thinks.")
    other.say("merge fatelog.db")
    assert "Far, far *too quiet,* she" in other.text("recap")


STYLED = st.lists(
    st.builds(Styled.of, TEXT.map(lambda text: text.replace("\u2028", "")), st.integers(0, 7)), max_size=5
)
PASSAGES = STYLED.map(lambda parts: Styled.joined(parts).strip()).filter(lambda words: words.text)


@settings(max_examples=200)
@given(PASSAGES)
def test_exact_mode_reads_back_what_it_wrote(words):
    ask = StoryTold(words=words.text, formatting=words.formatting())
    assert formatting.read(writing.story(ask, Table())) == (ask.words, ask.formatting)
    assert formatting.carried(ask, ask.words) == ask.formatting


class Stresses(Page):
    """Each character that is no space, with the stresses on it."""

    def __init__(self, html):
        self.found, self.bits = [], 0
        super().__init__(html)

    def handle_starttag(self, tag, attrs=()):
        self.bits ^= {"strong": 1, "em": 2, "s": 4}.get(tag, 0)

    handle_endtag = handle_starttag

    def handle_data(self, data):
        self.found += [(each, self.bits) for each in data if not each.isspace()]


@settings(max_examples=300)
@given(PASSAGES)
def test_markdown_stresses_exactly_what_was_stressed(words):
    marked = words.formatting()
    written = Markdown().text(story_words(words.text, marked.stressed if marked else ()))
    wanted = [(each, bits) for each, bits in zip(words.text, words.bits, strict=True) if not each.isspace()]
    assert Stresses(PARSER.render(written)).found == wanted, written
