"""The prompt's first words: a new journal's set-up, or where the story stands."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession

from events.store.record import Record
from journal.commands.catalog import line_of
from journal.engine.call import Request
from journal.engine.follower import Follower
from journal.replies.answers import Answer, indented, numbered, reply, state_cues
from journal.replies.screen import Screen
from journal.replies.table import TableView
from journal.syntax.lexer import is_quit
from journal.syntax.line import Line
from journal.syntax.writing import new_name
from projections.text.phrases import Row

_KEYS = "Tab completes, `>` narrates, `undo` takes back, `help` lists the rest, `quit` leaves."


class _TypedAMove(Exception):
    """A command was typed in place of an answer, which ends the questions."""


def greet(request: Request, screen: Screen) -> Record | None:
    """Shows where the story stands, and returns the last record that it showed."""
    follower = Follower(request.path, request.viewer, latest=3)
    follower.look()
    screen.render(TableView(follower.table, follower.recent))
    cues, moves = state_cues(follower.table, request.seat)
    reply(Answer(0, [*map(numbered, follower.accounts), *indented(cues)], moves)).draw(screen)
    screen.say(_KEYS)
    return follower.last


def set_up(path: Path, screen: Screen, play: Callable[[Line], object]) -> str:
    """Asks for a title and a cast, and plays each answer as a move. Returns any command that was typed instead."""
    screen.say(f"There is no journal at {path} yet. Answer a few questions, or type `new TITLE`.")
    try:
        while not path.exists():
            if title := _ask(screen, "The story's title: "):
                gm = _ask(screen, "The GM's name (Enter for no GM): ")
                rules = _ask(screen, "Fate's rules: accelerated, condensed or core (Enter for light ones): ")
                given = {"gm": gm, "rules": rules.lower().removeprefix("fate ")}
                options = "".join(f" --{option} {new_name(value)}" for option, value in given.items() if value)
                play(line_of(f"new {new_name(title, colons=True)}{options}", exact=True))
        screen.say("Now the cast, with aspects after slashes, as in `Tam Reed / Born on a Barge --player Jo`.")
        while character := _ask(screen, "A character (Enter when done): "):
            play(line_of(f"pc {character}"))
    except _TypedAMove as typed:
        return str(typed)
    screen.say(f"Ready. Try `scene TITLE`, then `roll WHO vs 2`.\n{_KEYS}")
    return ""


def _ask(screen: Screen, question: str) -> str:
    text = None
    while text is None:
        with suppress(KeyboardInterrupt):
            text = PromptSession[str](question, erase_when_done=True).prompt().strip()
    line = line_of(text)
    # A command counts only in lower case, so that a title can be End of Days; but a note must never become a name.
    is_command = line.command and not line.is_speech and (line.head == line.command.name or line.is_secret)
    if is_command or text.startswith((">", "#")) or "\n" in text or is_quit(text):
        raise _TypedAMove(text)
    screen.rows([Row([question, text])])
    return text
