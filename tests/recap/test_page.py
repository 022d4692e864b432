"""The HTML recap in a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.harness import needs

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
    assert page.inner_text("#position") == "Move 1 (1 of 16)"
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
    expect(page.locator("#position")).to_have_text("Move 9 (9 of 16)")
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
    for _ in range(16):
        boxes.append(page.locator("#next").bounding_box())
        for part in ("#next", "#back", "#table"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        page.tap("#next")
    assert boxes == boxes[:1] * 16 and page.evaluate("document.documentElement.scrollWidth") == 360


def test_it_reads_without_javascript(opened):
    page = opened(java_script_enabled=False, **PHONE)
    assert "Wren Alder succeeds" in page.inner_text("article") and page.is_hidden("#replay")


def test_the_replay_shows_the_corrected_story(journal, opened):
    journal.given("strike 13\namend 16: Mended.\ninsert 15 tell Put in.")
    page = opened(at="#move-19")
    assert page.inner_text("#move") == "Put in."
    page.press("#scrub", "End")
    assert (page.inner_text("#move"), page.inner_text("#position")) == ("Mended.", "Move 16 (16 of 16)")


def test_a_hebrew_name_does_not_reorder_its_line(journal, opened):
    journal.given("pc שרה\nnpc ليلى\nroll שרה +000 vs ليلى -000: picks lock\ninvoke שרה sees\noutcome: opens")
    page = opened(at="#move-20")
    for selector, texts in (
        ("p:has([data-move='21'])", ["שרה", "picks", "prevails", "ليلى", "Opens"]),
        ("#move", ["3", "ليلى", "−1"]),
    ):
        page.add_style_tag(content="p { white-space: nowrap !important }")
        edges = page.evaluate(LEFT_EDGES, [selector, texts])
        assert edges == sorted(edges), texts


def test_aspects_with_commas_can_be_told_apart(journal, opened):
    journal.given("pc Una / Tall, Dark / Loud, Proud")
    page = opened(at="#move-17")
    assert "Tall, Dark · Loud, Proud" in page.inner_text("article")
    assert page.locator("#table .aspect").all_inner_texts()[-2:] == ["Tall, Dark", "Loud, Proud"]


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
