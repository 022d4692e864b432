"""What the server turns away: a line that is too long, and keys whose campaign has been replaced."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from events.errors import Invalid
from journal.web import addresses
from tests.support.server import Server


@pytest.fixture
def server(journal):
    with Server(journal.path) as running:
        yield running


def test_an_oversized_line_is_refused_while_another_holds_the_lock(server, journal):
    key = server.seat("Jo")
    with closing(sqlite3.connect(journal.path)) as other:
        # A line that waited for the journal would be refused as a storage error.
        other.execute("BEGIN EXCLUSIVE")
        for start, words, reason in [
            ("roll", 450_000, "at most 150,000 characters"),
            ("wren:", 450_000, "at most 150,000 characters"),
            ("roll", 70_000, "at most 5,000 words"),
        ]:
            error = server.line(key, start + " x" * words)["error"]
            assert error["kind"] == "invalid" and reason in error["message"]
    assert server.line(key, "wren:" + " x" * 9_000)["move"] == 7


@pytest.mark.parametrize("put", [shutil.move, shutil.copyfile])
def test_old_keys_open_no_route_of_another_campaign(server, journal, put):
    player, own = server.seat("Jo"), shutil.copyfile(journal.path, "own.db")
    put(journal.beside("other.db").given("new Salt Road\npc Mirren --player Jo\nnote Poisoned.").path, journal.path)
    before = journal.path.read_bytes()
    calls = [
        (server.join, "join", {"name": "Sam"}),
        (server.join, "seat", None),
        (server.gm, "links", None),
        (server.gm, "free", {"name": "Jo"}),
        *((server.gm, "line", {"line": line}) for line in ("log --gm", "tell Rain.", "undo")),
        *(
            (key, route, body)
            for key in (server.gm, server.screen, player)
            for route, body in (("seat", None), ("changes", None), ("line", {"line": "table"}))
        ),
    ]
    for key, route, body in calls:
        answer = server.call(key, f"/api/{route}", body)
        assert answer.status == 401 and "no longer here" in answer.data["error"]["message"], (route, body)
    # A slip's fix is tried on the journal, and must not learn its names.
    assert b"mirren" not in server.call(player, "/api/line", {"line": "rol miren vs 2"}).raw.lower()
    assert journal.path.read_bytes() == before

    put(own, journal.path)
    assert server.line(player, "wren: Back again.")["move"] == 7


def test_a_taken_port_gives_way_to_the_next_unless_it_was_named(monkeypatch):
    with addresses.listen(0, lan=False) as first:
        monkeypatch.setattr(addresses, "PORT", taken := first.getsockname()[1])
        with addresses.listen(None, lan=False) as second:
            assert taken < second.getsockname()[1] < taken + 20
        with pytest.raises(Invalid, match=f"Port {taken} is taken"):
            addresses.listen(taken, lan=False)
