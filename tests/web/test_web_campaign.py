"""The desk, the whole campaign, pictures and the screen."""

import re
from pathlib import Path

from playwright.sync_api import expect
from pypdf import PdfReader

from journal.moves.catalog import MOVES
from tests.support.phones import LAPTOP, TELEVISION, story
from tests.support.pictures import drawn, stored

WATCH = """() => {
  window.redrawn = new Set();
  return import("./pages/core/panel.js").then(({ Panel }) => {
    const draw = Panel.prototype.draw;
    Panel.prototype.draw = function () { redrawn.add(this.localName); draw.call(this); };
    const note = ({ target }) => target.parentElement.closest("table-story") && redrawn.add("table-story");
    new MutationObserver((all) => all.forEach(note)).observe(page, { subtree: true, childList: true });
  });
}"""


def test_every_move_that_a_seat_may_make_has_a_control(device, server, journal):
    journal.say("session --rules core")
    gm = device(server.gm, LAPTOP).open("All moves")
    controls = gm.front.locator("table-moves button")
    expect(controls).to_have_count(len(MOVES) - 1)
    assert set(controls.evaluate_all("all => all.map((each) => each.dataset.key)")) == set(MOVES) - {"new"}
    for name in set(MOVES) - {"new", "reveal"}:
        gm.page.evaluate("async (name) => (await import('./pages/ui/form.js')).openForm(name)", name)
        expect(gm.front.locator("[type=submit]")).to_be_visible()
        gm.check(f"form-{name}").page.keyboard.press("Escape")
    offs = gm.front.locator("table-moves .off").evaluate_all("all => all.map((each) => each.title)")
    assert len(offs) > 5 and all(len(each.split()) > 3 for each in offs)


def test_the_desk_works_by_keyboard_and_typing_redraws_one_panel(device, server, journal):
    journal.given("clock Tide 4\nnote Hush")
    gm = device(server.gm, LAPTOP).sees("Hush")
    keyboard = gm.page.keyboard
    gm.page.evaluate(WATCH)
    keyboard.type("/roll wr")
    keyboard.press("Tab")
    expect(gm.field("Type any move")).to_have_value("roll wren ")
    assert gm.page.evaluate("[...redrawn]") == ["table-line"]
    keyboard.type("0000 vs 2\n")
    gm.sees("Wren Alder rolls").open("Prep")
    for name in ("Tide +1", "Reveal move 8", "Show the table"):
        gm.button(name).wait_for()
        for _ in range(150):
            if gm.button(name).evaluate("each => each === document.activeElement"):
                break
            keyboard.press("Tab")
        keyboard.press("Enter")
    gm.open("Story").sees("Revealed").sees("1/4")


def test_the_whole_campaign_is_scrolled_searched_corrected_and_downloaded(device, server, journal):
    journal.given("say wren: A first wrod.\nnote Hush\n" + "tell Rain.\n" * 130 + "end\nsession")
    jo = device(server.seat("Jo")).sees("Rain.").lacks("wrod")
    while "begins" not in jo.front.locator("table-story").inner_text()[:200]:
        jo.front.get_by_label("The story").evaluate("list => list.scrollTo(0, 0)")
    jo.sees("wrod").tap("Latest ↓")
    gm = device(server.gm, LAPTOP).tap("Search").fill("Search the whole story", "wrod").sees("S1").check("search")
    gm.tap("Options for move 7", "Correct").fill("Words", "A first word.").send("Correct it")
    assert story(journal)[6] == "Wren Alder: A first word."
    jo.open("More")
    for each, is_secret in {jo: False, gm: True}.items():
        each.tap("Recaps", *(["The GM's, with secrets"] if is_secret else []))
        with each.sees("A first word.").page.expect_download() as download:
            each.tap("Page")
        saved = Path(download.value.path()).read_text("utf-8")
        assert "A first word." in saved and ("Hush" in saved) == is_secret
        assert ("GM only" in download.value.suggested_filename) == is_secret
    with gm.page.expect_download() as download:
        gm.tap("The table's copy").sees("A first word.").tap("The book (PDF)")
    book = "".join(page.extract_text() for page in PdfReader(download.value.path()).pages)
    assert "A first word." in book and "Hush" not in book


def test_a_picture_goes_from_a_phone_to_the_screen_and_is_fetched_once(device, server, journal):
    screen, fetched = device(server.screen, TELEVISION), []
    screen.page.on("request", lambda sent: "/api/picture/" in sent.url and fetched.append(sent.url))
    jo = device(server.seat("Jo")).tap("Add a picture")
    Path("notes.png").write_text("No picture.")
    jo.front.get_by_label("Choose a picture").set_input_files("notes.png")
    jo.sees("JPEG").front.get_by_label("Take a photo").set_input_files(drawn("face.png", size=(600, 400)))
    jo.sees("Choose another").pick("Portrait of", "Wren Alder").check("upload").send("Play it")
    expect(screen.front.locator(".shown img")).to_be_visible()
    expect(screen.check("screen-picture").front.locator(".portrait img")).to_be_visible()
    journal.say("tell Play goes on.")
    expect(screen.sees("Play goes on.").front.locator(".shown")).to_have_count(0)
    assert len(fetched) == len(stored(journal)) == 1


def test_the_screen_fits_a_crowd_and_long_narration(device, server, journal):
    journal.given("".join(f"pc Name{each} / One Thing / Another Thing\nnpc Other{each}\n" for each in range(6)))
    journal.given("clock Tide 4\ntell " + "The river runs on. " * 60 + "Fin.")
    screen = device(server.screen, TELEVISION).sees("Fin.").sees("Tide").check("screen-crowd")
    for each in (screen.front.locator(".cast > li").last, screen.front.locator(".lines > li").last):
        expect(each).to_be_in_viewport(ratio=0.99)


def test_a_browser_that_is_too_old_says_so(device, server):
    old = device(None)
    old.context.add_init_script("delete Object.fromEntries; delete Array.prototype.at")
    for path in (f"screen#{server.screen}", f"#{server.join}"):
        old.new_tab(path).sees("too old")


def test_seats_are_taken_left_and_listed_as_they_change(device, server, journal):
    journal.say("retire wren --away")
    gm = device(server.gm, LAPTOP).tap("Seats").sees("Nobody has joined")
    jo = device(server.join).fill("Your name", "ada").tap("Join").sees("GM").fill("Your name", "Jo").tap("Join")
    gm.sees("Jo")
    jo.send("Bring back Wren Alder").open("More").tap("Leave seat", "Leave the seat").sees("Take a seat")
    gm.sees("Nobody has joined")
    assert re.match("Wren Alder (returns|is back)", story(journal)[-1])


def test_a_card_lists_the_latest_items_and_the_sheet_lists_them_all(device, server, journal):
    journal.given("".join(f"item Gem{number}x --with wren\n" for number in range(10)) + "> Rain.\n" * 40)
    gm = device(server.gm, LAPTOP).sees("Gem9x, and 2 more").lacks("Gem0x")
    gm.front.locator("table-cast .pc button").first.click()
    gm.sees("Holds Gem0x, Gem1x")
