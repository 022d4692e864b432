"""The web table's pages, in a real browser against a real `serve` process."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.harness import needs
from tests.support.phones import FLAGS, LAPTOP, PHONE, TELEVISION, Device
from tests.support.server import Server


@pytest.fixture(scope="module")
def browser():
    program = needs("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def server(journal):
    with Server(journal.path) as running:
        yield running


@pytest.fixture
def device(browser, server):
    opened = []

    def open_one(key, shape=PHONE, scheme="dark"):
        opened.append(Device(browser, server, key, shape, scheme))
        return opened[-1]

    yield open_one
    for each in opened:
        each.context.close()
    assert [fault for each in opened for fault in each.faults] == []


def latest(journal):
    return journal.json("log", "--gm")["moves"][-1]["text"]


def test_an_evening_of_both_games_by_taps(device, server, journal):
    gm, screen = device(server.gm, LAPTOP), device(server.screen, TELEVISION)
    jo = device(server.join).sees("Take a seat").check("join").tap("I am Jo").sees("Wren Alder")
    sam = device(server.join, scheme="light").fill("Your name", "Sam").tap("Join")
    sam.sees("Who do you play?").check("take").send("Take Osric Pell")
    assert jo.page.url == jo.address and not jo.page.evaluate("isSecureContext")

    gm.tap("New scene").fill("Title", "The landing at Sallow Reach").send("Start the scene")
    gm.tap("Options for the scene", "Add an aspect").fill("Aspect", "Thick Fog").send("Add")
    gm.tap("New NPC").fill("Name", "The Eel Priest").fill("Aspects, one to a line", "Speaks for the River")
    gm.front.get_by_label("Keep it secret").check()
    gm.check("gm-npc").send("Add")
    gm.tap("Narrate").fill("Words", "Forty panes of cathedral glass lie in straw on the deck.").send("Send")
    gm.tap("Secret note").fill("Words", "The Keeper wants a pane, not money.").send("Send")
    jo.fill("Words", "If he asks, it's turnips.").send("Send").check("story")

    sam.open("Roll").tap("Once a Customs Man…", "Toll Keeper", "Counts Everything…", "plus", "blank", "plus", "blank")
    sam.tap("blank", "plus", "blank", "blank").fill("The attempt", "Osric strolls up with a forgery.").check("opposed")
    jo.open("Roll").tap("Knows the River…", "3", "minus", "blank", "plus", "blank")
    jo.fill("The attempt", "Wren kicks off from the jetty.").check("roll")
    sam.send("Roll").pick("Aspect", "Honest to a Fault").send("Compel −2").check("compelled")
    gm.open("Roll").tap("Open: Osric…").send("Invoke +2").check("gm-roll")
    gm.fill("What happens?", "The Keeper reaches for the alarm bell.").send("Outcome")
    assert latest(journal).startswith("Osric Pell loses to Toll Keeper.")
    jo.send("Roll").sees("+2 would turn it").check("odds")
    screen.sees("Wren Alder fails").check("screen-dice")
    jo.tap("Reroll", "minus", "plus", "blank", "blank").check("reroll").send("Reroll with these")
    jo.pick("Aspect", "Thick Fog (scene)").send("Invoke +2")
    jo.fill("What happens?", "Ten yards out, there is no ferry to be seen.").send("Outcome")
    assert latest(journal).startswith("Wren Alder succeeds.") and journal.points == {"Wren": 1, "Osric": 5, "pool": 2}
    gm.send("Options for Wren Alder", "Award a fate point").send("Reveal The Eel Priest", "Reveal")
    sam.open("Table").sees("The Eel Priest").check("table").open("More").check("more")

    gm.open("Cards").tap("Pose a Dilemma").fill("The goal", "Get the glass across whole").pick(
        "Whose it is", "Wren Alder"
    )
    gm.pick("Extra cards (one makes a fairer game)", "3").check("gm-dilemma").send("Deal")
    # The same game again from a stacked deck, so that it always goes the same way.
    posed = journal.table["move"]
    journal.say(
        f'amend {posed} dilemma --player wren --extra 3 --deck "3C AH 2D 3H 8D 6H 5D" --gm-deck "5S 2S 7S 4S 3S 6S"'
    )
    gm.tap("5 of spades").fill("What happens?", "A chain rises across the channel.").check("gm-cards").send(
        "Complicate…"
    )
    jo.open("Cards").send("Ace of clubs", "Play to draw").send("3 of clubs", "Play to draw")
    jo.tap("2 of diamonds", "3 of hearts").fill("What happens?", "She remembers the drowned mill race.").check("cards")
    screen.sees("The Player's turn").check("screen-cards")
    expect(sam.open("Cards").button("Accept")).to_be_disabled()
    jo.send("Play")
    gm.send("Complicate…")
    jo.send("Accept").send("Ace of hearts", "Flip")
    gm.send("Complicate…")
    jo.send("Accept").send("Accept").send("8 of diamonds", "Play")
    gm.send("Complicate…")
    jo.send("Accept").send("6 of hearts", "Play")
    screen.sees("Solved")

    gm.open("More").tap("End the session").fill("Closing words", "The ferry slips into the fog.").send("End it")
    sam.open("More").tap("Whole recap").sees("there is no ferry to be seen").check("recap").tap("Close")
    sam.tap("Previously").sees("slips into the fog").check("previously").tap("Close")
    sam.tap("Who is who").sees("NPCs").check("who").tap("Toll Keeper").sees("Lately").check("entry")
    gm.tap("Seats").sees("Sam").check("gm-seats").tap("Invite players").check("gm-invite").tap("Close")
    gm.tap("New session").send("Start the session")
    assert journal.table["session"]["number"] == 2 and screen.page.locator("button, input, a").count() == 0


def test_no_byte_that_the_table_receives_holds_a_secret(device, server, journal):
    jo, screen, heard = device(None), device(None, TELEVISION), []

    def record(request):
        response = request.response()
        heard.append(f"{response.headers} {response.text()}")

    keys = {jo: server.seat("Jo"), screen: server.screen}
    for each, key in keys.items():
        each.page.goto("about:blank")
        each.page.on("requestfinished", record)
        each.page.goto(f"{each.address}#{key}")
    prepared = [
        "note Hushnote",
        "npc Hushnpc / Hushtrait --secret",
        "aspect wren Hushaspect --secret",
        "aspect scene Hushfog --secret",
        "item Hushitem --with wren --secret: Hushwords",
        "about heron --secret: Hushfact",
        "amend 7: Hushagain",
        "roll wren 0000 vs heron 0000",
        'dilemma --layers 1 --deck "3C" --gm-deck "7S 6S 2S": Cross',
        "complicate 2S",
        "thread Hushthread --secret",
        "undo",
    ]
    for line in prepared:
        move = server.line(server.gm, line)["move"]
        expect(jo.page.locator(".feed > li").last).to_have_attribute("data-key", str(move))
    screen.sees("The Player's turn")
    assert sum("Cross" in each for each in heard) >= 2
    views = ["table", "log --undone", "recap --detail full", "recap --format html", "who", "who hush", "search hus"]
    views += ["previously", "stats", "replay", "odds cards", "table --gm", "roll wren hus vs 1", "reveal 8", "redo"]
    for key in keys.values():
        heard += [str(server.line(key, line)) for line in [*views, "amend 7: x", "strike 8", "complicate"]]
    hidden = rf"Hush[a-z]|\b[67](S\b|♠)|{server.gm}|{server.join}"
    assert "2S" in "".join(heard) and "The GM makes a note" in "".join(heard)
    assert re.findall(hidden, "".join(heard)) == []
    assert len(re.findall(hidden, str(server.changes(server.gm)))) > 10
    gm = device(server.gm).sees("Hushagain").check("gm-phone").open("Table").sees("Hushfact").check("gm-table")
    assert gm.open("Cards").sees("7♠").check("gm-hand").page.locator(".panel .mark").count() == 1
    gm.sees("Partly secret")


AWKWARD = ['Rose "Thorn" Vale', "Rose", "Kill / Cure", "--drop", "“Ab:", "3", "vs Ada", "<img src=x>", "@שרה", "Great"]
AWKWARD += ["{#2}", "a\\nb\\"]


def test_any_name_or_words_arrive_as_they_were_typed(device, server, journal):
    """Through the pages' own ways of writing a line, since tapping each in would be slow."""
    page = device(server.gm).sees("The landing").page

    def play(parts, *values):
        script = f"async ([a, b]) => {{ const l = await import('./lines.js'); return {parts}; }}"
        answer = server.call(
            server.gm, "/api/line", {"line": (line := page.evaluate(script, values)), "exact": True}
        ).data
        assert "error" not in answer, (line, answer)
        return answer["text"]

    for name in AWKWARD:
        play("l.line('pc', l.fresh(a), l.aspectList(b), '--player', l.fresh(a))", name, f"{name} it\nit {name}")
        made = journal.table["characters"][-1]
        assert (made["name"], made["player"], made["aspects"]) == (name, name, [f"{name} it", f"it {name}"])
    for name, other in zip(AWKWARD, AWKWARD[1:] + AWKWARD[:1], strict=True):
        text = play("l.line('roll', l.known(a), l.known(a + ' it'), '/ 0000 vs', l.known(b), '/ 0000')", name, other)
        assert text.startswith(f"{name} rolls [0 0 0 0], +1 {name} it: 1. {other} rolls")
        words = f'{name}\n"so": / {other} --words'
        assert play("l.saying('say ' + l.known(a), b)", name, words) == f"{name}: {words}"
        assert play("l.line('scene', l.fresh(a))", name) and journal.table["scene"]["title"] == name
    journal.given("aspect scene Thick Fog\naspect wren Thick Fog Walker\nroll wren 0000 vs 3")
    jo = device(server.seat("Jo")).open("Roll").tap("Open: Wren…").pick("Aspect", "Thick Fog (scene)")
    jo.fill("What happens?", "<b>Go</b> --reroll").send("Invoke +2").sees("<b>Go</b> --reroll")
    assert "invokes Thick Fog for +2" in latest(journal) and jo.page.locator("img").count() == 0
    marked = "Not *bold*, [a](#b), `c`, <i>d</i> or \\ _e_."
    journal.say(f"tell {marked}")
    jo.open("More").tap("Latest recap").sees("The recap").sees(marked).sees("<img src=x>")


def test_a_double_tap_or_a_lost_answer_makes_one_move(device, server, journal):
    jo = device(server.seat("Jo")).open("Roll").send("3", "Roll")
    jo.button("Invoke +2").dblclick(delay=60)
    jo.sees("invokes")

    def lose(route):
        server.call(route.request.headers["authorization"].split()[1], "/api/line", route.request.post_data_json)
        route.abort()

    jo.page.route("**/api/line", lose, times=1)
    jo.tap("Invoke +2").sees("Out of touch").sees("played already")
    assert journal.table["move"] == 9


def test_other_peoples_moves_leave_a_half_built_roll_in_place(device, server, journal):
    jo = device(server.seat("Jo")).open("Roll").tap("Knows the River…", "2", "plus", "plus").fill("The attempt", "She")
    places = [jo.button(name).bounding_box() for name in ("Knows the River…", "2", "Heron", "plus", "Roll")]
    journal.given("npc Eel\naspect wren Wet\nscene Far Off\nroll heron vs wren\ndilemma Cross\ntell " + "Long. " * 200)
    jo.sees("Long.").page.keyboard.type(" leaps.")
    assert places == [jo.button(name).bounding_box() for name in ("Knows the River…", "2", "Heron", "plus", "Roll")]
    jo.page.reload()
    jo.send("minus", "blank", "Roll")
    assert re.match(
        r"Wren Alder rolls \[\+ \+ - 0\], \+1 Knows the River: 2 against 2.*\nShe leaps\.$", latest(journal)
    )


def test_a_page_waits_out_a_restart_and_a_lost_key_is_told_to_ask(device, server, journal):
    jo = device(server.join).tap("I am Jo").fill("Words", "Still here.")
    server.kill()
    jo.sees("Out of touch").tap("Send").sees("will be sent").check("away")
    journal.say("tell Meanwhile.")
    server.start()
    jo.sees("Meanwhile.").sees("Wren Alder: Still here.")
    expect(jo.field("Words")).to_have_value("")
    jo.page.goto(f"{jo.address}#{server.join}")
    jo.sees("Still here.")
    other = device(server.join).fill("Your name", "jo").tap("Join").sees("ask the GM")
    device(server.gm).open("More").tap("Seats", "Show link for Jo").check("gm-link").tap(
        "Close", "Seats", "Free Jo"
    ).tap("Free the seat")
    jo.sees("Ask the GM for your seat").check("lost")
    other.tap("Join").sees("Still here.")


def test_typing_fixing_undoing_amending_and_striking(device, server, journal):
    jo, gm = device(server.seat("Jo"), scheme="light"), device(server.gm)
    jo.fill("Type any move", "rol wren 0000 vs 2").page.keyboard.press("Enter")
    jo.sees("Not played").check("fix").send("Play roll wren 0000 vs 2")
    expect(jo.field("Type any move")).to_have_value("")
    jo.send("Undo").fill("Type any move", "table").tap("Play").sees("Toll Keeper").check("answer").tap("Close")
    jo.fill("Words", "Turnps.").send("Send")
    gm.tap("Change move 8").check("gm-mend").fill("Its words", "Turnips.").send("Amend")
    expect(jo.sees("Turnips.").button("Undo")).to_be_disabled()
    gm.send("Change move 5", "Strike")
    assert "Heron" not in str(journal.table)


def test_a_real_deck_at_a_table_with_no_gm(device, server, journal):
    journal.given("strike 5\nstrike 4\namend 1 new The Glass Ferry")
    kit = device(server.seat("Kit")).fill("Their name", "Tam Reed").send("Make this character")
    kit.open("Cards").tap("Pose a Dilemma").fill("The goal", "Cross").pick("Layers", "1")
    kit.front.get_by_label("With a real deck").check()
    kit.send("Deal").tap("Complicate").pick("The GM's card", "2 of spades").send("Complicate").check("real-deck")
    kit.tap("Play").pick("The card", "Ace of clubs").send("Play").send("Accept")
    kit.tap("Play").pick("The card", "5 of hearts").send("Play").sees("Solved")


def test_a_pc_with_no_points_can_still_invoke_for_free(device, server, journal):
    journal.given("give wren pool 3\nclock Tide 4\ntick tide\nroll wren ---- vs 3\nassist osric")
    jo = device(server.seat("Jo")).sees("●○○○ 1/4").open("Roll").tap("Open: Wren…")
    assert jo.page.get_by_role("button", name="Invoke +2").get_attribute("aria-disabled") == "true"
    jo.tap("More ways to use it").send("Invoke for +2, free")
    assert journal.table["roll"]["sides"][0]["total"] == -1
