"""A tap makes the move that was meant, and no words are lost on the way."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.phones import LAPTOP, story
from tests.support.pictures import drawn, noise
from tests.support.server import Server


def crowns(journal):
    return journal.table["counters"][0]["value"]


def test_a_new_counter_with_an_old_name_says_that_it_exists(device, server, journal):
    journal.say("count party crowns 2511")
    gm = device(server.gm, LAPTOP).tap("New counter").fill("Counter", "Crowns").fill("Amount", "-5")
    gm.sees("exists, and is 2,511").send("Change it instead", "Play it")
    assert crowns(journal) == 2506
    gm.tap("New counter").fill("Counter", "crowns").fill("Amount", "-5").send("Play it")
    assert story(journal)[-1] == "The party: crowns set to −5."


def test_a_counter_shows_its_balance_and_a_run_of_taps_is_one_move(device, server, journal):
    journal.say("count party crowns 10")
    jo = device(server.seat("Jo")).open("Table").tap("crowns…").sees("10").fill("How many", "12").sees("leaves −2")
    jo.check("balance").fill("How many", "7").send("Spend")
    with jo.page.expect_response("**/api/move"):
        # In one go, since a pause would end the run.
        jo.page.evaluate("[1, 2, 3].forEach(() => document.querySelector(`[aria-label*='−1']`).click())")
    jo.is_off("The party's crowns −1", "below 0")
    assert (crowns(journal), journal.table["move"]) == (0, 9)


def test_a_redone_roll_is_shown_and_not_its_form(device, server, journal):
    jo = device(server.seat("Jo")).open("Roll").send("3", "plus", "plus", "minus", "blank", "Roll")
    jo.send("Undo").sees("What helps").send("Redo").sees("so far")
    expect(jo.front.locator("table-roll").get_by_role("button", name="Roll", exact=True)).to_have_count(0)


def test_chat_between_sessions_is_not_remembered_and_has_its_sender(device, server, journal):
    journal.say("end")
    jo = (
        device(server.seat("Jo")).sees("has ended").fill("Words", "Tea?").send("Send").sees("Jo Out of character: Tea?")
    )
    journal.say("session")
    jo.lacks("has ended").fill("Words", "Cast off.").send("Send")
    assert story(journal)[-1] == "Wren Alder: Cast off."


def test_the_words_of_an_undone_move_come_back(device, server, journal):
    jo = device(server.seat("Jo")).fill("Words", "Cast off.").send("Send").send("Undo")
    expect(jo.field("Words")).to_have_value("Cast off.")
    jo.open("Roll").send("3", "Roll").fill("What happens?", "She slips past.").send("Outcome").send("Undo")
    expect(jo.field("What happens?")).to_have_value("She slips past.")
    jo.open("More").tap("New place").fill("Name", "Mill").send("Play it").send("Undo").tap("New place")
    expect(jo.field("Name")).to_have_value("Mill")


def test_words_for_the_outcome_do_not_go_on_an_invoke(device, server, journal):
    jo = device(server.seat("Jo")).open("Roll").send("3", "Roll").fill("What happens?", "She slips past.")
    jo.send("Invoke +2").send("Outcome")
    assert ["slips" in each for each in story(journal)[-2:]] == [False, True]


def test_a_drag_past_a_forms_edge_does_not_close_it_and_a_closed_one_keeps_its_goal(device, server, journal):
    gm = device(server.gm, LAPTOP).open("Cards").tap("Pose a Dilemma").fill("Goal", "Cross before dawn")
    gm.field("Goal").hover()
    gm.page.mouse.down(), gm.page.mouse.move(5, 400), gm.page.mouse.up()
    expect(gm.field("Goal")).to_have_value("Cross before dawn")
    gm.page.go_back()
    expect(gm.page.locator("dialog")).to_be_hidden()
    expect(gm.tap("Pose a Dilemma").field("Goal")).to_have_value("Cross before dawn")


def test_undo_shows_anothers_move_first_and_refuses_if_more_was_played(device, server, journal):
    gm, jo = device(server.gm, LAPTOP).fill("Words", "Rain.").send("Send"), server.seat("Jo")
    expect(gm.button("Undo")).to_contain_text("Rain.")
    server.line(jo, "say wren: Mine.")
    gm.sees("Mine.").tap("Undo").sees("Undo Jo's move?").sees("Mine.")
    server.line(jo, "say wren: And this.")
    gm.tap("Take it back").sees("Not played")
    assert story(journal)[-3:] == ["Rain.", "Wren Alder: Mine.", "Wren Alder: And this."]


def test_a_note_does_not_stand_in_the_way_of_a_players_undo(device, server, journal):
    jo = device(server.seat("Jo")).fill("Words", "Oops.").send("Send")
    journal.say("note Hush")
    jo.shows(8)
    expect(jo.send("Undo").field("Words")).to_have_value("Oops.")
    assert "Oops" not in str(story(journal)) and "Hush" in str(story(journal))


def test_a_player_with_two_pcs_sees_the_rollers_points(device, server, journal):
    journal.given("player osric Jo\ngive gm osric 4")
    jo = device(server.seat("Jo")).open("Roll").pick("Who rolls", "Osric Pell").send("3", "Roll")
    expect(jo.front.locator("table-heading .who")).to_contain_text("Osric Pell")
    expect(jo.front.locator("table-heading").get_by_label("7 fate points")).to_be_visible()


def test_prep_has_todays_values(device, server, journal):
    journal.given("clock Doom 4 --secret\nnpc Stranger --secret")
    gm = device(server.gm, LAPTOP).open("Prep").sees("Stranger").send("Doom +1")
    gm.tap("Rename Stranger").fill("New name", "Eel Priest").send("Keep it secret")
    prep = gm.front.locator("table-prep")
    expect(prep).to_contain_text("Enter Eel Priest")
    expect(prep).not_to_contain_text("0/4")


def test_a_secret_portrait_is_marked_and_a_reveal_offers_to_bring_it(device, server, journal):
    face = drawn("face.png")
    journal.given(f"npc Eel --secret\npicture {face} --of eel --secret\npicture {face} --of heron --secret")
    gm = device(server.gm, LAPTOP)
    expect(gm.front.get_by_label("Heron: a secret portrait")).to_be_visible()
    gm.open("Prep").tap("Reveal move 7").field("Show the portrait too").check()
    gm.send("Show the table").settled()
    assert [each["name"] for each in journal.table["characters"] if each["picture"]] == ["Eel"]


def test_the_tables_recap_comes_first_and_a_line_can_become_a_note(device, server, journal):
    journal.given("tell The Keeper lies.\ntell Rain falls.")
    gm = device(server.gm, LAPTOP).send("Options for move 7", "Make it a note").tap("Recaps").sees("Rain").lacks("lies")
    with gm.page.expect_download() as saved:
        gm.tap("Markdown")
    assert "Rain" in (text := Path(saved.value.path()).read_text()) and "lies" not in text
    gm.tap("The GM's, with secrets").sees("The Keeper lies.")


def test_a_correction_has_a_keypad_and_a_button_for_what_it_turns(device, server, journal):
    journal.given("roll wren ---- vs 3\noutcome: She falls.\nnpc Latecomer")
    gm = device(server.gm, LAPTOP).tap("Options for move 7", "Correct").send(*["plus"] * 4, "Correct it")
    gm.sees("dice corrected").lacks("amend 8").tap("Correct move 8").sees("She falls.").tap("Close")
    gm.tap("Options for move 7", "Insert", "Speak").sees("Heron").lacks("Latecomer")


def test_enter_plays_the_fix_of_a_typed_line(device, server, journal):
    gm = device(server.gm, LAPTOP).type("rol wren 0000 vs 2").sees("Not played")
    gm.type("").sees("Wren Alder rolls")


def test_a_light_table_sees_nothing_of_fate(device, server, journal):
    jo = device(server.seat("Jo")).open("More").sees("New place")
    for word in ("Sheet", "Stunt", "Take a hit", "Take a turn"):
        jo.lacks(word)
    jo.open("Table").tap("Wren Alder…").sees("Aspects").lacks("Stress").lacks("kills")


def test_a_player_who_lost_their_key_is_let_back_in_with_one_click(device, server, journal):
    server.seat("Jo")
    gm, jo = device(server.gm, LAPTOP), device(server.join).fill("Your name", "jo").tap("Join")
    jo.tap("Ask the GM to let me in").sees("being asked")
    gm.tap("Refuse Jo").lacks("Someone asks")
    jo.sees("has not let you in").tap("Ask the GM to let me in")
    gm.tap("Let them in")
    jo.fill("Words", "Back.").send("Send")
    assert journal.json("log")["moves"][-1]["author"] == "Jo"


def test_a_tab_that_is_out_of_sight_holds_no_connection_and_still_hears(device, server, journal):
    jo = device(server.seat("Jo")).sees("The landing")
    with jo.page.expect_response("**/api/now?*briefly"):
        jo.page.evaluate("""() => {
          Object.defineProperty(document, "hidden", { value: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""")
    journal.say("whisper wren: Psst.")
    expect(jo.page).to_have_title("● A whisper · The Glass Ferry · Jo")


def test_a_photo_fits_a_proxys_limit_and_a_smaller_limit_is_named(device, server, journal):
    noise((1500, 1500)).save("photo.jpg", quality=95)
    jo = device(server.seat("Jo")).tap("Add a picture")
    jo.page.route("**/api/picture", lambda route: route.fulfill(status=413, body="<html>Too large</html>"))
    jo.front.locator("input[type=file]").first.set_input_files("photo.jpg")
    jo.sees("too large for the proxy")
    size = jo.page.evaluate(
        """async (bytes) => {
          const { shrunk } = await import("./pages/ui/photos.js");
          return (await shrunk(new Blob([Uint8Array.from(bytes, (each) => each.charCodeAt())]))).size;
        }""",
        Path("photo.jpg").read_bytes().decode("latin-1"),
    )
    assert size < 1_000_000 < Path("photo.jpg").stat().st_size


def test_an_address_with_a_path_works_whether_or_not_a_proxy_takes_it_off(journal):
    with Server(journal.path) as server:
        server.kill()
        server.start("--url", "https://table.test/our/game")
        for prefix in ("", "/our/game"):
            assert [server.call(server.gm, prefix + route).status for route in ("/gm", "/api/now")] == [200, 200]


def test_a_late_copy_of_a_refused_move_is_not_played_after_a_restart(server, journal):
    run = server.call(server.gm, "/api/now").data["run"]
    sent = {"id": "1", "run": run, "command": "outcome", "values": {"who": 2}}
    assert "error" in server.call(server.gm, "/api/move", sent).data
    journal.say("roll wren vs 2")
    server.kill()
    server.start()
    assert server.call(server.gm, "/api/move", sent).status == 409 and journal.table["move"] == 7
