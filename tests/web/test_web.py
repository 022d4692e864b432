"""The web table's server and routes, against a real `serve` process."""

import http.client
import json
import re
import select
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

from events.store.store import Store
from journal.web import addresses
from tests.support.harness import KEEPER, OSRIC, PROGRAM, WREN, posix
from tests.support.server import Server, program, received, settings_in


@pytest.fixture
def server(journal):
    with Server(journal.path) as running:
        yield running


def refused(answer):
    assert {"kind", "message", "hint"} <= answer.data["error"].keys()
    return answer.status


def is_waiting(poll):
    return not select.select([poll.sock], [], [], 0.3)[0]


def printed(journal, *options, setup=""):
    """All that `serve` says to a person."""
    command = [*program(setup), "--file", str(journal.path), "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=settings_in("settings")) as process:
        text = "".join(takewhile("Ctrl-C stops serving.\n".__ne__, process.stdout))
        process.kill()
    return text


def test_joining(server):
    def join(name, **more):
        return server.call(server.join, "/api/join", {"name": name, **more})

    assert server.call(server.join, "/api/seat").data["free"] == ["Jo"]
    key = join(" Jo ", id="first").data["key"]
    seat = {"kind": "player", "name": "Jo", "title": "The Glass Ferry", "free": []}
    assert server.call(key, "/api/seat").data == seat
    assert [refused(join(name)) for name in ("Jo", "JO", "ｊｏ")] == [409] * 3
    assert join("Jo", id="first").data == {"key": key} and refused(join("Jo", id="other")) == 409
    assert [refused(join(name)) for name in ("", " \n", "x" * 201, "gm", "GM", "Screen", None, 3)] == [400] * 8
    assert [join(f"{number:x>200}").status for number in range(49)] == [200] * 49
    assert refused(join("One too many")) == 429


def test_a_line_is_answered_as_live_answers_it(server, journal):
    twin, keys = journal.beside("twin.db"), {"Jo": server.seat("Jo"), "gm": server.gm, "screen": server.screen}
    shutil.copy(journal.path, twin.path)
    lines = ["roll wren river +0-+ vs 3", "rol wren 0000 vs 1", "note Hush", "log", "table", "undo", "quit", "help say"]
    for line in [*lines, "recap --output x.md", "export", "serve", "live", "--file x table", "wren: “Né” <b>"]:
        for seat, key in keys.items():
            assert server.line(key, line) == twin.type(line, seat), (seat, line)
    assert server.line(server.gm, " # nothing")["error"]["kind"] == "invalid"


def test_a_line_that_wrote_is_played_once(server, journal):
    jo, sam = server.seat("Jo"), server.seat("Sam")
    assert [server.line(key, "tell Once.", "a")["move"] for key in (jo, jo, sam)] == [7, 7, 8]
    assert [server.line(sam, "undo", "b")["move"] for _ in range(2)] == [7, 7]
    server.kill()
    server.start()
    assert server.line(jo, "tell Once.", "a")["move"] == journal.table["move"] == 7


def test_changes_are_the_table_and_the_latest_fifty_moves_as_that_seat_sees_them(server, journal):
    journal.given("tell On.\n" * 60 + "npc Eel --secret\nnote Hush\nstrike 20\ntell Gone.\nundo")
    for key, seat in ((server.gm, "gm"), (server.screen, "screen"), (server.seat("Jo"), "Jo")):
        changes = server.call(key, "/api/changes?after=3").data
        assert changes["table"] == journal.type("table", seat)
        assert changes["moves"] == journal.type("log", seat)["moves"][-50:]
        assert changes["seq"] == 71
    assert server.call(server.gm, "/api/changes?after=soon").data["seq"] == 71


def test_a_poll_waits_for_a_move_from_anywhere(server, journal):
    for move in (lambda: server.line(server.gm, "tell Here."), lambda: journal.text("tell", "There.")):
        poll = server.poll(server.screen)
        assert is_waiting(poll)
        move()
        assert received(poll).data["table"] == journal.table


def test_each_seat_is_offered_what_it_may_do(server, journal):
    jo = server.seat("Jo")
    server.line(jo, "roll wren 0000 vs keeper 0000")

    def now(key):
        return server.call(key, "/api/now").data

    may = now(jo)["may"]
    assert now(server.screen)["may"] == {}
    assert [set(may[each]) for each in ("roll", "invoke", "compel", "give")] == [{WREN}] * 4
    assert "roll" in now(jo)["off"]["retire"] and "GM" in now(jo)["off"]["scene"] and "note" not in may
    assert set(may["player"]) == {WREN, OSRIC} and set(now(server.gm)["may"]["invoke"]) == {WREN, KEEPER}
    assert (now(jo)["undo"]["move"], now(jo)["correctable"]) == (7, [7])
    server.line(server.gm, "amend 7 note Mine now.")
    assert (now(jo)["undo"], now(jo)["correctable"]) == (None, [])
    assert now(server.gm)["correctable"] == [1, 2, 3, 4, 5, 6, 7]


def test_bad_requests_are_refused_and_disturb_nobody(server, journal):
    jo, poll, line = server.seat("Jo"), server.poll(server.screen), {"line": "tell So.", "id": "1"}
    for key in (None, "wrong", "é", server.gm[:-1], server.join):
        assert refused(server.call(key, "/api/line", line)) == refused(server.call(key, "/api/changes")) == 401
    for key in (None, jo, server.gm):
        assert refused(server.call(key, "/api/join", {"name": "Sam"})) == 401
    for key in (server.seat("Sam"), server.screen, server.join):
        assert refused(server.call(key, "/api/links")) == refused(server.call(key, "/api/free", {"name": "Jo"})) == 401
    for body in (b"", b"{", b"\xff", b"[]", b"[" * 100_000, b'{"line": 1}', b'{"line": "\\ud800"}', line | {"id": 1}):
        assert refused(server.call(jo, "/api/line", body)) == 400, body
    assert refused(server.call(jo, "/api/line", {"line": "x" * 2**21})) == 413
    assert [refused(server.call(jo, each)) for each in ("/api/line", "/api/no", "/pages/../keys.py")] == [405, 404, 404]
    assert is_waiting(poll) and journal.table["move"] == 6
    assert server.line(jo, "tell So.")["move"] == received(poll).data["table"]["move"] == 7


def test_a_flood_stops_only_its_own_key_and_keeping_up_is_no_flood(journal):
    with Server(journal.path, setup="floods.BURST, floods.PER_SECOND = 5, 0") as server:
        for key in (server.seat("Jo"), server.seat("Sam")):
            for _ in range(5):
                server.line(key, "tell On.")
                assert server.call(server.screen, "/api/changes").status == 200
            assert refused(server.call(key, "/api/line", {"line": "tell And on."})) == 429
        assert [server.call(server.screen, "/api/changes").status for _ in range(6)] == [200] * 5 + [429]


def test_a_poll_with_no_news_ends_by_itself(journal):
    with Server(journal.path, setup="api.POLL_SECONDS = 0.1") as server:
        assert server.call(server.screen, "/api/changes?after=6").data["seq"] == 6


def test_the_gm_shows_a_seats_link_or_frees_it(server):
    jo = server.seat("Jo")
    (shown,) = server.call(server.gm, "/api/links").data["players"]
    assert (shown["name"], shown["link"]) == ("Jo", f"{server.links['url']}/#{jo}")
    poll = server.poll(jo)
    assert server.call(server.gm, "/api/free", {"name": "jo"}).data == {"freed": "Jo"}
    assert refused(received(poll)) == 401
    assert server.seat("Jo") != jo


@posix("file modes")
def test_keys_are_private(server):
    (file,) = server.settings.rglob("*.json")
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_keys_last_until_new_links(server, journal):
    keys = [server.seat("Jo"), server.gm, server.screen, server.join]
    server.line(keys[0], "tell So.")
    assert not [key for key in keys if key.encode() in journal.path.read_bytes() or key in journal.text("export")]
    server.kill()
    server.start("--url", "https://table.example/fate/")
    assert server.links["gm"] == f"https://table.example/fate/gm#{keys[1]}"
    assert [server.call(key, "/api/seat").status for key in keys] == [200] * 4
    with Server(journal.path, "--new-links") as renewed:
        assert {each.call(key, "/api/seat").status for key in keys for each in (server, renewed)} == {401}
    with Server(shutil.copy(journal.path, journal.beside("copy.db").path)) as other:
        assert other.call(renewed.gm, "/api/seat").status == 401


def test_a_missing_journal_is_reported_without_its_folder_and_comes_back(server, journal):
    away = journal.path.rename("away.db")
    answers = [server.call(server.gm, "/api/changes"), server.call(server.gm, "/api/line", {"line": "tell So."})]
    assert [(each.status, each.data["error"]["kind"]) for each in answers] == [(503, "storage"), (200, "storage")]
    assert not [each for each in answers if journal.path.parent.name.encode() in each.raw]
    away.rename(journal.path)
    assert server.line(server.gm, "tell So.")["move"] == 7


@posix("signals and locks")
def test_ctrl_c_waits_for_no_poll_slow_body_or_locked_journal(server, journal):
    poll, half = server.poll(server.screen), http.client.HTTPConnection("127.0.0.1", server.port)
    half.request("POST", "/api/line", b"{", {"Authorization": f"Bearer {server.gm}", "Content-Length": "99"})
    with closing(sqlite3.connect(journal.path)) as other, closing(half):
        other.execute("BEGIN IMMEDIATE")
        with closing(server.send(server.gm, "/api/line", {"line": "tell Stuck."})) as stuck:
            assert is_waiting(stuck)
            server.process.send_signal(signal.SIGINT)
            assert server.process.communicate(timeout=6) == (b"", b"") and server.process.returncode == 0
    assert received(poll).status == 200


def test_serve_refuses_what_it_cannot_do(server, journal):
    assert "is taken" in journal.shell("serve", "--port", str(server.port)).err
    assert "no folder" in journal.shell("--file", "gone/none.db", "serve", "--port", "0").err
    (unreadable := journal.beside("notes.db")).path.write_text("Mine.")
    assert "not a fatelog journal" in unreadable.shell("serve", "--port", "0").err
    assert "owner" in journal.shell("--as", "gm", "serve").err
    assert "--url" in journal.shell("serve", "--url", "table.example").err
    assert "--port" in journal.shell("serve", "--port", "70000").err


def test_it_prints_three_links_and_a_code(journal):
    text = printed(journal)
    assert re.findall(r"(?m)^(\w+) +http://127\.0\.0\.1:\d+/\w*#[\w-]{22}$", text) == ["gm", "join", "screen"]
    assert "█" in text and "add --lan" in text
    text = printed(journal, "--lan", setup="addresses.private_addresses = lambda: ['192.168.1.5', '10.0.0.7']")
    assert "join    http://192.168.1.5:" in text and "http://10.0.0.7:" in text and "plain HTTP" in text


@pytest.mark.parametrize("options", [["--lan"], ["--url", "https://table.example"]])
def test_the_code_that_players_scan_is_never_printed_with_the_gms_key(journal, server, options):
    text = printed(journal, *options, setup="addresses.private_addresses = lambda: ['192.168.1.5']")
    shortcut = Path(url2pathname(urlparse(re.search(r"(?m)^gm +(\S+)", text)[1]).path))
    assert server.join in text and server.gm not in text and f"/gm#{server.gm}" in shortcut.read_text()


def test_only_lan_listens_beyond_this_computer():
    for lan, address in ((False, "127.0.0.1"), (True, "0.0.0.0")):
        with addresses.listen(0, lan=lan) as listening:
            assert listening.getsockname()[0] == address


def test_the_likeliest_private_address_comes_first(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "en1": "169.254.3.3", "docker0": "172.17.0.1", "eth": "8.8.8.8", "wl": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for name, ip in interfaces.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert addresses.private_addresses() == ["10.0.0.7", "172.17.0.1", "169.254.3.3"]


def test_every_answer_has_the_strict_headers(server):
    for route in ("/", "/main.js", "/api/changes", "/nothing"):
        headers = server.call(None, route).headers
        assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]
        assert headers["referrer-policy"] == "no-referrer" and "access-control-allow-origin" not in headers


def test_no_other_command_imports_the_server(journal):
    for command in (["help"], ["live"]):
        run = [sys.executable, "-X", "importtime", *PROGRAM[1:], *command]
        imported = subprocess.run(run, input="table", capture_output=True, encoding="utf-8", check=True).stderr
        assert "pydantic" in imported and not re.search(r"starlette|uvicorn|segno|ifaddr|journal\.web", imported)


@posix("signals and locks")
def test_a_look_at_the_journal_leaves_another_threads_lock_alone(journal):
    take = "import sqlite3; sqlite3.connect('fatelog.db', timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(Store.open(journal.path)) as store, store.writing():
        Store.open(journal.path).close()
        assert b"locked" in subprocess.run([sys.executable, "-c", take], capture_output=True).stderr


def test_eight_seats_and_a_killed_server_lose_and_repeat_nothing(server, journal):
    keys, answered = [server.seat(f"Seat {number}") for number in range(8)], {}

    def play(key):
        for number in range(15):
            words = f"{keys.index(key)}/{number}"
            while words not in answered:
                try:
                    answered[words] = server.line(key, f"tell {words}", words)["move"]
                except (OSError, http.client.HTTPException):
                    assert time.monotonic() < deadline
                    time.sleep(0.05)

    deadline = time.monotonic() + 120
    with ThreadPoolExecutor(8) as pool:
        playing = [pool.submit(play, key) for key in keys]
        for count in (20, 60):
            while len(answered) < count and not any(each.done() for each in playing):
                time.sleep(0.002)
            server.kill()
            assert len(answered) < 120
            server.start()
            journal.text("ooc", "From the shell.")
        for each in playing:
            each.result()
    told = [(each["text"], each["move"]) for each in journal.json("log")["moves"] if each["author"]]
    assert sorted(told) == sorted(answered.items()) and len(told) == 120
    assert "error" not in json.loads(journal.text("--json", "verify"))


def test_a_name_that_has_whispers_needs_the_gms_yes(server, journal):
    def join(id):
        return server.call(server.join, "/api/join", {"name": "jo", "id": id})

    journal.given("whisper wren: Psst.")
    assert "needs the GM's yes" in join("first").data["error"]["message"]
    assert server.call(server.gm, "/api/now").data["asking"] == ["jo"]
    assert server.call(server.seat("Sam"), "/api/admit", {"name": "Jo"}).status == 401
    assert server.call(server.gm, "/api/admit", {"name": "Jo"}).data == {"admitted": "jo"}
    assert join("another").status == 409
    assert "Psst." in str(server.call(join("first").data["key"], "/api/move", {"line": "log"}).data)
