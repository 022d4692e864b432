"""A full screen that rich draws and prompt_toolkit keeps, resizes and restores."""

import io
from collections.abc import Callable, Coroutine

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from rich.console import RenderableType

from events.text import printable
from journal.replies import styles


def full_screen(
    draw: Callable[[int], RenderableType], footer: Callable[[], str], keys: KeyBindings
) -> Application[None]:
    """Returns an application that `q`, Ctrl-C and Ctrl-D leave. `draw` is given the height that it may fill."""

    def body() -> ANSI:
        size = application.output.get_size()
        drawn = io.StringIO()
        styles.console(drawn, size.columns, terminal=True).print(draw(max(3, size.rows - 1)))
        return ANSI(drawn.getvalue().rstrip("\n"))

    @keys.add("q")
    @keys.add("c-c")
    @keys.add("c-d")
    def leave(event: KeyPressEvent) -> None:
        event.app.exit()

    rows = [
        Window(FormattedTextControl(body), always_hide_cursor=True),
        Window(FormattedTextControl(lambda: printable(footer())), height=1, style="reverse"),
    ]
    application: Application[None] = Application(Layout(HSplit(rows)), key_bindings=keys, full_screen=True)
    return application


def run(application: Application[None], alongside: Callable[[], Coroutine[None, None, None]]) -> None:
    def start() -> None:
        application.create_background_task(alongside())

    application.run(pre_run=start)
