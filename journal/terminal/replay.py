"""`replay` in a terminal."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from rich.console import RenderableType

from events.types.story import SceneSet, SessionStarted
from journal.replies.answers import numbered
from journal.replies.replay import Stage
from journal.terminal import fullscreen
from projections.table.accounts import account
from projections.timeline.sessions import Stretch

_KEYS = "q quit · ←→ move · ↑↓ scene · Home/End · space"


class Replay:
    """The replay's screen. Each frame is rebuilt from the nearest snapshot, so a long campaign costs no memory."""

    def __init__(self, stretch: Stretch, delay: float) -> None:
        self._moves: list[int] = []
        self._scenes = [0]
        for place, frame in enumerate(stretch.frames()):
            self._moves.append(frame.number)
            if isinstance(frame.event, SessionStarted) or frame.move.all(SceneSet):
                self._scenes.append(place)
        self._stretch = stretch
        self._last = len(self._moves) - 1
        self._delay = delay
        self._place = 0
        self._playing = asyncio.Event()

    def run(self) -> None:
        keys = KeyBindings()
        jumps: dict[tuple[str, ...], Callable[[], int]] = {
            ("right", "l", "enter"): lambda: self._place + 1,
            ("left", "h"): lambda: self._place - 1,
            ("down", "pagedown", "j"): lambda: next((at for at in self._scenes if at > self._place), self._last),
            ("up", "pageup", "k"): lambda: max((at for at in self._scenes if at < self._place), default=0),
            ("home", "g"): lambda: 0,
            ("end", "G"): lambda: self._last,
        }
        for names, target in jumps.items():
            for name in names:
                keys.add(name)(self._jump(target))
        keys.add(" ")(self._toggle)
        screen = fullscreen.full_screen(self._draw, self._footer, keys)

        async def play() -> None:
            while await self._playing.wait():
                await asyncio.sleep(self._delay)
                if self._playing.is_set():
                    self._place = min(self._place + 1, self._last)
                    if self._place == self._last:
                        self._playing.clear()
                    screen.invalidate()

        fullscreen.run(screen, play)

    def _jump(self, target: Callable[[], int]) -> Callable[[KeyPressEvent], None]:
        def jump(_: KeyPressEvent) -> None:
            self._place = max(0, min(target(), self._last))
            self._playing.clear()

        return jump

    def _toggle(self, _: KeyPressEvent) -> None:
        (self._playing.clear if self._playing.is_set() else self._playing.set)()

    def _draw(self, height: int) -> RenderableType:
        number = self._moves[self._place]
        frame = next(replace(self._stretch, first=number).frames())
        return Stage(frame.table, [numbered(account(frame))], height)

    def _footer(self) -> str:
        return f" {self._place + 1}/{self._last + 1} · {_KEYS} {'pauses' if self._playing.is_set() else 'plays'}"
