"""Joining, a roll and a reload in Firefox and in WebKit, each driven through its own remote protocol."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager

import pytest

from tests.support.harness import needs
from tests.support.phones import HOST, story


def until(attempt):
    for _ in range(600):
        try:
            if found := attempt():
                return found
        except ConnectionError:
            pass
        time.sleep(0.1)
    raise AssertionError("The browser never got there.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


@contextmanager
def running(folder, *command, **variables):
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    settings = {key: value for key, value in os.environ.items() if "proxy" not in key.lower()}
    process = subprocess.Popen(
        command, env=settings | {"HOME": str(folder)} | variables, start_new_session=True, **quiet
    )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def firefox(folder):
    port = free_port()
    # Every name leads to loopback, so that the browser's own calls home go nowhere.
    preferences = {"marionette.port": port, "network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0}
    (folder / "user.js").write_text("".join(f"user_pref({json.dumps(each)[1:-1]});\n" for each in preferences.items()))
    with (
        running(folder, needs("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", str(folder)),
        until(lambda: socket.create_connection(("127.0.0.1", port), 60)) as connection,
        connection.makefile("rb") as incoming,
    ):

        def receive():
            return json.loads(incoming.read(int(b"".join(iter(lambda: incoming.read(1), b":")))))

        def command(name, body):
            text = json.dumps([0, 1, f"WebDriver:{name}", body])
            connection.sendall(f"{len(text)}:{text}".encode())
            *_, error, answer = receive()
            return None if error else answer.get("value") or True

        receive()
        command("NewSession", {})
        yield command


@contextmanager
def webkit(folder):
    port, session = free_port(), ""
    paths = {
        "Navigate": "/url",
        "Refresh": "/refresh",
        "FindElement": "/element",
        "ElementClick": "/element/{id}/click",
    }
    (folder / "hosts").write_text(f"127.0.0.1 {HOST} localhost\n")
    names = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_HOSTS": str(folder / "hosts")}

    def command(name, body):
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request("POST", f"/session{session}{paths.get(name, '').format(**body)}", json.dumps(body))
            response = connection.getresponse()
            return (json.loads(response.read())["value"] or True) if response.status == 200 else None

    with running(folder, needs("xvfb-run"), "--auto-servernum", needs("WebKitWebDriver"), f"--port={port}", **names):
        session = "/" + until(lambda: command("NewSession", {"capabilities": {}}))["sessionId"]
        yield command


@pytest.mark.parametrize("driven", [firefox, webkit])
def test_joining_a_roll_and_a_reload(server, journal, tmp_path_factory, driven):
    with driven(tmp_path_factory.mktemp("browser")) as command:

        def find(path):
            (id,) = until(lambda: command("FindElement", {"using": "xpath", "value": path})).values()
            return id

        def click(name, panel="table-roll"):
            path = f"//{panel}//button[(.='{name}' or @aria-label='{name}') and not(@aria-disabled='true')]"
            until(lambda: command("ElementClick", {"id": find(path)}))

        assert command("Navigate", {"url": f"http://{HOST}:{server.port}/#{server.join}"})
        click("I am Jo", "main")
        click("Roll", "nav")
        for name in ("Knows the River", "3", "Roll"):
            click(name)
        find("//table-roll//*[contains(@class, 'verdict')]")
        assert command("Refresh", {})
        click("Outcome")
        find("//table-story//*[contains(@class, 'outcome_told')]")
    assert "+1 Knows the River" in story(journal)[-2] and journal.table["move"] == 8
