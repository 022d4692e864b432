"""A real `serve` process on loopback, and calls to it."""

import http.client
import json
import os
import subprocess
import sys
import uuid
from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    headers: dict
    raw: bytes

    @property
    def data(self):
        return json.loads(self.raw)


def settings_in(folder):
    """An environment in which the keys go to that folder, on any system."""
    return os.environ | dict.fromkeys(("XDG_CONFIG_HOME", "HOME", "APPDATA"), str(folder))


def program(setup=""):
    """fatelog, after a line of Python that shortens a limit or stands in for the network's addresses."""
    if not setup:
        return [sys.executable, "-m", "journal"]
    imports = "from journal.web import addresses, api, floods; from journal.terminal.process import main"
    return [sys.executable, "-c", f"{imports}; {setup}; main()"]


class Server:
    def __init__(self, path, *options, setup=""):
        self._program = program(setup)
        self.path = path
        self.settings = path.parent / "settings"
        self.port = 0
        self.start(*options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self, *options):
        """Again on the same port, once it has had one."""
        command = [*self._program, "--file", str(self.path), "--json", "serve", "--port", str(self.port), *options]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=settings_in(self.settings)
        )
        self.links = json.loads(self.process.stdout.readline())
        self.port = self.port or int(self.links["url"].rpartition(":")[2])
        self.gm, self.join, self.screen = (self.links[each].partition("#")[2] for each in ("gm", "join", "screen"))

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def send(self, key, route, body=None, headers=None):
        """The connection, with the request on its way. A body of bytes is sent as it is."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=40)
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = (headers or {}) | ({"Authorization": f"Bearer {key}"} if key else {})
        try:
            connection.request("GET" if body is None else "POST", route, content, headers)
        except OSError:
            connection.close()
            raise
        return connection

    def call(self, key, route, body=None):
        return received(self.send(key, route, body))

    def seat(self, name):
        return self.call(self.join, "/api/join", {"name": name}).data["key"]

    def line(self, key, line, id=None):
        answer = self.call(key, "/api/line", {"line": line, "id": id or str(uuid.uuid4())})
        assert answer.status == 200, answer
        return answer.data

    def changes(self, key):
        return self.call(key, "/api/changes").data

    def poll(self, key):
        """A poll that is waiting. Pass it to `received`."""
        waiting = self.send(key, f"/api/changes?after={self.changes(key)['seq']}")
        # The server takes requests in order, so it has read the poll by the time that it answers this.
        self.changes(key)
        return waiting


def received(connection):
    try:
        response = connection.getresponse()
        return Answer(response.status, dict(response.getheaders()), response.read())
    finally:
        connection.close()
