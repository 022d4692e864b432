"""What is offered is accepted, and what is accepted is offered."""

import re
from contextlib import closing
from random import Random

import pytest

from events.store.codec import decode
from events.store.pictures import Picture
from events.store.store import Store
from journal.commands.catalog import line_of
from journal.engine import path
from journal.engine.call import Request
from journal.moves.catalog import Offers, command_of
from projections.table.audience import visible
from projections.table.seats import OWNER, Seat
from tests.support.harness import CAST, play, scratch
from tests.support.player import any_move

SEATS = [OWNER, Seat.named("gm"), Seat.named("Jo")]
UPLOAD = Picture.of(b"\x89PNG")


def offers_to(seat, journal):
    table = visible(journal.whole_table, Request(journal.path, seat).viewer)
    return table, Offers(table).to(seat)


def fillings(offer, table):
    """Each line that the offer could become. A blank for a known thing is tried with every such thing."""
    things = [f"{{#{each.id}}}" for each in table.entries()]
    who = [f"{{#{offer.who}}}"] if offer.who else things
    is_new = offer.command in ("pc", "npc", "place", "item", "thread", "gm", "player", "clock", "count", "alias")
    is_new |= offer.command in ("stunt", "hit")
    blanks = {
        "[ASPECT] vs N|WHO": ["vs 1"],
        "[SKILL] vs N|WHO": ["vs 1"],
        "SKILL": ["Wit"],
        "[--reroll]": [""],
        "[TITLE]": [""],
        "FILE": [f"{{#{UPLOAD.id}}}"],
        "NdS": ["1d6"],
        "WHO": who,
        "NAME": ["Jo" if offer.command == "player" else "Fresh"] if is_new else who,
        "THREAD": things,
        "CLOCK": things,
        "ROLLER": things,
        "SIZE": ["4"],
        "AMOUNT": ["4"],
        "N": ["1"],
        "ITEM": things,
        "TO": ["pool", "gm", "scene", *(f"{{#{each}}}" for each in table.characters)],
        "--mild ASPECT": ["--mild Grazed"],
        "--moderate ASPECT": ["--moderate Cut"],
        "--severe ASPECT": ["--severe Broken"],
        "ASPECT": ["Fresh"]
        if is_new or offer.command == "aspect"
        else [f"{{#{each}}}" for each in table.aspects_in_play()],
        "M": list(map(str, range(table.move, 0, -1))),
    }
    lines = [offer.line]
    for blank, values in blanks.items():
        pattern = rf"(?<= ){re.escape(blank)}(?![\w|])"
        lines = [
            re.sub(pattern, each, line) for line in lines for each in (values if re.search(pattern, line) else [""])
        ]
    return lines


@pytest.mark.parametrize("seed", range(4))
def test_what_is_offered_is_accepted_and_what_is_accepted_was_offered(seed, monkeypatch):
    random, dice, tried = Random(seed), Random(seed), set()
    monkeypatch.setattr("journal.engine.call.Random", lambda: dice)
    with scratch(seed) as journal:
        journal.given(CAST + "pc Ann / Bold\npc Bo / Calm\n" + "dilemma Cross --extra 3" * (seed % 2))
        for number in range(60):
            seat = random.choice(SEATS)
            table, offers = offers_to(seat, journal)
            # A kind of move that has not been tried yet comes first.
            offer = min(random.sample(offers, len(offers)), key=lambda each: each.command in tried)
            lines = (line_of(each, exact=True) for each in fillings(offer, table))
            assert any(path.play(Request(journal.path, seat, uploaded=(UPLOAD,)), line).saved for line in lines), offer
            tried.add(offer.command)
            journal.say("undo")

            line = any_move(journal.whole_table, random, number)
            # An offer is made from the table alone, which holds no notes and shows a seat no secret's name.
            if play(Request(journal.path, seat), line).saved and not line_of(line).has("--secret"):
                with closing(Store.open(journal.path)) as store:
                    ask = decode(store.last()).events[0]
                made = [each for each in offers if each.command == command_of(ask).name]
                assert made or (line.startswith("reveal") and seat is OWNER), line
                if line.startswith(("invoke", "compel", "say", "retire")) and table.characters.get(ask.who):
                    assert ask.who in {each.who for each in made}, line
            assert offers_to(Seat.named("screen"), journal)[1] == []
    assert len(tried) >= 26


def test_a_pc_with_no_points_is_offered_a_free_invoke(journal):
    answer = journal.given("give wren pool 3").type("roll wren ---- vs 3")
    assert answer["next"] == ["invoke wren ASPECT --free", "outcome: WORDS"]
    assert journal.type("roll osric ---- vs 3")["next"] == ["invoke osric ASPECT [--reroll]", "outcome: WORDS"]


def test_nothing_is_offered_that_lacks_something_to_name(blank):
    commands = {each.command for each in offers_to(OWNER, blank.given("new T --gm Ada"))[1]}
    assert {"pc", "tell", "dilemma"} <= commands and commands.isdisjoint({"about", "roll", "compel", "gm", "return"})


def test_one_npc_stands_for_a_large_cast_and_the_offers_are_the_same(journal, monkeypatch):
    journal.given("".join(f"npc Guard{number}x / Loyal\n" for number in range(40)) + "roll wren vs guard7x")

    def whose():
        offers = Offers(journal.whole_table)
        return {(offer.command, offer.roll, who) for offer in offers.to(OWNER) for who in offers.whose(offer)}

    sampled, tried = whose(), len(Offers(journal.whole_table).to(OWNER))
    monkeypatch.setattr("journal.syntax.sampling._MOST_SAMPLED", 100)
    assert sampled == whose() and tried < len(Offers(journal.whole_table).to(OWNER)) / 3


@pytest.mark.parametrize("seed", range(3))
def test_the_gms_offers_follow_from_the_tables_and_what_is_hidden(seed):
    random, gm = Random(seed), Seat.named("gm")
    with scratch(seed) as journal:
        journal.given(f"{CAST}npc Mole --secret\ndilemma --extra 3: Cross")
        for number in range(9, 90):
            table = journal.whole_table
            known = Offers(visible(table, Seat.named("screen"))).knowing(visible(table, gm))
            assert set(known.tried_by(gm)) == set(Offers(visible(table, gm)).tried_by(gm))
            journal.type(any_move(table, random, number))


def test_a_free_invoke_is_offered_with_an_owner_whose_name_looks_like_dice(journal):
    journal.given("pc Ann / Bold\npc Bo / Calm\naspect Bo Winded --invokes 1")
    journal.say("roll ann ---- vs 2")
    assert "invoke ann Bo winded --free" in [each.line for each in offers_to(OWNER, journal)[1]]
    assert "invokes Winded, free" in journal.type("invoke ann Bo winded --free")["text"]
