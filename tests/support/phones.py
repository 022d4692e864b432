"""The web table's pages in Chromium, at a plain http address that is not localhost."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

# Localhost is a secure context, which would hide what a phone on the Wi-Fi lacks.
HOST = "table.test"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 760}}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
expect.set_options(timeout=20_000)

_FAULTS = """() => [
  ...[...document.querySelectorAll("button, select, textarea, input")].filter((each) => {
    const least = matchMedia("(pointer: fine)").matches ? 33.9 : 43.9;
    const box = (["checkbox", "file"].includes(each.type) ? each.parentNode : each).getBoundingClientRect();
    const label = each.ariaLabel || each.labels?.[0]?.innerText || each.innerText;
    return box.width > 0 && (box.width < least || box.height < least || !label);
  }).map((each) => each.outerHTML),
  ...(document.documentElement.scrollWidth > visualViewport.width ? ["too wide"] : []),
]"""

_SHOWS = """async (seq) => {
  const { table, onChange } = await import("./pages/core/table.js");
  const late = new Promise((_, fail) => setTimeout(fail, 20000, new Error(`Record ${seq} was never shown.`)));
  late.catch(() => {});
  while (table.now.seq < seq) await Promise.race([new Promise(onChange), late]);
}"""
_ANSWERED = """async () => {
  await new Promise((resume) => setTimeout(resume, 20));
  return (await import("./pages/core/outbox.js")).letters().every((each) => each.refusal);
}"""


class Device:
    def __init__(self, browser, server, key, shape=PHONE, scheme="dark"):
        self._touch = "has_touch" in shape
        scale = 2 if "FATELOG_PICTURES" in os.environ and self._touch else 1
        self.context = browser.new_context(**shape, color_scheme=scheme, device_scale_factor=scale)
        self.address = f"http://{HOST}:{server.port}/"
        self.faults = []
        path = {server.gm: "gm", server.screen: "screen"}.get(key, "")
        self.new_tab(f"{path}#{key}" if key else "")

    def new_tab(self, path=""):
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda said: "Failed to load" in said.text or self.faults.append(said.text))
        self.page.on("request", lambda sent: self.address in sent.url or self.faults.append(sent.url))
        self.page.goto(self.address + path)
        return self

    @property
    def front(self):
        """The sheet if one is open, else the page."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open])) #page")

    def button(self, name):
        exact = not name.endswith("…")
        named = self.front.get_by_role("button", name=name.removesuffix("…"), exact=exact)
        return named.and_(self.page.locator(":not(nav *)")).first

    def tap(self, *names):
        """A name that ends in … is part of one."""
        for name in names:
            (self.button(name).tap if self._touch else self.button(name).click)()
        return self

    def open(self, tab):
        self.page.locator("nav").get_by_role("button", name=tab, exact=True).click()
        return self

    def field(self, label):
        return self.front.get_by_label(label, exact=True).filter(visible=True)

    def fill(self, label, text):
        self.field(label).fill(text)
        return self

    def pick(self, label, choice):
        self.front.get_by_role("combobox", name=label, exact=True).select_option(label=choice)
        return self

    def send(self, *names):
        """Taps, the last of which makes a move. It returns when the page shows that move."""
        self.tap(*names[:-1])
        # After a restart, the first copy is turned back and the page sends another.
        with self.page.expect_response(
            lambda answer: answer.url.endswith("/api/move") and answer.status != 409
        ) as sent:
            self.tap(names[-1])
        answer = sent.value.json()
        assert "error" not in answer, (answer, sent.value.request.post_data)
        self.shows(answer["seq"])
        expect(self.page.locator("dialog")).to_be_hidden()
        return self

    def shows(self, seq):
        self.page.evaluate(_SHOWS, seq)

    def sees(self, text):
        expect(self.front).to_contain_text(text, use_inner_text=True)
        return self

    def check(self, name):
        """Every control is labelled and fits a thumb. With FATELOG_PICTURES set to a folder, keep a picture."""
        assert self.faults + self.page.evaluate(_FAULTS) == [], name
        if folder := os.environ.get("FATELOG_PICTURES"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")
        return self

    def lacks(self, text):
        expect(self.front).not_to_contain_text(text, use_inner_text=True)
        return self

    def is_off(self, name, because):
        expect(self.button(name)).to_have_attribute("title", re.compile(re.escape(because)))
        expect(self.button(name)).to_be_disabled()
        return self

    def type(self, line):
        self.fill("Type any move", line).page.keyboard.press("Enter")
        return self

    def online(self, is_online=True):
        self.context.set_offline(not is_online)
        return self

    def is_settled(self):
        """True if the outbox has an answer to every move."""
        return self.page.evaluate(_ANSWERED)

    def settled(self):
        assert any(self.is_settled() for _ in range(1000))
        return self


def story(journal):
    """Every standing move's text, as the GM reads it."""
    return [each["text"] for each in journal.json("log", "--gm", "--session", "all")["moves"]]
