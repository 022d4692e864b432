import socket

import pytest


@pytest.fixture(autouse=True)
def _no_network(monkeypatch):
    def refuse(*arguments, **keywords):
        pytest.fail("The library tried to look up a host.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.delenv("FATELOG_DISCORD_TOKEN", raising=False)
