"""The prompt's first words: a new journal's set-up, or where the story stands."""

from contextlib import suppress

from prompt_toolkit import PromptSession

from journal.cli.app import App
from journal.cli.dispatch import COMMANDS, answer
from journal.language.splitter import is_quit
from journal.prompt.follower import Follower
from journal.views.replies import Answer, indented, numbered, reply, state_cues
from journal.views.screen import Line
from journal.views.table import TableView

_KEYS = "Tab completes, `>` narrates, `undo` takes back, `help` lists the rest, `quit` leaves."


class _TypedAMove(Exception):
    """Someone who knows the language needs no more questions."""


def greet(app: App) -> None:
    follower = Follower(app.path, gm=app.gm, latest=3)
    follower.look()
    app.screen.render(TableView(follower.table))
    cues, moves = state_cues(follower.table)
    app.show(reply(lambda: Answer(0, [*map(numbered, follower.entries), *indented(cues)], moves)))
    app.screen.say(_KEYS)


def set_up(app: App) -> str:
    """Each answer becomes an ordinary move. Returns a command that was typed instead of one, for the prompt to play."""
    app.screen.say(f"There is no journal at {app.path} yet. Answer a few questions, or type `new TITLE`.")
    try:
        while not app.path.exists():
            if title := _ask(app, "The story's title: "):
                gm = _ask(app, "The GM's name (Enter for no GM): ")
                answer(app, f"new {_quoted(title)}" + (f" --gm {_quoted(gm)}" if gm else ""))
        app.screen.say("Now the cast: a name, then aspects after slashes, as in `Tam Reed / Born on a Barge`.")
        while character := _ask(app, "A character (Enter when done): "):
            answer(app, f"pc {character}")
    except _TypedAMove as typed:
        return str(typed)
    app.screen.say(f"Ready. Try `scene TITLE`, then `roll WHO vs 2`.\n{_KEYS}")
    return ""


def _ask(app: App, question: str) -> str:
    text = None
    while text is None:
        with suppress(KeyboardInterrupt):
            text = PromptSession[str](question, erase_when_done=True).prompt().strip()
    first = text.replace(":", " ").partition(" ")[0]
    # Only in lower case, so that a title can be End of Days; but a note must never become a name.
    if first in COMMANDS or first.lower() == "note" or text.startswith((">", "#")) or "\n" in text or is_quit(text):
        raise _TypedAMove(text)
    app.screen.lines([Line([question, text])])
    return text


def _quoted(text: str) -> str:
    """A line has no way to quote a double quote, so those become single ones."""
    return '"' + text.translate(str.maketrans('"“”„', "'‘’‚")) + '"'
