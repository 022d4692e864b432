"""The prompt's first words: a new journal's set-up, or where the story stands."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession

from events.store.record import Record
from journal.commands.catalog import CATALOG
from journal.engine.call import Request
from journal.engine.follower import Follower
from journal.replies.answers import Answer, indented, numbered, reply, state_cues
from journal.replies.screen import Screen
from journal.replies.table import TableView
from journal.syntax.lexer import is_quit
from journal.syntax.parser import find
from projections.phrases import Line

_KEYS = "Tab completes, `>` narrates, `undo` takes back, `help` lists the rest, `quit` leaves."


class _TypedAMove(Exception):
    """Someone who knows the language needs no more questions."""


def greet(request: Request, screen: Screen) -> Record | None:
    """Returns the last record that it showed."""
    follower = Follower(request.path, request.viewer, latest=3)
    follower.look()
    screen.render(TableView(follower.table))
    cues, moves = state_cues(follower.table, request.seat)
    reply(Answer(0, [*map(numbered, follower.accounts), *indented(cues)], moves)).draw(screen)
    screen.say(_KEYS)
    return follower.last


def set_up(path: Path, screen: Screen, play: Callable[[str], object]) -> str:
    """Each answer becomes an ordinary move. Returns a command that was typed instead of one, for the prompt to play."""
    screen.say(f"There is no journal at {path} yet. Answer a few questions, or type `new TITLE`.")
    try:
        while not path.exists():
            if title := _ask(screen, "The story's title: "):
                gm = _ask(screen, "The GM's name (Enter for no GM): ")
                play(f"new {_quoted(title)}" + (f" --gm {_quoted(gm)}" if gm else ""))
        screen.say("Now the cast: a name, then aspects after slashes, as in `Tam Reed / Born on a Barge`.")
        while character := _ask(screen, "A character (Enter when done): "):
            play(f"pc {character}")
    except _TypedAMove as typed:
        return str(typed)
    screen.say(f"Ready. Try `scene TITLE`, then `roll WHO vs 2`.\n{_KEYS}")
    return ""


def _ask(screen: Screen, question: str) -> str:
    text = None
    while text is None:
        with suppress(KeyboardInterrupt):
            text = PromptSession[str](question, erase_when_done=True).prompt().strip()
    first = text.replace(":", " ").partition(" ")[0]
    command = find(first, CATALOG)
    # Only in lower case, so that a title can be End of Days; but a note must never become a name.
    is_command = command and (first == command.name or command.name == "note")
    if is_command or text.startswith((">", "#")) or "\n" in text or is_quit(text):
        raise _TypedAMove(text)
    screen.lines([Line([question, text])])
    return text


def _quoted(text: str) -> str:
    """A title keeps its own quotes if it has any, and otherwise is grouped, so that none of it reads as an option."""
    return text if not {*'"“”„'}.isdisjoint(text) else f'"{text}"'
