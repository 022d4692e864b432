"""Whole games on the web table's pages, in a real browser against a real `serve` process."""

import re

from playwright.sync_api import expect

from tests.support.phones import LAPTOP, TELEVISION, story


def test_an_evening_of_both_games_by_taps(device, server, journal):
    gm, screen = device(server.gm, LAPTOP), device(server.screen, TELEVISION)
    jo = device(server.join).sees("Take a seat").check("join").tap("I am Jo").sees("Wren Alder")
    sam = device(server.join, scheme="light").fill("Your name", "Sam").tap("Join")
    sam.sees("Who do you play?").check("take").send("Take Osric Pell")
    assert not jo.page.evaluate("isSecureContext")

    gm.tap("New scene").fill("Title", "The landing at Sallow Reach").send("Play it")
    gm.tap("The scene and its aspects", "Add an aspect").fill("Aspects", "Thick Fog").send("Play it")
    gm.open("Prep").tap("Prepare: NPC").fill("Name", "The Eel Priest").fill("Aspects", "Speaks for the River")
    gm.check("gm-npc").send("Keep it secret").open("Story")
    gm.fill("Words", "Forty panes of cathedral glass lie in straw on the deck.").send("Send")
    gm.tap("Note").fill("Words", "The Keeper wants a pane, not money.").send("Keep")
    jo.fill("Words", "If he asks, it's turnips.").send("Send").check("story")

    sam.open("Roll").tap("Once a Customs Man").pick("Opponent", "vs Toll Keeper").tap("Counts Everything")
    sam.tap("plus", "blank", "plus", "blank", "blank", "plus", "blank", "blank")
    sam.fill("What do they try?", "Osric strolls up with a forgery.").check("opposed")
    jo.open("Roll").tap("Knows the River", "3", "minus", "blank", "plus", "blank")
    jo.fill("What do they try?", "Wren kicks off from the jetty.").check("roll")
    sam.send("Roll").pick("Aspect", "Honest to a Fault").send("Compel −2").check("compelled")
    gm.tap("Osric Pell vs…").send("Invoke +2").check("gm-roll")
    gm.fill("What happens?", "The Keeper reaches for the alarm bell.").send("Outcome")
    assert story(journal)[-1].startswith("Osric Pell loses to Toll Keeper.")
    jo.send("Roll").sees("+2 would turn it").check("odds")
    screen.sees("Wren Alder fails").check("screen-dice")
    jo.tap("Reroll", "minus", "plus", "blank", "blank").check("reroll").send("Reroll with these")
    jo.pick("Aspect", "Thick Fog (the scene)").send("Invoke +2")
    jo.fill("What happens?", "Ten yards out, there is no ferry to be seen.").send("Outcome")
    assert story(journal)[-1].startswith("Wren Alder succeeds.")
    assert journal.points == {"Wren": 1, "Osric": 5, "pool": 2}
    gm.send("Wren Alder Jo…", "Award a fate point").open("Prep").send("Reveal move 10", "Show the table").open("Story")
    sam.open("Table").sees("The Eel Priest").check("table").open("More").check("more")

    gm.open("Cards").tap("Pose a Dilemma").fill("Goal", "Get the glass across whole")
    gm.pick("Whose dilemma it is", "Wren Alder").check("gm-dilemma").send("Deal")
    # The same game again from a stacked deck, so that it always goes the same way.
    posed = journal.table["move"]
    journal.say(
        f'amend {posed} dilemma --player wren --extra 3 --deck "3C AH 2D 3H 8D 6H 5D" --gm-deck "5S 2S 7S 4S 3S 6S"'
    )
    gm.shows(server.changes(server.gm)["seq"])
    gm.tap("5 of spades").fill("What happens?", "A chain rises across the channel.")
    gm.check("gm-cards").send("Complicate with…")
    jo.open("Cards").send("Ace of clubs", "Play to draw").send("3 of clubs", "Play to draw")
    jo.tap("2 of diamonds", "3 of hearts").fill("What happens?", "She remembers the drowned mill race.").check("cards")
    screen.sees("Wren Alder's turn").check("screen-cards")
    sam.open("Cards").is_off("Accept…", "Wren Alder")
    jo.send("Play for progress")
    gm.send("Complicate with…")
    jo.send("Accept…").send("Ace of hearts", "Flip…")
    gm.send("Complicate with…")
    jo.send("Accept…").send("Accept…").send("8 of diamonds", "Play for progress")
    gm.send("Complicate with…")
    jo.send("Accept…").send("6 of hearts", "Play for progress").check("solved")
    screen.sees("Solved").check("screen-solved")

    gm.open("All moves").tap("End the session").fill("Closing words", "The ferry slips into the fog.").send("Play it")
    sam.open("More").tap("Recaps").sees("there is no ferry to be seen").check("recap").tap("Close")
    sam.tap("Previously").sees("slips into the fog").check("previously").tap("Close")
    sam.tap("Who is who").sees("NPCs").check("who").tap("Toll Keeper").sees("latest first").check("entry")
    gm.tap("Seats").sees("Sam").check("gm-seats").tap("Invite players").sees("Scan").check("gm-invite").tap("Close")
    gm.tap("New session").sees("fate points").check("gm-session").send("Play it")
    assert journal.table["session"]["number"] == 2 and screen.page.locator("button, input, a").count() == 0


def test_no_byte_that_the_table_receives_holds_a_secret(device, server, journal):
    jo, screen, heard = device(None), device(None, TELEVISION), []

    def record(request):
        response = request.response()
        heard.append(f"{response.headers} {response.text()}")

    keys = {jo: ("", server.seat("Jo")), screen: ("screen", server.screen)}
    for each, (path, key) in keys.items():
        each.page.goto("about:blank")
        each.page.on("requestfinished", record)
        each.page.goto(f"{each.address}{path}#{key}")
    prepared = [
        "note Hushnote",
        "npc Hushnpc / Hushtrait --secret",
        "aspect wren Hushaspect --secret",
        "aspect scene Hushfog --secret",
        "item Hushitem --with wren --secret: Hushwords",
        "about heron --secret: Hushfact",
        "amend 7: Hushagain",
        "clock Hushclock 4 --secret",
        "roll wren 0000 vs heron 0000",
        'dilemma --layers 1 --deck "3C" --gm-deck "7S 6S 2S": Cross',
        "complicate 2S",
        "thread Hushthread --secret",
        "undo",
    ]
    for line in prepared:
        server.line(server.gm, line)
        jo.shows(server.changes(server.gm)["seq"])
    screen.sees("turn")
    jo.open("More").tap("Search").fill("Search the whole story", "hush").sees("No move holds").tap("Close")
    jo.tap("Who is who", "Heron").sees("latest first").tap("Close", "Recaps").sees("Cross")
    views = ["table", "log --undone", "recap --detail full", "recap --format html", "who", "who hush", "search hus"]
    views += ["previously", "stats", "replay", "odds cards", "table --gm", "roll wren hus vs 1", "reveal 8", "redo"]
    routes = [f"{name}?move={move}" for name in ("form", "entry", "story", "preview") for move in range(7, 18)]
    for _, key in keys.values():
        heard += [str(server.line(key, line)) for line in [*views, "amend 7: x", "strike 8", "complicate"]]
        heard += [server.call(key, f"/api/{route}").raw.decode() for route in [*routes, "prep", "notebook", "links"]]
        for line in ("say h", "invoke wren h", "reveal ", "tick ", "complicate ", "amend 7 "):
            heard.append(server.call(key, "/api/complete", {"line": line}).raw.decode())
    hidden = rf"Hush[a-z]|\b[67](S\b|♠)|{server.gm}|{server.join}"
    assert "2S" in "".join(heard) and "The GM makes a note" in "".join(heard)
    assert re.findall(hidden, "".join(heard)) == []
    assert len(re.findall(hidden, server.call(server.gm, "/api/now").raw.decode())) > 10
    gm = device(server.gm).sees("Hushagain").check("gm-phone").open("Prep").sees("Hushfact").check("gm-prep")
    gm.open("Cards").sees("yours:").check("gm-hand").sees("Partly secret")


AWKWARD = ['Rose "Thorn" Vale', "Rose", "Kill / Cure", "--drop", "“Ab:", "3", "vs Ada", "<img src=x>", "@שרה", "Great"]


def test_any_name_or_words_arrive_as_they_were_typed(device, server, journal):
    gm = device(server.gm, LAPTOP)
    for name in AWKWARD:
        gm.tap("New PC").fill("Name", name).fill("Aspects", f"{name} it\n\nit {name}").fill("Player", name)
        gm.front.locator("form").evaluate("form => form.requestSubmit()")
        gm.settled()
        expect(gm.page.locator("dialog")).to_be_hidden()
        made = journal.table["characters"][-1]
        assert (made["name"], made["player"], made["aspects"]) == (name, name, [f"{name} it", f"it {name}"])
    jo = device(server.seat("Jo")).open("Roll").pick("Opponent", "vs 3").tap("3 it")
    jo.fill("What do they try?", "<b>Go</b> --reroll: now").send("Roll").sees("<b>Go</b> --reroll: now")
    assert re.search(r"\. 3 rolls .*\+1 3 it", story(journal)[-1]) and jo.page.locator("img").count() == 0
    marked = "Not *bold*, [a](#b), `c`, <i>d</i> or \\ _e_."
    journal.say(f"tell {marked}")
    jo.open("More").tap("Recaps").sees("Download").sees(marked).sees("<img src=x>")


def test_other_peoples_moves_leave_a_half_built_roll_in_place(device, server, journal):
    jo = device(server.seat("Jo")).open("Roll").tap("Knows the River", "2", "plus", "plus")
    jo.fill("What do they try?", "She")
    places = [jo.button(name).bounding_box() for name in ("Knows the River", "2", "plus", "Roll")]
    journal.given("npc Eel\naspect wren Wet\nscene Far Off\nroll heron vs wren\ndilemma Cross\ntell " + "Long. " * 200)
    jo.sees("Long.").page.keyboard.type(" leaps.")
    assert places == [jo.button(name).bounding_box() for name in ("Knows the River", "2", "plus", "Roll")]
    jo.page.reload()
    jo.send("minus", "blank", "Roll")
    assert re.match(
        r"Wren Alder rolls \[\+ \+ - 0\], \+1 Knows the River: 2 against 2.*\nShe leaps\.$", story(journal)[-1]
    )


def test_a_page_waits_out_a_restart_and_a_lost_key_is_told_to_ask(device, server, journal):
    jo = device(server.join).tap("I am Jo").fill("Words", "Still here.")
    server.kill()
    jo.sees("Out of touch").tap("Send").sees("Waiting to be sent").check("away")
    journal.say("tell Meanwhile.")
    server.start()
    jo.sees("Meanwhile.").sees("Wren Alder: Still here.")
    expect(jo.field("Words")).to_have_value("")
    jo.new_tab(f"#{server.join}").sees("Still here.").new_tab().sees("Still here.")
    other = device(server.join).fill("Your name", "jo").tap("Join").sees("already at the table")
    gm = device(server.gm).open("More").tap("Seats", "Show link for Jo").sees("plays as them").check("gm-link")
    gm.tap("‹ Back", "Free Jo", "Free the seat")
    jo.sees("Ask the GM for your link").check("lost")
    other.tap("Join").sees("Still here.")


def test_typing_fixing_undoing_amending_and_striking(device, server, journal):
    jo, gm = device(server.seat("Jo"), scheme="light").open("More"), device(server.gm)
    jo.type("rol wren 0000 vs 2").sees("Not played").check("fix").send("Play roll wren 0000 vs 2").send("Undo")
    for view, words in {"table": "Toll Keeper", "stats": "won 0", "ledger": "Wren Alder", "help": "invoke"}.items():
        jo.type(view).page.locator("dialog").wait_for()
        jo.sees(words).lacks("{").lacks("│").check(view).tap("Close")
    jo.open("Story").fill("Words", "Turnps.").send("Send")
    gm.tap("Options for move 8", "Correct").fill("Words", "Turnips.").check("gm-mend").send("Correct it")
    jo.sees("Turnips.").is_off("Undo", "not yours")
    gm.send("Options for move 5", "Strike")
    assert "Heron" not in str(journal.table)
    gm.send("Undo").send("Redo").tap("Options for move 6", "Insert", "Narrate").fill("Words", "Dusk.").send("Play it")
    assert "Heron" not in str(journal.table) and story(journal)[5:7] == ["Dusk.", "Wren Alder: Turnips."]


def test_a_real_deck_at_a_table_with_no_gm(device, server, journal):
    journal.given("strike 5\nstrike 4\namend 1 new The Glass Ferry")
    kit = device(server.seat("Kit")).tap("Make a new character").fill("Name", "Tam Reed").send("Make this character")
    kit.open("Cards").tap("Pose a Dilemma").fill("Goal", "Cross").fill("Layers", "1")
    kit.front.get_by_label("Play with a real deck").check()
    kit.send("Deal").tap("Complicate").pick("The card", "2 of spades").send("Play it").check("real-deck")
    kit.send("Play a card", "Ace of clubs", "Play it").send("Accept…")
    kit.send("Play a card", "5 of hearts", "Play it").sees("Solved")


def test_a_phone_assists_counts_ticks_and_invokes_for_free(device, server, journal):
    journal.given("give wren pool 3\nclock Tide 4\ncount wren stress 0/3\nroll wren ---- vs 3")
    device(server.seat("Osric")).send("Take Osric Pell").open("Roll").send("Wren Alder…", "Assist +1")
    jo = device(server.seat("Jo")).open("Roll").is_off("Invoke +2", "no fate points").send("Free", "Invoke +2")
    assert journal.table["roll"]["sides"][0]["total"] == -1
    jo.open("Table").send("Tide +1").send("Wren Alder's stress +1").send("Wren Alder's stress +1").sees("2/3").sees(
        "1/4"
    )
    journal.given("outcome\nroll everyone vs 1")
    jo.open("Roll").sees("Osric Pell").check("group")
    expect(jo.front.locator(".result .side")).to_have_count(2)
