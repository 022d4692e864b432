import pytest
from playwright.sync_api import sync_playwright

from tests.support.harness import needs
from tests.support.phones import FLAGS, PHONE, Device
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
