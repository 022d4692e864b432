"""The HTML recap in a real browser."""

import io
import re

import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

from tests.support.harness import needs
from tests.support.pictures import drawn

PHONE = {"viewport": {"width": 360, "height": 640}, "color_scheme": "dark", "has_touch": True}
# The left edge of each text, in the first element that matches.
LEFT_EDGES = """([selector, texts]) => texts.map((text) => {
    const walker = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(text));
    const range = new Range(), start = walker.currentNode.data.indexOf(text);
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + text.length);
    return range.getBoundingClientRect().left;
})"""


@pytest.fixture(scope="module")
def browser():
    program = needs("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser, journal, tmp_path):
    """Writes the page and opens it. Any error or other request fails the test."""
    pages, trouble = [], []

    def open_page(*options, at="", **device):
        journal.text("recap", "--output", "recap.html", *options)
        address, page = (tmp_path / "recap.html").as_uri(), browser.new_page(**device)
        page.on("console", trouble.append)
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url == address or trouble.append(request.url))
        page.goto(address + at)
        pages.append(page)
        return page

    journal.given("roll wren 0000 vs 1: <img src=x> </script>\ninvoke wren debt\nretire osric\nnote Hushword")
    journal.given("dilemma Cross\ncomplicate\ntell " + "Longword" * 140 + "\nsession\nscene The mill\ntell Last.")
    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def test_stepping_and_scrubbing(opened):
    page = opened()
    assert page.inner_text("#position") == "Move 1 (1 of 15)"
    page.click("#next")
    page.keyboard.press("ArrowRight")
    assert "Osric Pell joins" in page.inner_text("#move") and page.url.endswith("#move-3")
    page.fill("#scrub", "8")
    assert "2 FP" in page.inner_text("#table") and "Osric" not in page.inner_text("#table")
    page.click("#back")
    page.click("#back")
    assert "<img src=x> </script>" in page.inner_text("#move") and "Osric" in page.inner_text("#table")
    page.press("#scrub", "End")
    assert "Complications" in page.inner_text("#table") and "Hushword" not in page.content()
    page.wait_for_url("**#move-16")


def test_a_tap_opens_the_replay_and_the_replay_leads_back(opened):
    page = opened(**PHONE)
    page.tap("article >> text=leaves the story")
    expect(page.locator("#position")).to_have_text("Move 9 (9 of 15)")
    assert page.url.endswith("#move-9") and page.is_visible("#table")
    page.go_back()
    expect(page.locator("#replay")).to_be_hidden()
    page = opened(at="#move-15", **PHONE)
    page.tap("#next")
    page.tap("#to-story")
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator("article >> text=Last.")).to_be_in_viewport()


def test_jumping_to_a_session_a_scene_or_a_move(opened):
    page = opened()
    for label, move in (("Session 2", 14), ("\u2003The landing", 6)):
        page.select_option("#places", index=page.locator("option").all_text_contents().index(label))
        assert page.url.endswith(f"#move-{move}")
    for typed in ("12", "99"):
        page.fill("#number", typed)
        page.press("#number", "Enter")
        assert page.inner_text("#position").startswith("Move 12 ")
    assert "not in this story" in page.evaluate("number.validationMessage")


def test_on_a_phone_the_buttons_stay_put_with_the_table_in_view(opened):
    page, boxes = opened(at="#move-1", **PHONE), []
    for _ in range(15):
        boxes.append(page.locator("#next").bounding_box())
        for part in ("#next", "#back", "#shown"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        page.tap("#next")
    assert boxes == boxes[:1] * 15 and page.evaluate("document.documentElement.scrollWidth") == 360


def test_it_reads_without_javascript(opened):
    page = opened(java_script_enabled=False, **PHONE)
    assert "vs 1, success" in page.inner_text("article") and page.is_hidden("#replay")


def test_the_replay_shows_the_corrected_story(journal, opened):
    journal.given("strike 13\namend 16: Mended.\ninsert 15 tell Put in.")
    page = opened(at="#move-19")
    assert page.inner_text("#move") == "Put in."
    page.press("#scrub", "End")
    assert (page.inner_text("#move"), page.inner_text("#position")) == ("Mended.", "Move 16 (15 of 15)")


def test_a_hebrew_name_does_not_reorder_its_line(journal, opened):
    journal.given("pc שרה\nnpc ليلى\nroll שרה +000 vs ليلى -000: picks lock\ninvoke שרה sees\noutcome: opens")
    page = opened(at="#move-20")
    for selector, texts in (
        ("p:has([data-move='21'])", ["שרה", "picks", "Opens"]),
        (".aside [data-move='21']", ["שרה", "vs", "ليلى", "−1"]),
        ("#move", ["3", "ليلى", "−1"]),
    ):
        page.add_style_tag(content="p { white-space: nowrap !important }")
        edges = page.evaluate(LEFT_EDGES, [selector, texts])
        assert edges == sorted(edges), texts


def test_aspects_with_commas_can_be_told_apart(journal, opened):
    journal.given("pc Una / Tall, Dark / Loud, Proud")
    page = opened(at="#move-17")
    assert "Tall, Dark · Loud, Proud" in page.inner_text("article")
    assert {"Tall, Dark", "Loud, Proud"} < set(page.locator("#table .aspect").all_inner_texts())


def test_a_gms_page_says_so_and_marks_each_secret(journal, opened):
    journal.given("npc Spy --secret\naspect wren Cursed --secret\nreveal spy")
    page = opened("--gm", at="#move-18")
    assert page.inner_text("h1 + p").startswith("For the GM only.")
    assert [text.split(":")[0] for text in page.locator("article .secret").all_inner_texts()] == [
        *("GM's note", "Secret", "Secret")
    ]
    assert page.is_visible("#move.secret") and page.locator("#table .secret").count() == 3
    page.click("#next")
    assert not page.is_visible("#move.secret") and page.locator("#table .secret").count() == 2


@pytest.fixture
def long(journal, opened):
    """Six more sessions, each several screens long."""
    for session in range(3, 9):
        scenes = (
            f"scene Place {session}{scene}\n" + "".join(f"wren: Line {session}{scene}{line}.\n" for line in range(10))
            for scene in range(3)
        )
        journal.given("session\n" + "".join(scenes))
    return opened


@pytest.mark.parametrize("detour", ["contents", "story"])
def test_back_returns_to_the_passage_that_was_tapped(long, detour):
    page = long(at="#move-7", **PHONE)
    page.tap("#to-story")
    if detour == "contents":
        page.tap("#tools >> text=Contents")
        page.tap("#contents >> text=Session 3")
    page.tap("text=Line 715")
    expect(page.locator("#move")).to_contain_text("Line 715")
    page.go_back()
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator("article >> text=Line 715")).to_be_in_viewport()


def test_the_contents_are_in_reach_from_anywhere_and_list_scenes(long):
    page = long(**PHONE)
    page.locator("text=Line 729").scroll_into_view_if_needed()
    expect(page.locator("#tools >> text=Contents")).to_be_in_viewport()
    page.tap("#tools >> text=Contents")
    page.tap("#contents >> text=Place 41")
    expect(page.locator("#contents")).to_be_hidden()
    assert 0 <= page.locator("h3 >> text=Place 41").bounding_box()["y"] < 60


def test_the_replay_follows_the_reader(long):
    page = long()
    page.evaluate("document.getElementById('session-5').scrollIntoView()")
    page.click("#next")
    assert "Place 50" in page.inner_text("#move")
    expect(page.locator("#session-5")).to_be_in_viewport()
    page.mouse.move(300, 300)
    page.mouse.wheel(0, 2500)
    expect(page.locator("#move")).to_contain_text(re.compile(r"(?:Line|Place|Session) 6"))


def test_a_scene_from_the_menu_lands_at_the_top(long):
    page = long()
    page.select_option("#places", index=page.locator("option").all_text_contents().index("\u2003Place 61"))
    assert 0 <= page.locator("h3 >> text=Place 61").bounding_box()["y"] < 60


def test_each_card_in_an_aside_opens_its_own_move(journal, opened):
    journal.given("concede\ndilemma Again --physical\ncomplicate 6S: A chain.\nplay AC\nplay 3C")
    page = opened(**PHONE)
    page.tap(".aside >> text=3♣")
    expect(page.locator("#position")).to_contain_text("Move 21 ")


@pytest.mark.parametrize("size", [(360, 640), (844, 340)])
def test_a_late_move_shows_its_words_its_roll_and_the_pcs_before_old_npcs(journal, opened, size):
    journal.given("concede\n" + "".join(f"npc Extra{each}x / Dull\n" for each in range(30)))
    journal.given("pc Una\nroll una 0000 vs 1: " + "She climbs. " * 15)
    page = opened(at="#move-49", viewport=dict(zip(("width", "height"), size, strict=True)))
    for part in ("#move", "dt >> text=Open roll", "dt >> text=Una", "#next"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_note_that_the_reader_cannot_see_is_no_step(opened):
    page = opened(at="#move-9")
    page.click("#next")
    assert page.inner_text("#position").startswith("Move 11 ")


def test_where_the_replay_covers_the_story_it_keeps_the_focus_until_escape(opened):
    page = opened(at="#move-7", viewport={"width": 1024, "height": 700})
    for key in ("Shift+Tab",) * 12 + ("Tab",) * 12:
        page.keyboard.press(key)
        assert page.evaluate("document.getElementById('replay').contains(document.activeElement)")
    page.keyboard.press("Escape")
    expect(page.locator("#replay")).to_be_hidden()


@pytest.mark.parametrize(
    ("width", "media", "is_beside"), [(1280, "screen", True), (700, "print", True), (360, "screen", False)]
)
def test_an_aside_stands_in_the_margin_where_there_is_room(opened, width, media, is_beside):
    page = opened(viewport={"width": width, "height": 800})
    page.emulate_media(media=media)
    words, aside = (page.locator(".beat").first.locator("p").nth(at).bounding_box() for at in (0, 1))
    assert (aside["x"] > words["x"] + words["width"]) == is_beside != (aside["y"] > words["y"] + 20)


@pytest.mark.parametrize("way", ["close", "outside", "back"])
def test_the_contents_close_and_leave_the_reader_where_they_were(long, way):
    page = long(**PHONE)
    page.locator("text=Line 529").scroll_into_view_if_needed()
    page.tap("#tools >> text=Contents")
    expect(page.locator("#contents")).to_be_visible()
    {"close": lambda: page.tap("#close"), "outside": lambda: page.touchscreen.tap(3, 300), "back": page.go_back}[way]()
    expect(page.locator("#contents")).to_be_hidden()
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator("text=Line 529")).to_be_in_viewport()


def test_the_last_scene_is_where_the_contents_lead_and_no_button_covers_its_end(opened):
    page = opened(**PHONE)
    page.tap("#tools >> text=Contents")
    page.tap("#contents >> text=The mill")
    page.tap("#to-replay")
    expect(page.locator("#move")).to_contain_text("The mill")
    page.tap("#to-story")
    expect(page.locator("#replay")).to_be_hidden()
    page.evaluate("scrollTo(0, 1e6)")
    last = page.locator("article li").last.bounding_box()
    assert last["y"] + last["height"] < page.locator("#tools").bounding_box()["y"] and page.is_visible("#hint")


def test_back_to_the_story_leaves_no_replay_in_history(opened):
    page = opened(**PHONE)
    page.tap("article >> text=Last.")
    page.tap("#back")
    page.tap("#to-story")
    page.wait_for_url("**#story-15")
    page.go_back()
    assert "#move" not in page.url


def test_printing_with_the_contents_open_prints_the_book(opened):
    page = opened(at="#contents")
    assert "Last." in "".join(each.extract_text() for each in PdfReader(io.BytesIO(page.pdf())).pages)


def test_pictures(journal, opened):
    journal.given(f"place Weir\npicture {drawn('weir.png', (0, 0, 0, 0), (400, 300), 'RGBA')} --of weir")
    journal.given(f"picture {drawn('face.png')} --of wren\nitem Oar --with wren\npicture weir.png: Again.")
    journal.given("".join(f"wren: Line {each}x.\n" for each in range(60)))
    page = opened(at="#move-60", color_scheme="dark")
    page.wait_for_timeout(400)
    assert page.inner_text("#position").startswith("Move 60 ")
    assert "holds Oar" in page.inner_text("#table") and page.locator("#table dt img").count() == 1
    first, again = page.locator(".picture img").all()
    assert first.bounding_box()["width"] == again.bounding_box()["width"] > 700
    expect(first).to_have_css("background-color", "rgb(255, 255, 255)")
    first.click()
    assert page.locator("#large img").bounding_box()["width"] > 1200
    page.click("#large")
    page.click("text=Again.")
    expect(page.locator("#move img")).to_be_visible()
    plain = opened(java_script_enabled=False)
    assert plain.locator("img:visible").count() == 2 and plain.is_visible("text=Again.")


def test_the_replay_drops_what_was_over_before_this_scene(journal, opened):
    journal.given("concede\nroll wren 0000 vs 1\noutcome\nscene Later\ntell On.")
    page = opened(at="#move-19")
    assert all(each in page.inner_text("#table") for each in ("Last roll", "Dilemma"))
    page.press("#scrub", "End")
    assert not re.search("Last roll|Dilemma", page.inner_text("#table"))
