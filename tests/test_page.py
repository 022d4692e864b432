"""The HTML recap in a real browser."""

import pytest
from playwright.sync_api import sync_playwright

from tests.harness import needs


@pytest.fixture(scope="module")
def browser():
    program = needs("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def address(journal, tmp_path):
    journal.given("roll wren 0000 vs 1: <img src=x> </script>\ninvoke wren debt\nretire osric\nnote Hushword")
    journal.given("dilemma Cross\ncomplicate\ntell " + "Longword" * 40).text("recap", "--output", "recap.html")
    return (tmp_path / "recap.html").as_uri()


def test_stepping_and_scrubbing(browser, address):
    page, trouble, requests = browser.new_page(), [], []
    page.on("console", trouble.append)
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    assert page.inner_text("#position") == "Move 1 (1 of 13)"
    page.click("#next")
    page.keyboard.press("ArrowRight")
    assert "Osric Pell joins" in page.inner_text("#move")
    page.fill("#scrub", "8")
    assert "2 FP" in page.inner_text("#table") and "Osric" not in page.inner_text("#table")
    page.click("#back")
    page.click("#back")
    assert "<img src=x> </script>" in page.inner_text("#move") and "Osric" in page.inner_text("#table")
    page.press("#scrub", "End")
    assert "Complications" in page.inner_text("#table")
    assert (trouble, requests) == ([], [address]) and "Hushword" not in page.content()


def test_it_reads_on_a_phone_without_javascript(browser, address):
    phone = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}
    page = browser.new_page(java_script_enabled=False, **phone)
    page.goto(address)
    assert "Wren Alder succeeds" in page.inner_text("article") and page.is_hidden("#replay")
    page = browser.new_page(**phone)
    page.goto(address)
    page.fill("#scrub", "12")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
