"""The two questions that the prompt may ask before it plays a line. Each is answered with one key."""

from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from events.errors import Refusal
from events.store.store import Store
from events.text import printable, simplified
from journal.commands.history_replies import account_of
from journal.engine.call import Request
from journal.engine.tools import Tool
from journal.moves.dice.outcomes import own_rolls
from journal.replies.answers import numbered
from journal.replies.screen import Screen
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from journal.terminal.news import News
from projections.table.state import Table
from projections.timeline.timeline import Timeline

_KEYS = "123456789"


def whose_outcome(request: Request, line: Line, table: Table) -> Line | None:
    """Asks whose roll a bare `outcome` closes, if several could be. Returns None if the typist backs out."""
    own = own_rolls(table, request.seat)
    # An earlier roll whose hit was taken needs no outcome.
    rolls = [*(roll for roll in own[:-1] if not roll.is_hit), *own[-1:]][-len(_KEYS) :]
    if line.arguments or len(rolls) < 2:
        return line
    names = dict(zip(_KEYS, (table.name(roll.sides[0].who) for roll in rolls), strict=False))
    key = _key(f"Whose roll? {'  '.join(f'[{key}] {name}' for key, name in names.items())}  [Esc] none ")
    meant = [name for number, name in names.items() if key in (number, simplified(name)[:1])]
    if len(meant) != 1:
        return None
    return replace(line, arguments=[Word.of(meant[0], quoted=True, braced=True)])


def whether_to_undo(request: Request, line: Line, news: News, screen: Screen) -> Line | None:
    """Asks before undoing another's move. The line is tied to the move shown, so none that lands meanwhile is taken."""
    if not line.words and news.seen and news.seen.head in news.own_moves:
        return _only_move(line, news.seen.head)
    with suppress(Refusal, OSError), closing(Store.open(request.path)) as store:
        assert isinstance(line.command, Tool)
        head, values = store.last().head, line.command.values(line)
        passed = list(islice(store.branch(head), values["steps"]))
        others = [each for each in passed if each.head not in news.own_moves]
        # An undo that will be refused needs no question.
        allowed = all(request.seat.may_correct(each.author) for each in passed)
        if values["move"] is not None or passed[-1].head == 1 or not allowed:
            return line
        if others:
            screen.rows([numbered(account_of(Timeline(store, head), others[0].head, request.viewer))])
            if _key(f"Move {others[0].head} was not typed at this prompt. Undo it? [y/n] ") != "y":
                return None
        return _only_move(line, head)
    return line


def whether_to_show_secrets() -> bool:
    return _key("That shows the GM's secrets on this screen. Go on? [y/n] ") == "y"


def _only_move(undo: Line, move: int) -> Line:
    return replace(undo, options=[*undo.options, ("--move", Word(move))])


def _key(question: str) -> str:
    keys = KeyBindings()

    def pressed(event: KeyPressEvent) -> None:
        event.app.exit(result=simplified(event.data))

    for key in (Keys.Any, Keys.Escape, Keys.ControlC, Keys.ControlD, Keys.Enter):
        keys.add(key, eager=key is Keys.Escape)(pressed)
    return PromptSession[str](printable(question), key_bindings=keys, erase_when_done=True).prompt()
