"""The recap reads as a story, and users' text stays text."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.harness import scratch

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = [
    *"\\`*_[]()<>!#&;|~$:-+=.\"' \t\n",
    "**",
    "1.",
    "2)",
    "a",
    "é",
    "雨",
    "<b>",
    "</script>",
    "&amp;",
    "    ",
    "\n\n",
]
MARKUP += ["```", "---", "http://a.bc", "[x]: y", "{{ 7 }}", "\u00a0", "\u2028"]
TEXT = st.lists(st.sampled_from(MARKUP) | st.characters(exclude_categories=["Cc", "Cs"]), max_size=9).map("".join)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag != "br":
            self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def body(journal, *options):
    """The paragraphs of the last scene."""
    recap = journal.text("recap", *options).split("### Where things stand")[0]
    return recap.split("###")[-1].strip().split("\n\n")[1:]


def test_a_roll_with_its_invokes_compels_and_outcome_is_one_beat(journal):
    journal.given(
        "roll wren river +0-0 vs 3: She poles\ncompel wren debt: It nags.\ninvoke wren honest ++++\noutcome: Through."
    )
    assert body(journal) == [
        "She poles. *In Debt to the Toll House:* It nags. **Wren Alder succeeds.** Through.",
        "> Wren Alder `+ 0 - 0` rerolled to `+ + + +` (*Honest to a Fault*), +1 *Knows the River*, −2 compelled: "
        "**3** against 3. A fate point from the GM, and one to the pool.",
    ]


def test_rolls_that_were_open_together_stay_apart(journal):
    journal.given("roll wren 0000 vs 1: A.\nroll osric 0000 vs 0: B.\ninvoke wren debt: C.\noutcome: D.\noutcome: E.")
    assert body(journal, "--detail", "story") == [
        "A. *In Debt to the Toll House:* C. **Wren Alder succeeds.** E.",
        "B. **Osric Pell succeeds.** D.",
    ]


def test_talk_during_a_roll_stays_in_order(journal):
    journal.given('roll wren 0000 vs 1: A.\nsay osric: "Careful!"\noutcome: B.\nroll wren 0000 vs 0: C.')
    assert body(journal, "--detail", "story") == [
        "A.",
        '**Osric Pell:** "Careful!"',
        "**Wren Alder fails.** B.",
        "C. **As it stands, Wren Alder succeeds.**",
    ]


def test_wordless_rolls_are_gathered(journal):
    journal.given("roll wren 0000 vs 0\n" * 2 + "roll wren 0000 vs 1\nroll osric 0000 vs heron +000\ntell So.")
    assert body(journal, "--detail", "story") == [
        "Wren Alder succeeds twice and fails. Heron prevails over Osric Pell.",
        "So.",
    ]
    assert [block.count("\n> - ") for block in body(journal)] == [3, 0]


def test_the_play_on_one_problem_is_one_beat(journal):
    journal.given("dilemma Cross --physical --layers 1 --player wren\ncomplicate 6S: Chain.\nplay AC: Oops.\nplay 2C")
    journal.given("accept: A pane.\nplay 4H: Home.")
    assert body(journal) == [
        "**Wren Alder's dilemma: Cross**",
        "*Complication:* Chain. Oops. *The price:* A pane.",
        "> Complication 6♠. A♣ and 2♣ drew three cards. 6♠ accepted.",
        "Home. **The dilemma is solved.**",
        "> 4♥ solved the last layer (3), with 1 over.",
    ]
    assert not re.search("[♠♣♥`>]", "".join(body(journal, "--detail", "story")))


def test_where_things_stand(journal):
    journal.given("aspect wren Soaked\naspect osric honest --drop\ngive wren pool")
    journal.given("dilemma Cross --deck 2H\ncomplicate\naccept: A pane.\nplay AC")
    assert journal.text("recap").split("### Where things stand\n\n")[1].splitlines() == [
        "- Fate points: Wren Alder 2, Osric Pell 3, the pool 1.",
        "- Wren Alder gained *Soaked*.",
        "- Osric Pell lost *Honest to a Fault*.",
        "- A price paid: A pane.",
        "- Still unsolved: *Cross*, with three layers to go.",
    ]
    assert (
        journal.given("play 2H").text("recap").endswith("A quest ahead: the Player needs better tools for *Cross*.\n")
    )


def test_one_session_stands_alone_with_the_cast_as_it_was(journal):
    journal.given("dilemma Cross\nsession Two: Thaw\nrename wren --to Tam\nretire heron\npc Una\ncomplicate")
    first, second, both = (journal.text("recap", "--session", which) for which in ("1", "2", "all"))
    assert "**Wren Alder** (Jo)" in first and not re.search("Tam|Una|retired|Contents", first)
    assert "**Tam** (Jo; formerly Wren Alder)" in second and "The dilemma, continued: Cross" in second
    assert "- [Session 2: Two: Thaw](#session-2-two-thaw)" in both and "**Heron** (retired)" in both


def test_full_detail_accounts_for_every_standing_move(journal):
    journal.given("roll wren vs 1\nnote X\nsay wren: A\noutcome\ntell B\nundo\namend 9: C\ndilemma D\ncomplicate\nend")
    numbers = re.findall(r"\*\*Move (\d+)\.\*\*", journal.text("recap", "--detail", "full"))
    assert list(map(int, numbers)) == [each["move"] for each in journal.json("log")["moves"]]


def told(text):
    """Every format, for a story that holds the text in each place where a user can put one."""
    name = " ".join(text.split())
    with scratch() as journal:
        for move in (["new", f"--gm={name}", "--", name], ["scene", "--", name], ["pc", "Wren", f"--player={name}"]):
            journal.text(*move)
        journal.given("pc Heron / Bold\nroll heron bold 0000 vs 0\noutcome\nroll wren 0000 vs 0")
        journal.text("rename", "heron", "bold", f"--to={name}")
        for move in (["tell"], ["say", "wren"]):
            journal.text(*move, f"--words={text}")
        journal.text("outcome", f"--words={text}")
        journal.given("dilemma X --physical\ncomplicate 2S").text("accept", f"--words={text}")
        journal.text("rename", "wren", f"--to={name}")
        journal.text("session", "--", name)
        pages = [PARSER.render(journal.text("recap", "--detail", detail)) for detail in ("rolls", "full")]
        return [Page(each) for each in (*pages, journal.text("recap", "--format", "html"))]


@pytest.fixture(scope="module")
def plain_pages():
    return told("Plainword")


@settings(max_examples=80)
@given(text=TEXT.filter(lambda text: text.strip() not in ("", "/", ":") and not text.strip().startswith("--")))
@example(text="# Boss")
@example(text="a\n----\n1. run\n\n    code\na | b\n-|-\n<b> ~~x~~ _y_ #")
def test_any_text_shows_as_typed_and_adds_no_element(plain_pages, text):
    squashed = "".join(text.split())
    for page, plain in zip(told(text), plain_pages, strict=True):
        assert page.tags == plain.tags
        story = "".join(page.text.split('{"move"')[0].split())
        assert story.count(squashed) >= plain.text.split('{"move"')[0].count("Plainword")


def test_the_page_grows_in_step_with_the_moves(journal):
    journal.given("\n".join(f"pc Extra {number} / Has a Long Aspect" for number in range(60)))
    sizes = [len(journal.given("give gm wren\n" * 100).text("recap", "--format", "html")) for _ in range(3)]
    assert sizes[2] - sizes[1] < 1.1 * (sizes[1] - sizes[0]) < 100 * 600
