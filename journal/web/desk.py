"""Lets the GM in without showing their key on a screen that the players are told to look at."""

import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from html import escape
from pathlib import Path

from journal.hosting.keys import write_privately


def write_shortcut(path: Path, link: str) -> None:
    """Writes a page that leads straight to the GM's link, no more readable than its folder."""
    address = escape(link)
    page = (
        f'<!doctype html>\n<meta charset="utf-8">\n<meta http-equiv="refresh" content="0; url={address}">\n'
        f'<title>The GM\'s desk</title>\n<a href="{address}">\n{address}\n</a>\n'
    )
    write_privately(path, page)


def open_on_enter(link: str) -> None:
    """Opens the link in this computer's browser whenever Enter is pressed."""

    def wait() -> None:
        with suppress(OSError, ValueError):
            while sys.stdin.readline():
                webbrowser.open(link)

    if sys.platform != "win32":
        # Otherwise a server in the background would be stopped for reading the terminal.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
