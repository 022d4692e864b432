"""In every format, users' text stays text, and each passage appears once and in order."""

import json
import re
from contextlib import closing
from html.parser import HTMLParser
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from events.store.store import Store
from events.types.story import NoteMade
from projections.reports import board
from projections.table.seats import SCREEN
from projections.text.phrases import plain
from projections.timeline.frames import frames
from projections.timeline.timeline import Timeline
from tests.support.harness import CAST, scratch
from tests.support.player import any_move
from tests.support.recaps import book_pages
from tests.support.vaults import WIKILINK, block, has_sound_links, vault

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = [*"\\`*_[]()<>!#&;|~$%^@:-+=.\"' \t\n", "**", "1.", "2)", "a", "é", "雨", "ש", "<b>", "</script>", "&amp;"]
MARKUP += ["    ", "\n\n", "```", "---", "http://a.bc", "[x]: y", "{{ 7 }}", "\u00a0", "\u2028", "[[", "]]", "%%"]
MARKUP += [" picks the lock", ". i will", " heron", "www.a.com/_x_", " to@a.org"]
MARKUP += ["==", "||", "@everyone", "<@1>", "-# ", "\n>>> ", "#tag", " ^id", " Wren", ":zap:"]
TEXT = st.lists(st.sampled_from(MARKUP) | st.characters(exclude_categories=["Cc", "Cs"]), max_size=9).map("".join)
DISCORD_VERBATIM = r"(<\w+://[^\s>]*>|`[^`]*`)|\\([^\w\s]|_)"
# Each can follow any other.
MOVES = [
    *("tell", "say wren", "say heron", "ooc", "note", "dice d6", "about osric", "give gm wren"),
    *(
        "roll wren 0000 vs 1",
        "roll osric 0000 vs heron 0000",
        "compel wren debt --story",
        "roll wren 0000 vs heron 0000",
    ),
]
SOMETIMES = ["invoke wren debt --free", "invoke heron sees", "outcome wren", "outcome osric", "complicate", "accept"]
SOMETIMES += ["retire keeper --away", "return keeper", "thread Debt", "resolve debt", "end", "end --cliffhanger"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        # An address is a link to itself, or code.
        if tag not in ("br", "bdi", "code") and "://" not in dict(attrs).get("href", ""):
            self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def unescaped(text):
    """Whatever has no backslash before it."""
    return re.sub(r"(?s)\\.", "x", text)


def from_markdown(text):
    return Page(PARSER.render(text))


def from_html(text):
    return Page(text.split("<article>")[1].split("</article>")[0])


def from_discord(messages):
    """Discord takes a backslash before any sign, but pings without regard to it."""
    for message in messages:
        bare = re.sub(DISCORD_VERBATIM, lambda found: "x" if found[1] else "\\x", message)
        assert 0 < len(message.encode("utf-16-le")) // 2 <= 2000 and not re.search(r"(?<![\w.+-])@[^\u200b]", bare)
        assert not re.search(r"(?m)[|~_<[♠♣]|:\w+:|^\s*(?:>>>|-#|\d+\. )|```", unescaped(bare))
    text = re.sub(r"(?m)^(?:> |- |#+ )", "", "\n".join(messages)).replace("@\u200b", "@")
    return re.sub(rf"{DISCORD_VERBATIM}|\*", lambda found: (found[1] or "")[1:-1] or found[2] or "", text)


def from_obsidian(note):
    body = block(note)
    bare = re.sub(r"(?ms)\\.|^#+ |`[^`]*`|<\w+://[^>]*>|\]\([\w%.~/-]*\)", "x", WIKILINK.sub("x", body))
    assert not re.search(r"\[\[|%|==|\$|#|\^", bare)
    return from_markdown(WIKILINK.sub(lambda link: link[2] or link[1], body))


def stories(journal, *options):
    """The text that a reader of each format sees."""
    sessions = [note for name, note in vault(journal, *options).items() if name.startswith("Session ")]
    return [
        from_markdown(journal.text("recap", *options)).text,
        from_html(journal.text("recap", "--format", "html", *options)).text,
        from_discord(journal.json("recap", "--format", "discord", *options)["messages"]),
        "".join(from_obsidian(note).text for note in sessions),
    ]


def squashed(text):
    return "".join(text.split())


@settings(max_examples=20)
@given(
    texts=st.lists(TEXT, min_size=3, max_size=14),
    seed=st.integers(0, 99),
    detail=st.sampled_from(["story", "rolls", "full"]),
    gm=st.booleans(),
)
def test_each_passage_appears_once_and_in_order(texts, seed, detail, gm):
    random, expected, facts = Random(seed), [], []
    with scratch() as journal:
        journal.given(CAST + "dilemma Cross")
        for place, text in enumerate(texts):
            words = f"Q{place}q {text} z{place}Z"
            for move in (*random.sample(SOMETIMES, 2), random.choice(MOVES)):
                if journal.shell(*move.split(), f"--words={words}").status == 0:
                    break
            else:
                raise AssertionError(move)
            if move.startswith("end"):
                journal.given("session")
            is_left_out = (move == "note" and not gm) or (move == "ooc" and detail != "full")
            if move.startswith(("about", "thread")):
                facts += [] if detail == "story" else [squashed(words).casefold()]
            elif not is_left_out:
                expected.append(squashed(words).casefold())
        options = ("--detail", detail, *["--gm"] * gm)
        for told in stories(journal, *options):
            found = [each[0] for each in re.finditer(r"q(\d+)q.*?z\1z", squashed(told).casefold())]
            # A fact is in the aside, after its whole paragraph.
            assert [each for each in found if each not in facts] == expected and len(found) == len(expected + facts)
        # A PDF gives back neither the characters that no font has nor the order of right-to-left text.
        in_book = squashed("".join(book_pages(journal, *options))).casefold().partition("whoiswhopcs")[0]
        marks = [mark for each in expected for mark in re.findall(r"^q\d+q|z\d+z$", each)]
        assert [each for each in re.findall(r"q\d+q|z\d+z", in_book) if each in marks] == marks
        assert all(each in in_book for each in (*expected, *facts) if each.isascii() and len(each) < 30)


@pytest.mark.parametrize("view", [[], ["--gm"]])
@pytest.mark.parametrize("detail", ["story", "rolls", "full"])
def test_table_talk_is_in_no_format_below_full_detail(journal, detail, view):
    journal.given("roll wren vs 1\nooc Pizza\nstar 8\namend 8: Pizza now\ninsert 6 ooc Pizza\nend\nooc Pizza\nsession")
    options = ("--detail", detail, *view)
    written = [journal.text("recap", "--format", form, *options) for form in ("markdown", "html", "discord")]
    written.append("".join(vault(journal, *options).values()))
    assert [text.count("Pizza") for text in written] == ([3, 6, 3, 3] if detail == "full" else [0] * 4)


def everywhere(text):
    """Every format, for a story that holds the text in each place where a user can put one."""
    name = " ".join(text.split())
    with scratch() as journal:
        for move in (["new", f"--gm={name}", "--", name], ["scene", "--", name], ["pc", "Abe", f"--player={name}"]):
            journal.text(*move)
        journal.given("pc Heron / Bold\nroll heron bold 0000 vs 0\noutcome\nroll abe 0000 vs 0")
        journal.text("rename", "heron", "bold", f"--to={name}")
        for move in (["tell"], ["say", "abe"], ["outcome"], ["about", "heron"]):
            journal.text(*move, f"--words={text}")
        journal.given("dilemma X --physical\ncomplicate 2S").text("accept", f"--words={text}")
        journal.text("rename", "abe", f"--to={name}")
        journal.text("session", "--", name)
        notes = vault(journal)
        assert has_sound_links(journal.path.with_name("vault"))
        from_discord(journal.json("recap", "--format", "discord")["messages"])
        page = journal.text("recap", "--format", "html")
        assert json.loads(page.split('type="application/json">')[1].split("</script>")[0])
        pages = [from_markdown(journal.text("recap", "--detail", detail)) for detail in ("rolls", "full")]
        note = from_obsidian(notes["Session 1"])
        # A name with signs in it is linked in Markdown's way, and an empty line parts a paragraph.
        note.tags = [tag for tag in note.tags if tag not in ("a", "p")]
        return [*pages, from_html(page), note]


NO_NAMES = ("", "/", ":", "-", "2", "heron")


@pytest.fixture(scope="module")
def plain_pages():
    return everywhere("Plainword")


@settings(max_examples=20)
@given(text=TEXT.filter(lambda text: text.strip() not in NO_NAMES and text.strip()[:2] != "--"))
@example(text="# Boss")
@example(text="##")
@example(text="&amp;")
@example(text="www.a.com/_x_$\\")
@example(text="www.a.com/_x_http://a.bc")
@example(text="a\n----\n1. run\n\n    code\na | b\n-|-\n<b> ~~x~~ _y_ #")
@example(text="![[a]] %%b%% ==c== $d$ #e ^f")
def test_any_text_shows_as_typed_and_adds_no_element(plain_pages, text):
    # Quotes round a line of dialogue are exchanged for the recap's own.
    wanted = squashed(text).lower().strip("\"'“”‘’«».!?")
    for page, usual in zip(everywhere(text), plain_pages, strict=True):
        assert page.tags == usual.tags
        assert squashed(page.text).lower().count(wanted) >= usual.text.count("Plainword")


def test_emphasis_is_let_through_only_on_request(journal):
    journal.text("tell", "--words=*so* _very_ **cold**, snake_case_name 2*3*4 * a * ~~b~~ `c` これは*雨*です")
    journal.given("scene *Title*")
    rest = ", snake_case_name 2*3*4 * a * ~~b~~ `c` これは"
    assert all(f"*So* _very_ **cold**{rest}*雨*です。" in told for told in stories(journal))
    assert all(f"So very cold{rest}雨です。" in told and "*Title*" in told for told in stories(journal, "--emphasis"))
    marked = "<em>So</em> <em>very</em> <strong>cold</strong>"
    assert marked in PARSER.render(journal.text("recap", "--emphasis"))
    assert marked in journal.text("recap", "--emphasis", "--format", "html")
    assert "*So* *very* **cold**" in journal.json("recap", "--emphasis", "--format", "discord")["messages"][0]
    assert "*So* *very* **cold**" in vault(journal, "--emphasis")["Session 1"]


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/wren_alder/*map*?a=1&b=~2#top",
        "https://example.org/wiki/Heron_(bird)",
        "www.example.org/Heron/_x_",
        "example.com",
        "https://example.org/@osric",
        "wren_alder@example.org",
    ],
)
@pytest.mark.parametrize("line", ["> {}", "> map at {}", "wren: see {}, then go", "thread Read {}"])
def test_an_address_is_never_altered(journal, address, line):
    journal.given(line.format(address) + "\nend")
    written = [journal.text("recap", "--emphasis", "--format", form) for form in ("markdown", "discord")]
    for text in (
        *written,
        vault(journal)["Session 1"],
        journal.json("previously")["text"],
        *stories(journal, "--emphasis"),
    ):
        if "[Read" not in text and "|Read" not in text:
            assert re.search(rf"(?:^|[\s<`]){re.escape(address)}(?:$|[\s>`,*])", text), text


def test_in_discord_an_aside_stays_with_its_paragraph(journal):
    journal.given("".join(f"roll wren 0000 vs 0: {'Word ' * (30 + number)}\no: End.\n" for number in range(40)))
    messages = journal.json("recap", "--format", "discord")["messages"]
    assert len(messages) > 5 and all(each.count("End.") == each.count("End.\n> Wren: ") for each in messages)


def test_messages_are_split_between_passages_and_keep_a_heading_with_its_text(journal):
    journal.given("".join(f"scene Place {number}\ntell {'Word ' * 90}end{number}.\n" for number in range(20)))
    messages = journal.json("recap", "--format", "discord")["messages"]
    assert 5 <= len(messages) <= 7 and all(re.search(r"end\d+\.$", each) for each in messages)
    assert all(each in journal.text("recap", "--format", "discord") for each in messages)


@pytest.mark.parametrize(
    ("words", "ending"),
    [("One more sentence. " * 400, "sentence."), ("Word " * 1500, "Word"), ("*|" * 3000, ""), ("😀" * 3000, "😀")],
    ids=["sentences", "words", "signs", "emoji"],
)
def test_a_long_passage_is_cut_at_the_best_place(journal, words, ending):
    journal.text("say", "wren", f"--words={words}")
    messages = journal.json("recap", "--format", "discord")["messages"]
    assert squashed(words) in squashed(from_discord(messages))
    assert len(messages) > 3 and all(each.endswith(ending) for each in messages[2:-1])


def test_the_page_holds_only_what_each_move_changed(journal):
    aspects = " / ".join(f"Aspect {number}x" for number in range(100))
    journal.given("".join(f"pc Extra{number}x / {aspects}\n" for number in range(20)))
    sizes = [len(journal.given("give gm extra1x\n" * 100).text("recap", "--format", "html")) for _ in range(2)]
    assert sizes[1] - sizes[0] < 100 * 400


def letters(text):
    return sorted(re.sub(r"[^\w●○]", "", text.replace(" rolls ", " ")))


@pytest.mark.parametrize("seed", range(3))
def test_the_replays_changes_add_up_to_the_table_in_a_random_campaign(journal, seed):
    random = Random(seed)
    for number in range(100, 220):
        journal.type(any_move(journal.whole_table, random, number))
    for options in (["--session", "last", "--gm"], ["--detail", "full"]):
        assert all(stories(journal, *options))
    page = journal.given("session").text("recap", "--format", "html", "--detail", "full")
    rows, shown = {}, {}
    for move, _, changes, *_ in json.loads(page.split('type="application/json">')[1].split("</script>")[0]):
        rows = {key: rows.get(key, {}) | changes.get(key, {}) for key in rows | changes if changes.get(key, True)}
        shown[move] = {
            key: letters(
                Page(" ".join(text for part, text in row.items() if text and part not in ("face", "holds"))).text
            )
            for key, row in rows.items()
        }
    with closing(Store.open(journal.path)) as store:
        for frame in frames(Timeline(store, store.last().head), 1, SCREEN):
            if frame.table.session.open and not isinstance(frame.event, NoteMade):
                table = {row.key: letters(plain([*row.label, *row.phrase])) for row in board.rows(frame.table)}
                assert shown[frame.number] == table, frame.number
