"""A Fate table on the pages: sheets, a fight, the screen, prep, and the first start."""

from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.fight import BYSTANDERS, FIGHT, PCS
from tests.support.phones import LAPTOP, TELEVISION, Device, story
from tests.support.pictures import drawn
from tests.support.server import Server

DESK = {"viewport": {"width": 1366, "height": 768}}
SHORT_PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def journal(blank):
    return blank.given(FIGHT)


def character(journal, name):
    return next(each for each in journal.json("table", "--gm")["characters"] if each["name"] == name)


def test_a_new_pc_is_rated_by_tapping_and_rolls_with_two_taps(device, server, journal):
    journal.say("session --rules accelerated")
    new = device(server.seat("Nell")).tap("Make a new character").fill("Name", "Pike").send("Make this character")
    new.tap("Rate the approaches").sees("that is +3").tap("Quick", "Sneaky", "Clever", "Flashy", "Careful", "Forceful")
    new.check("rating").send("Forceful +1", "Put it on the sheet")
    rated = {"Quick": 3, "Sneaky": 2, "Clever": 2, "Flashy": 1, "Careful": 1, "Forceful": 1}
    assert character(journal, "Pike")["skills"] == rated
    new.check("sheet").send("Sneaky", "Roll")
    assert "+2 Sneaky" in story(journal)[-1]


def test_an_attack_is_rolled_invoked_and_absorbed_as_the_defender_picks(device, server, journal):
    gm, sam = device(server.gm, DESK), device(server.seat("Sam"), SHORT_PHONE, "light")
    gm.pick("Who rolls", "Ghoul").tap("Fight +3").pick("Opponent", "vs Osric Pell").is_off("Roll", "Osric Pell uses")
    gm.pick("What Osric Pell uses", "Athletics +3").tap(*["plus"] * 4, "minus", "blank", "blank", "blank").send("Roll")
    sam.tap("Answer").sees("typed").send("Invoke Swinging Rope for free").check("defending")
    expect(sam.button("Invoke Wrenched Knee for free")).to_have_count(0)
    sam.fill("What happens?", "Claws find him.").tap("takes the hit: 3 shifts…", "A moderate consequence").check("hit")
    sam.is_off("Take it", "Name the consequence").fill("Name the moderate consequence", "Torn Arm").send("Take it")
    assert story(journal)[-1].startswith("Osric Pell takes a hit of 3 shifts: Torn Arm (moderate).\nClaws find him.")
    assert journal.table["free_invokes"][0] == {"aspect": "Swinging Rope", "count": 1, "boost": False}
    sam.lacks("so far").open("Sheet").tap("Mental box 2", "Take it: 2 stress").settled()
    assert "2 mental stress" in story(journal)[-1]


def test_a_phone_says_that_it_is_its_turn_or_has_a_whisper(device, server, journal):
    gm, sam, kit = device(server.gm, DESK), device(server.seat("Sam")), device(server.seat("Kit"))
    expect(sam.page).to_have_title("The Drowned Bell · Sam")
    gm.send("Next turn", "Give the turn: Osric Pell").tap("Whisper", "Osric Pell")
    gm.front.locator("textarea").fill("The rope is cut.")
    gm.send("Whisper it")
    expect(sam.sees("Your turn, Osric Pell").page).to_have_title("● Your turn · ● A whisper · The Drowned Bell · Sam")
    sam.tap("Read").sees("The rope is cut.").tap("Close")
    expect(sam.page).to_have_title("● Your turn · The Drowned Bell · Sam")
    expect(kit.sees("Osric Pell's turn").lacks("whisper").page).to_have_title("The Drowned Bell · Kit")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_whole_fight_can_be_seen_on_the_desk_and_the_screen(device, server, journal, scheme):
    journal.say("roll everyone notice vs 2")
    gm, screen = device(server.gm, DESK, scheme).check(f"fight-{scheme}"), device(server.screen, TELEVISION, scheme)
    for shown in (*gm.sees("against 2").front.locator(".character.pc, .verdict").all(), gm.button("Outcome")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    screen.sees("Wren Alder's turn").sees("Eel Priest").lacks(BYSTANDERS[0]).check(f"screen-{scheme}")
    expect(screen.front.locator(".cast .acted")).to_have_count(2)
    expect(screen.front.get_by_label("Physical stress: 2 of 4 marked")).to_be_in_viewport()
    journal.given("".join(f"say {name}: Run.\n" for name in BYSTANDERS))
    screen.sees("more in the scene").sees("Bell Warden")
    for aspect in (PCS["Tamsin Reed"][2], "Cold as the River"):
        expect(screen.front.get_by_text(aspect).last).to_be_in_viewport(ratio=0.99)


def test_a_short_phone_keeps_the_story_in_sight_and_nothing_is_covered(device, server, journal):
    jo = device(server.seat("Jo"), SHORT_PHONE).open("Roll").tap("Fight +4")
    for shown in (jo.button("Roll"), jo.field("Opponent"), jo.front.locator(".passage").last):
        expect(shown).to_be_in_viewport(ratio=0.9)
    jo.send("Roll").sees(PCS["Wren Alder"][1]).open("Sheet").tap("Add an aspect").fill("Aspects", "Soaked")
    notice = jo.send("Play it").front.locator("table-outbox .letter").bounding_box()
    pane = jo.front.locator("section.whole:visible").bounding_box()
    assert notice["y"] >= pane["y"] + pane["height"] - 1


def test_a_picture_stays_up_until_it_is_taken_down_or_the_scene_ends(server, journal):
    def up():
        return (server.call(server.screen, "/api/now").data["picture_up"] or {}).get("caption")

    def put_up(move, key=None):
        return server.call(key or server.gm, "/api/screen", {"move": move}).status

    map_ = journal.json("picture", drawn("map.png"), "--words", "The belfry")["move"]
    hidden = journal.json("picture", drawn("crypt.png", "blue"), "--secret", "--words", "The crypt")["move"]
    assert up() == "The belfry"
    journal.given("tell Rain.\n" * 60)
    jo = server.seat("Jo")
    doodle = server.call(jo, "/api/picture", Path(drawn("doodle.png", "green")).read_bytes()).data["picture"]
    assert "error" not in server.call(jo, "/api/move", {"command": "picture", "values": {"picture": doodle}}).data
    server.kill()
    server.start()
    assert (up(), put_up(hidden), put_up(None, jo), up()) == ("The belfry", 409, 401, "The belfry")
    assert (put_up(None), up(), put_up(map_), up()) == (200, None, 200, "The belfry")
    journal.say(f"reveal {hidden}")
    assert up() == "The crypt"
    journal.say("undo")
    assert (up(), put_up(map_)) == (None, 200)
    journal.say("scene The crypt")
    assert up() is None


def test_the_gm_directs_the_screen_from_the_desk(device, server, journal):
    journal.given(f"picture {drawn('map.png')}: The belfry\ntell Rain.")
    gm, screen = device(server.gm, DESK), device(server.screen, TELEVISION)
    expect(screen.front.locator("figure img")).to_be_visible()
    gm.tap("Screen").check("directing").tap("Take it down")
    expect(screen.front.locator("figure")).to_have_count(0)
    gm.tap("Screen", "Put up The belfry")
    expect(screen.front.locator("figcaption")).to_have_text("The belfry")


def test_prep_is_changed_revealed_and_done_with_in_place(device, server, journal):
    gm = device(server.gm, DESK).open("Prep").tap("Prepare: Scene").fill("Title", "The crypt").send("Keep it secret")
    scene = journal.table["move"]
    gm.tap("Aspect for The crypt").fill("Aspects", "Knee-deep Water").send("Keep it secret")
    gm.tap(f"Change move {scene + 1}").fill("Aspects", "Waist-deep Water").send("Correct it").sees("Waist-deep")
    gm.tap("Prepare: Note").front.locator("textarea").fill("Ask Kit.")
    gm.send("Keep it secret").sees("Ask Kit.").check("prep").send(f"Done with move {scene + 3}")
    expect(gm.front.locator("table-prep")).not_to_contain_text("Ask Kit.")
    assert "crypt" not in str(server.changes(server.screen))
    gm.send(f"Reveal move {scene}", "Show the table")
    assert journal.table["scene"] == {"title": "The crypt", "aspects": ["Waist-deep Water"]}


# Uses one control of Prep, or of the forms that the cast and Prep share. Only Prep's own forms are ever sent.
FIDDLE = """([luck, step]) => {
  const dialog = document.querySelector("dialog[open]");
  const pick = (list) => list[Math.floor(luck * 997) % list.length];
  const all = (root, selector) => [...root.querySelectorAll(selector)].filter((each) => each.offsetParent);
  if (!dialog) {
    window.isFromPrep = luck < 0.65;
    const openers = isFromPrep
      ? "table-prep button:is([aria-label^=Prepare], [aria-label*=' for '])"
      : "[aria-label='New NPC'], [aria-label='New scene'], [aria-label='New clock']";
    return pick(all(document, openers)).click();
  }
  if (luck < 0.12) return dialog.close();
  if (luck < 0.25) return pick(all(dialog, "[type=checkbox], .skills button"))?.click();
  if (luck > 0.7 && isFromPrep) return dialog.querySelector(".primary")?.click();
  for (const field of all(dialog, "textarea, input:not([type])")) {
    field.value = `${isFromPrep ? "Hush" : "Draft"}${step}x`;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}"""


def test_whatever_forms_were_abandoned_nothing_made_from_prep_reaches_the_screen(device, server, journal):
    journal.say("about wren --secret: Hush.")
    gm, random, start = device(server.gm, DESK).open("Prep").sees("Hush."), Random(3), journal.table["move"]
    for step in range(400):
        gm.page.evaluate(FIDDLE, [random.random(), step])
        gm.settled()
        if step % 130 == 129:
            gm.page.keyboard.press("Escape")
            gm.page.reload()
            gm.page.wait_for_selector("table-prep .subject")
    gm.settled()
    told = [each["text"] for each in journal.json("log")["moves"] if each["move"] > start]
    assert set(told) == {"The GM makes a note."}
    made = " ".join(story(journal)[start:])
    # Which forms are reached depends on how soon Prep is drawn again.
    assert len(told) > 5 and any(kind in made for kind in ("A staged scene", "an NPC", "A new")), made
    assert "Hush" not in str(server.call(server.screen, "/api/now").data)


def test_a_lost_dilemma_offers_its_quest_and_the_oracle_answers(device, server, journal):
    journal.given("dilemma Cross before dawn\nconcede")
    gm = device(server.gm, DESK).open("Cards").tap("Go on a quest for Cross before dawn").fill("Goal", "Find a rope")
    gm.send("Deal").sees("a quest for Cross before dawn").send("Concede", "Give it up")
    gm.send("Try again: Cross before dawn", "Deal").open("Roll").send("Oracle", "Ask")
    assert [each["for"] for each in journal.json("who")["dilemmas"]] == [None, "Cross before dawn"]
    assert "oracle" in story(journal)[-1].lower()


def test_dice_that_were_typed_or_corrected_say_so(server, journal):
    journal.given("roll wren fight vs 2\nroll osric fight +000 vs 2\nroll mara fight vs 2\nroll ilex fight vs 2")
    last = journal.table["move"]
    journal.given(f"amend {last - 1} roll mara fight 4dF=+4 vs 2\namend {last} roll ilex notice vs 3")
    told = {each["move"]: each for each in server.call(server.screen, "/api/now").data["story"]}
    marks = [
        (told[move].get("has_typed_dice"), told[move].get("has_corrected_dice")) for move in range(last - 3, last + 1)
    ]
    assert marks == [(None, None), (True, None), (True, True), (None, None)]


def test_what_a_page_is_sent_does_not_grow_with_the_cast(server, journal):
    def size_after(first):
        made = (
            f"scene S{n}\nnpc Extra{n}x / Tall\nitem Cup{n}x --with wren\nclock C{n}x 4\n"
            for n in range(first, first + 100)
        )
        journal.given("".join(made))
        return len(server.call(server.gm, "/api/now").raw)

    assert size_after(100) * 1.05 > size_after(200)


def test_the_gms_page_creates_the_journal_and_every_link_goes_on_working(browser):
    path = Path("new.db").resolve()
    with Server(path) as server:
        for key in (server.join, server.screen, "wrong"):
            assert server.call(key, "/api/begin", {"values": {"title": "Theirs"}}).status == 401
        assert "new.db" not in server.call(server.join, "/api/seat").raw.decode() and not path.exists()
        gm, screen = Device(browser, server, server.gm, LAPTOP), Device(browser, server, server.screen, TELEVISION)
        screen.sees("setting the table")
        gm.sees(str(path)).fill("Title", "Salt").fill("Your name", "Ada").pick("Rules", "Fate Core").tap("Begin")
        gm.sees("Fate Core"), screen.sees("Salt")
        assert server.call(server.gm, "/api/begin", {"values": {"title": "Again"}}).status == 404
        table = server.changes(server.seat("Jo"))["table"]
        assert (table["title"], table["gm"], table["rules"], gm.faults) == ("Salt", "Ada", "core", [])
        links = server.links
        server.kill()
        server.start()
        assert server.links == links
        gm.context.close(), screen.context.close()


def test_a_file_that_appears_meanwhile_is_never_replaced():
    path = Path("late.db").resolve()
    with Server(path) as server:
        path.write_text("Mine.")
        refused = server.call(server.gm, "/api/begin", {"values": {"title": "Salt"}}).data
    assert "never replaces" in refused["error"]["message"] and path.read_text() == "Mine."


def test_secret_ratings_do_not_come_back_as_public_ones(device, server, journal):
    gm = device(server.gm, DESK).tap("Eel Priest…", "Rate the skills", "Stealth")
    gm.field("Keep it secret").check()
    gm.tap("Close", "Eel Priest…", "Rate the skills").send("Keep it secret")
    gm.tap("Eel Priest…", "Rate the skills", "Notice").fill("Another skill", "Old “Lore”").tap("Add")
    gm.send("Put it on the sheet")
    public = next(each for each in journal.table["characters"] if each["name"] == "Eel Priest")
    assert public["skills"] == {"Notice": 2, "Old “Lore”": 2}


def test_a_secret_counter_is_changed_in_secret(device, server, journal):
    journal.say("count party doom 3 --secret")
    gm = device(server.gm, DESK).send("The party's doom (secret) +1")
    gm.tap("New counter").fill("Counter", "Doom").fill("Amount", "2").send("Change it instead", "Keep it secret")
    assert journal.json("table", "--gm")["counters"][-1]["value"] == 6
    assert "doom" not in str(server.call(server.screen, "/api/now").data).lower()


def test_an_npc_who_is_not_at_hand_is_found_and_kept_up_to_date(device, server, journal):
    journal.given("count anna quay coins 5\n" + "".join(f"npc Extra{number}x\n" for number in range(30)))
    gm = device(server.gm, DESK).sees("Extra29x").tap("Find someone else", "Anna Quay", "Anna Quay's coins +1")
    expect(gm.front.locator(".tally .grow b")).to_have_text("6")
