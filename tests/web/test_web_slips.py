"""No slip of a finger or of the network leaks a secret, loses a move or makes a wrong one."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import LAPTOP, story
from tests.support.pictures import drawn


def middle(device, name):
    box = device.button(name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_televisions_address_never_opens_the_gms_page(device, server, journal):
    journal.say("note Hush")
    laptop = device(server.gm, LAPTOP).sees("Hush")
    desk = laptop.page
    laptop.new_tab(f"screen#{server.screen}").sees("Wren Alder")
    desk.reload()
    expect(desk.locator("body")).to_contain_text("Hush")
    laptop.new_tab("screen").sees("Wren Alder").lacks("Hush")
    for elsewhere in (f"#{server.screen}", f"#{server.gm}", f"screen#{server.gm}"):
        laptop.new_tab(elsewhere).sees("Ask the GM").lacks("Hush")
    laptop.new_tab().sees("Ask the GM").lacks("Hush")


def test_a_secret_is_corrected_in_its_own_form_and_stays_secret(device, server, journal):
    journal.say("npc Eel Preist / Speaks for the River / Slippery --secret")
    gm = device(server.gm).tap("Options for move 7", "Correct")
    expect(gm.field("Aspects")).to_have_value("Speaks for the River\nSlippery")
    gm.sees("It stays secret").fill("Name", "Eel Priest").send("Correct it")
    assert "Eel Priest, an NPC: Speaks for the River, Slippery" in story(journal)[6]
    assert "Eel" not in str(server.changes(server.screen))


def test_a_reveal_shows_all_that_the_table_will_see(device, server, journal):
    journal.say("item Ledger --secret: It lists every bribe.")
    gm, jo = device(server.gm, LAPTOP).open("Prep").tap("Reveal move 7").check("reveal"), device(server.seat("Jo"))
    shown = gm.sees("It lists every bribe.").front.locator(".passage").inner_text()
    gm.send("Show the table")
    expect(jo.front.locator(".passage").last).to_have_text(shown, use_inner_text=True)


@pytest.mark.parametrize("control", ["Outcome", "Invoke +2"])
def test_a_waiting_move_never_lands_on_another_roll(device, server, journal, control):
    jo = device(server.seat("Jo")).open("Roll").send("3", "Roll").online(False)
    jo.fill("What happens?", "She slips past.").tap(control).sees("Waiting to be sent")
    journal.given("outcome\nroll wren 0000 vs 2")
    jo.online().sees("Not played").sees("over").sees("She slips past.").check("refused")
    assert (journal.table["move"], journal.points["Wren"]) == (9, 3)
    jo.send("Narrate those words")
    assert story(journal)[-1] == "She slips past."


def test_waiting_moves_outlive_their_tab_and_are_sent_once_in_order(device, server, journal):
    jo = device(server.seat("Jo")).open("More").online(False)
    jo.tap("New place").fill("Name", "Mill").tap("Play it")
    expect(jo.page.locator("dialog")).to_be_hidden()
    jo.tap("New thread").fill("Name", "Who paid?").tap("Play it").sees("Waiting to be sent: New thread")
    jo.page.close()
    jo.online().new_tab().new_tab().sees("Who paid?").settled()
    assert story(journal)[6:] == ["A new place: Mill.", "A new thread: Who paid?"]


def test_a_roll_of_real_dice_made_with_the_server_down_is_shown_and_rerolled_by_hand(device, server, journal):
    jo = device(server.seat("Jo")).open("Roll").tap("3", "plus", "plus", "minus", "blank")
    server.kill()
    jo.tap("Roll").sees("Waiting to be sent")
    jo.page.route("**/api/move", lambda route: route.abort())
    server.start()
    jo.page.reload()
    jo.page.unroute("**/api/move")
    jo.sees("Wren Alder fails against 3").send("Reroll", "plus", "plus", "plus", "plus", "Reroll with these")
    assert "[+ + + +]" in story(journal)[-1] and journal.table["move"] == 8


def test_a_table_that_types_its_dice_is_asked_for_both_sides(device, server, journal):
    journal.say("session --dice typed")
    jo = device(server.seat("Jo")).open("Roll").pick("Opponent", "vs Heron").tap("plus", "plus", "minus", "blank")
    jo.is_off("Roll", "Heron's dice").check("other-side").send("minus", "minus", "blank", "blank", "Roll")
    assert "Heron [- - 0 0]" in story(journal)[-1]


@pytest.mark.parametrize("gap", [80, 600])
def test_a_second_tap_in_the_same_place_makes_no_other_move(device, server, journal, gap):
    journal.given("tell One.\n" * 12)
    gm = device(server.gm).sees("One.")

    def twice(name):
        place = middle(gm, name)
        gm.page.touchscreen.tap(*place)
        # Some time must pass between the taps, and none can fail the test by being too long or short.
        gm.page.wait_for_timeout(gap)
        gm.page.touchscreen.tap(*place)
        gm.settled()

    # Strike is put under the finger, where a wider button or a larger type would be.
    gm.page.evaluate(
        """() => {
          const sheet = document.querySelector("dialog");
          new MutationObserver(() => {
            const strike = sheet.querySelector(".danger");
            if (strike) Object.assign(strike.style, { position: "fixed", inset: 0, width: "100%", zIndex: 9 });
          }).observe(sheet, { childList: true, subtree: true });
        }"""
    )
    twice("Options for move 18")
    gm.page.keyboard.press("Escape")
    gm.open("Roll").tap("3")
    twice("Roll")
    gm.sees("so far")
    assert journal.table["move"] == 19 and len(journal.table["open_rolls"]) == 1


def test_a_double_tap_or_a_lost_answer_makes_one_move(device, server, journal):
    jo = device(server.seat("Jo")).open("Roll").send("3", "Roll")
    jo.button("Invoke +2").dblclick(delay=60)
    jo.sees("invokes")

    def lose(route):
        server.call(route.request.headers["authorization"].split()[1], "/api/move", route.request.post_data_json)
        route.abort()

    jo.page.route("**/api/move", lose, times=1)
    jo.tap("Invoke +2").settled()
    assert journal.table["move"] == 9


def test_words_belong_to_their_roll(device, server, journal):
    jo = device(server.seat("Jo")).open("Roll").send("3", "Roll").fill("What happens?", "She slips past.")
    journal.given("outcome: Caught.\nroll wren 0000 vs 2")
    jo.sees("That roll is over").sees("She slips past.").send("Wren Alder 0…", "Invoke +2")
    assert "slips" not in str(story(journal))


def test_with_no_gm_the_acting_side_is_marked_and_an_npc_cannot_pay(device, server, journal):
    journal.given("amend 1 new The Glass Ferry\nroll wren 0000 vs heron 000+")
    table = device(server.gm).open("Roll")
    expect(table.tap("Wren Alder").front.locator(".acting")).to_contain_text("Wren Alder")
    table.tap("Heron").is_off("Invoke +2", "GM").check("no-gm")
    expect(table.front.locator(".acting")).to_contain_text("Heron")
    table.button("Invoke +2").tap(force=True)
    assert table.settled() and journal.points["Wren"] == 3


def test_a_correction_first_shows_words_that_were_changed_meanwhile(device, server, journal):
    key = server.seat("Jo")
    server.line(key, "say wren: Turnps.")
    gm = device(server.gm).tap("Options for move 7", "Correct").fill("Words", "Turnips.")
    server.line(key, "amend 7: Parsnips.")
    gm.tap("Correct it").sees("It now reads").sees("Parsnips.").check("newer")
    assert story(journal)[6] == "Wren Alder: Parsnips."
    gm.send("Correct it")
    assert story(journal)[6] == "Wren Alder: Turnips."


def test_of_two_namesakes_the_one_that_was_tapped_opens(device, server, journal):
    journal.given("npc Guard / Asleep\nretire guard --dead: An arrow.\nnpc Guard / Awake")
    jo = device(server.seat("Jo")).open("More").tap("Who is who", "Guard dead").sees("An arrow.").lacks("Awake")
    jo.tap("‹ Back", "Guard").sees("Awake").lacks("An arrow.")


def test_an_undone_roll_comes_back_to_be_made_again_and_the_table_is_told(device, server, journal):
    jo = device(server.seat("Jo")).open("Roll").tap("Knows the River", "4").fill("What do they try?", "She leaps.")
    jo.send("Roll").send("Undo").sees("She leaps.")
    expect(jo.field("What do they try?")).to_have_value("She leaps.")
    jo.send("Roll")
    assert "+1 Knows the River" in story(journal)[-1] and "against 4" in story(journal)[-1]
    device(server.seat("Osric")).tap("Close").sees("Jo took back a roll.")


def test_a_half_filled_form_outlives_a_reload_and_a_hanging_move_says_so(device, server, journal):
    jo = device(server.seat("Jo")).open("More").tap("New place").fill("Name", "The Mill")
    jo.page.reload()
    expect(jo.field("Name")).to_have_value("The Mill")
    held = []
    jo.page.route("**/api/move", lambda route: held.append(route))
    jo.tap("Play it").sees("Sending: New place")
    held[0].continue_()
    jo.sees("A new place: The Mill")


def test_words_that_ask_for_secrecy_are_held_back(device, server, journal):
    gm = device(server.gm).fill("Words", "The Keeper lies --secret").tap("Send").sees("Not played")
    assert "lies" not in str(server.changes(server.screen))
    gm.send("Make it a note")
    assert "lies" not in str(server.changes(server.screen)) and "lies" in story(journal)[-1]


def test_correcting_what_was_revealed_says_so_and_cannot_choose_another_secret(device, server, journal):
    journal.given("aspect heron Lame / Blind --secret\nnote A bell.\nreveal heron lame\nreveal 8")
    gm = device(server.gm).tap("Options for move 8", "Correct").sees("the table will see a change").tap("Close")
    gm.tap("Options for move 9", "Correct").fill("How it comes out", "He limps.")
    expect(gm.front.locator("input, select")).to_have_count(0)
    gm.send("Correct it").tap("Options for move 9", "Insert").is_off("Reveal", "Prep")
    heard = str(server.changes(server.screen))
    assert "He limps." in heard and "Blind" not in heard


def test_the_enter_that_confirms_a_japanese_word_in_safari_sends_nothing(device, server, journal):
    jo = device(server.seat("Jo")).fill("Words", "あめ")
    jo.field("Words").dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "isComposing": False})
    jo.page.keyboard.type("です\n")
    jo.sees("Wren Alder: あめです")
    assert journal.table["move"] == 7


@pytest.mark.parametrize("left", ["", "Public"])
def test_what_is_made_from_prep_is_secret_whatever_draft_was_left(device, server, journal, left):
    desk = device(server.gm, LAPTOP).tap("New NPC").fill("Name", left)
    desk.page.keyboard.press("Escape")
    desk.open("Prep").tap("Prepare: NPC").sees("New NPC, in secret")
    expect(desk.field("Name")).to_have_value("")
    expect(desk.page.get_by_role("checkbox")).to_be_disabled()
    desk.fill("Name", "Hushmole").send("Keep it secret")
    assert "Hushmole" in journal.text("log", "--gm") and "Hushmole" not in str(server.changes(server.screen))
    expect(desk.tap("New NPC").field("Name")).to_have_value(left)


def test_a_photo_that_was_chosen_before_a_restart_is_sent(device, server, journal):
    jo = device(server.seat("Jo")).tap("Add a picture")
    jo.front.locator("input[type=file]").first.set_input_files(drawn("map.png"))
    expect(jo.front.locator("img.preview")).to_be_visible()
    server.kill()
    server.start()
    jo.send("Play it")
    assert journal.json("log")["moves"][-1]["picture"]
