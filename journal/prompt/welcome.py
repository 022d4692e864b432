"""The prompt's first words: a new journal's set-up, or where the story stands."""

from contextlib import suppress

from prompt_toolkit import prompt

from journal.cli.app import App
from journal.cli.dispatch import answer
from journal.language.splitter import is_quit
from journal.prompt.follower import Follower
from journal.views.replies import Answer, indented, numbered, reply, state_cues
from journal.views.table import TableView

_KEYS = "Tab completes, `>` narrates, `undo` takes back, `help` lists the rest, `quit` leaves."


def greet(app: App) -> None:
    follower = Follower(app.path, gm=app.gm, latest=3)
    follower.look()
    app.screen.render(TableView(follower.table))
    cues, moves = state_cues(follower.table)
    app.show(reply(lambda: Answer(0, [*map(numbered, follower.entries), *indented(cues)], moves)))
    app.screen.say(_KEYS)


def set_up(app: App) -> None:
    """Each answer becomes an ordinary move. Ctrl-D raises EOFError, as it does at the prompt."""
    app.screen.say(f"There is no journal at {app.path} yet. A few answers will start one; Ctrl-D leaves.")
    title = ""
    while not app.path.exists():
        title = _ask("The story's title: ", title)
        if title.startswith("new "):
            # Someone who knows the language is already typing moves.
            if answer(app, title):
                return
        elif title:
            gm = _ask("The GM's name (Enter for no GM): ")
            answer(app, f"new {_quoted(title)}" + (f" --gm {_quoted(gm)}" if gm else ""))
    app.screen.say("Now the cast: a name, then aspects after slashes, as in `Tam Reed / Born on a Barge`.")
    character = ""
    while character := _ask("A character (Enter when done): ", character):
        character = "" if answer(app, f"pc {character.removeprefix('pc ')}") else character
    app.screen.say(f"Ready. Try `scene TITLE`, then `roll WHO vs 2`.\n{_KEYS}")


def _ask(question: str, default: str = "") -> str:
    while True:
        with suppress(KeyboardInterrupt):
            text = " ".join(prompt(question, default=default).split())
            if is_quit(text):
                raise EOFError
            return text
        default = ""


def _quoted(text: str) -> str:
    """A line has no way to quote a double quote, so those become single ones."""
    return '"' + text.strip('"“”').translate(str.maketrans('"“”„', "'‘’‚")) + '"'
