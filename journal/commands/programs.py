"""Commands that go on running. Each only says what to start: the caller owns the terminal."""

from journal.call import Call
from journal.command import Section, option
from journal.commands.options import gm_option
from journal.seats import ANYONE
from journal.views.screen import Launch

section = Section("Playing")


@section.command("live [--gm]", "live", ANYONE, channels=("shell",))
@option("--gm", is_flag=True, help="For the GM's own screen: show secrets, notes and the GM's hand.")
def live(call: Call, gm: bool) -> Launch:
    """Play at a prompt, with completion and a status bar.

    With piped input it answers line by line, and with --json each line gets one line of JSON.
    """
    return Launch("live", {"gm": gm})


@section.command("watch", "watch", ANYONE, channels=("shell", "prompt"))
@gm_option
def watch(call: Call, gm: bool) -> Launch:
    """Follow the table and the latest moves, on a second screen."""
    return Launch("watch", {"viewer": call.viewer(gm)})
