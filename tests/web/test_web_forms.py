"""The routes behind the pages: forms that come from the moves' declarations, and pictures."""

from contextlib import closing
from pathlib import Path
from random import Random

from events.store.codec import ask_in
from events.store.store import Store
from journal.moves.catalog import MOVES, command_of
from projections.timeline.timeline import Timeline
from tests.support.fate import fate_move
from tests.support.pictures import drawn
from tests.support.player import next_move

RARE = """
gm Bea --change
assist osric: He shoves.
outcome wren
rename wren river --to Knows the Sea
aspect wren sea --drop
count everyone stress 0/3
count party coin +5
dice 2d6: For luck.
dilemma --physical --layers 1: Cross
complicate 2S
play AC
concede
roll everyone vs 2
outcome everyone
dilemma --layers 2 --extra 2 --player wren --deck "AH 2D 3H" --gm-deck "2S 3S 4S": Again
complicate
accept
flip AH
concede
item Key --with wren: Brass.
give wren osric key
npc Eel / Slippery --secret
about eel --secret: He lies.
reveal eel: A splash.
place Mill
thread Who paid?
resolve paid: Nobody.
alias heron Old Grey
player osric Sam
retire eel --away
return eel
clock Tide 6
tick tide 2
star 6
ooc Tea?
end --cliffhanger: Dark.
session Two --points 4
"""


def asks(journal):
    with closing(Store.open(journal.path)) as store:
        moves = Timeline(store, store.last().head).backwards()
        return {move.number: ask for move in moves if (ask := ask_in(move.events))}


def send(server, key, **sent):
    return server.call(key, "/api/move", sent).data


def test_any_moves_own_form_asks_for_the_same_move(server, journal):
    journal.given(f"roll wren 0000 vs 3{RARE}picture {drawn('face.png')} --of wren")
    random = Random(0)
    for _ in range(300):
        table = journal.whole_table
        journal.type(next_move(table, random, table.move + 1))
    journal.type("concede")
    journal.given("session --rules condensed\nwhisper wren / gm: So.\noracle a / b\noracle likely\nscene Next --secret")
    journal.given("note So.\ndilemma Go on\nconcede\ndilemma --for go on: Prepare\nconcede\ndilemma --again go on")
    for number in range(250):
        journal.type(fate_move(journal.whole_table, random, f"Thing{number}x", ""))
    before, tried, table = asks(journal), {}, journal.json("table", "--gm")
    for number, ask in before.items():
        tried.setdefault((type(ask), *sorted(ask.model_dump(exclude_defaults=True))), number)
    for number in tried.values():
        form = server.call(server.gm, f"/api/form?move={number}").data
        answer = send(server, server.gm, command=form["command"], values=form["values"], move=number)
        assert "error" not in answer or "already" in answer["error"]["message"], (form["values"], answer)
        # No form shows a stacked deck. Its shuffle is kept, or the table would differ.
        now, then = (each[number].model_dump(exclude={"deck", "gm_deck"}) for each in (asks(journal), before))
        assert now == then
    assert journal.json("table", "--gm") | {"move": 0} == table | {"move": 0}
    assert {command_of(ask).name for ask in before.values()} == set(MOVES)


def test_values_that_no_control_could_give_are_refused(server, journal):
    key = server.seat("Jo")
    for values in ({"who": 99}, {"who": [2]}, {"who": "2"}, {"words": {"a": 1}}, {"words": " "}, {"who": True}):
        answer = send(server, key, command="say", values={"who": 2, "words": "Hi."} | values)
        assert answer["error"]["kind"] in ("invalid", "illegal") and "failed" not in answer["error"]["message"], values
    assert send(server, key, command="say", values={"who": 3, "words": "Hi."})["error"]["kind"] == "forbidden"
    assert "name a file" in str(send(server, server.gm, command="recap", values={"output": "x.md"})).replace(
        "or create ", ""
    )
    assert journal.table["move"] == 6 and not Path("x.md").exists()


def test_a_picture_is_served_only_to_a_seat_that_may_see_it(server, journal):
    key = server.seat("Jo")
    id = server.call(server.gm, "/api/picture", Path(drawn("map.png")).read_bytes()).data["picture"]

    def statuses():
        return [server.call(each, f"/api/picture/{id}").status for each in (server.gm, key, server.screen, server.join)]

    assert statuses() == [404, 404, 404, 401]
    assert send(server, server.gm, command="picture", values={"picture": id}, is_secret=True)["move"] == 7
    assert statuses() == [200, 404, 404, 401]
    # Knowing its id is not enough to show it.
    assert "picture" in send(server, key, command="picture", values={"picture": id})["error"]["message"]
    journal.given("reveal 7\n" + "tell Rain.\n" * 60)
    assert statuses() == [200, 200, 200, 401]
    journal.say("strike 8")
    assert statuses() == [200, 404, 404, 401]


def test_uploads_have_their_own_limit(server):
    key = server.seat("Jo")
    assert "JPEG" in server.call(key, "/api/picture", b"x" * 2_000_000).data["error"]["message"]
    assert server.call(key, "/api/picture", b"x" * 42_000_000).status == 413
    assert server.call(server.screen, "/api/picture", Path(drawn("map.png")).read_bytes()).status == 401
