"""A GM and two phones tap at random, while their requests are dropped, delayed and repeated."""

import contextlib
import re
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import Error

from events.store.codec import decode
from events.store.store import Store
from tests.support.phones import LAPTOP
from tests.support.pictures import drawn

# Taps one control, or fills one field with words of its own. Undo and the like would hide a move that was made twice.
TAP = """([luck, words]) => {
  const front = document.querySelector("dialog[open]") ?? document.getElementById("page");
  const avoided =
    /^(Undo|Redo|Options|Reveal|Leave|Seats|Recaps|End the|Concede|Whisper|Be taken|Screen)|picture|Narrate those/i;
  const usable = (each) => each.offsetParent && !each.matches(".off, [type=file], table-line *")
    && !avoided.test(each.ariaLabel ?? each.innerText);
  const among = (selector) => [...front.querySelectorAll(selector)].filter(usable);
  const wanted = ["table-roll .sends", "table-roll .sends", ".difficulties button, .strip .chip", ".sends",
    "input, textarea", "table-roll input", "table-roll button, .step, table-talk .chip", "[aria-label=Close]",
    ".helps .chip, table-calls button, .acts button, dialog .chip"];
  const pool = among(wanted[Math.floor(luck * 1000) % wanted.length]);
  const control = pool[Math.floor(luck * pool.length)];
  if (control?.localName === "button") control.click();
  else if (control && ["text", "textarea"].includes(control.type)) {
    control.value = words;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}"""
LISTEN = """async () => {
  window.answers = [];
  (await import("./pages/core/outbox.js")).onAnswer(({ move }, answer) => answers.push([move, answer]));
}"""

SEND = """async (move) => (await import("./pages/core/outbox.js")).send(move, { label: move.command })"""


class Network:
    def __init__(self, server, random):
        self.server, self.random = server, random
        self.late, self.heard, self.is_bad = [], defaultdict(str), True

    def attach(self, device, key):
        device.page.route("**/api/move", lambda route: self._carry(route, key))
        if key != self.server.gm:
            device.page.on("requestfinished", lambda request: self._hear(request, key))

    def _hear(self, request, key):
        with contextlib.suppress(Error):
            self.heard[key] += request.response().text() if re.search("/api/(?!picture)", request.url) else ""

    def _carry(self, route, key):
        def copy():
            self.server.call(key, "/api/move", route.request.post_data_json)

        fate = self.random.choice(["drop", "lose the answer", "delay", "repeat", *["pass"] * 6]) if self.is_bad else ""
        if fate in ("drop", "repeat"):
            self.late.append(copy)
        if fate == "lose the answer":
            copy()
        if fate == "delay":
            self.late.append(route.continue_)
        else:
            (route.abort if fate in ("drop", "lose the answer") else route.continue_)()

    def deliver(self, share):
        for each in [each for each in self.late if self.random.random() < share]:
            self.late.remove(each)
            each()


def planned(step, server, jo):
    """Moves that random taps would not make. The last is always refused."""
    photo = Path(drawn("photo.png", (step % 256, step // 256, 0))).read_bytes()
    picture = server.call(jo, "/api/picture", photo).data["picture"]
    return [
        {"command": "whisper", "values": {"to": ["gm"], "words": f"Psst {step}."}},
        {"command": "picture", "values": {"picture": picture}},
        {"command": "hit", "values": {"who": 2, "stated": 30}},
    ]


@pytest.mark.parametrize("rules", ["light", "condensed"])
def test_each_move_is_made_once_on_its_own_roll_and_no_secret_leaves(device, server, journal, rules):
    journal.given(f"player osric Sam\nclock Tide 40\nsession --points 20 --rules {rules}\nscene Dock")
    journal.given("npc Hushnpc --secret\nsheet wren Fight 3\nsheet osric Notice 2\nturn wren")
    random, start = Random(1), journal.table["move"]
    network, keys = Network(server, Random(2)), [server.gm, server.seat("Jo"), server.seat("Sam")]
    devices = [device(keys[0], LAPTOP), *(device(key).open("Roll") for key in keys[1:])]
    for each, key in zip(devices, keys, strict=True):
        each.sees("Dock").page.evaluate(LISTEN)
        network.attach(each, key)
    for step in range(900):
        random.choice(devices).page.evaluate(TAP, [random.random(), f"Words {step}."])
        network.deliver(0.1)
        if step % 100 == 0:
            journal.say(f"note Hushnote {step}")
        if step % 300 == 150:
            for move in planned(step, server, keys[1]):
                devices[1].page.evaluate(SEND, move)
            server.kill()
            server.start()
    network.is_bad = False
    for each in devices:
        # This ends any run of taps on a clock.
        each.page.keyboard.press("Escape")
    while network.late or not all(each.is_settled() for each in devices):
        network.deliver(1)

    answers = [pair for each in devices for pair in each.page.evaluate("answers")]
    played = {answer["move"]: sent for sent, answer in answers if "error" not in answer}
    with closing(Store.open(journal.path)) as store:
        asked = {
            number: decode(store.record_of(number)).events[0] for number in range(start + 1, store.last().head + 1)
        }
    made = {number: ask for number, ask in asked.items() if "Hushnote" not in str(ask)}
    assert sorted(played) == sorted(made) and len(played) == sum("error" not in answer for _, answer in answers)
    on_rolls = [
        number for number, sent in played.items() if sent["values"].get("roll") and not sent["values"].get("story")
    ]
    assert [made[number].roll for number in on_rolls] == [played[number]["values"]["roll"] for number in on_rolls]
    assert all(
        (getattr(made[number], "words", "") or "") == (sent["values"].get("words") or "")
        for number, sent in played.items()
    )
    commands, (_, jo, sam) = [sent["command"] for sent in played.values()], keys
    assert len(on_rolls) >= 3 and (commands.count("whisper"), commands.count("picture")) == (3, 3)
    assert sum(sent["values"].get("stated") == 30 and "error" in answer for sent, answer in answers) == 3
    assert "Psst" in network.heard[jo] and "Dock" in network.heard[sam] and "Psst" not in network.heard[sam]
    assert "Hush" not in network.heard[jo] + network.heard[sam]
