"""The two lines that the prompt asks about before it plays them. Each takes one key."""

from collections.abc import Container
from contextlib import closing, suppress
from itertools import islice

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from events.errors import Refusal
from events.store.store import Store
from events.text import fold, printable
from journal.commands.history_replies import account_of
from journal.engine.call import Request
from journal.moves.rolls import own_rolls
from journal.replies.answers import numbered
from journal.replies.screen import Screen
from journal.syntax.lexer import Word
from journal.syntax.parser import Parsed
from projections.game.seats import Player
from projections.game.state import Table
from projections.timeline.timeline import Timeline

_KEYS = "123456789"


def whose_outcome(request: Request, parsed: Parsed, table: Table) -> Parsed | None:
    """None if the typist thinks better of it."""
    rolls = own_rolls(Player(request.seat, table, table))[-len(_KEYS) :]
    if parsed.options["arguments"] or len(rolls) < 2:
        return parsed
    names = dict(zip(_KEYS, (table.name(roll.sides[0].who) for roll in rolls), strict=False))
    key = _key(f"Whose roll? {'  '.join(f'[{key}] {name}' for key, name in names.items())}  [Esc] none ")
    meant = [name for number, name in names.items() if key in (number, fold(name)[:1])]
    if len(meant) != 1:
        return None
    return parsed._replace(options=parsed.options | {"arguments": (Word.of(meant[0], quoted=True),)})


def whether_to_undo(request: Request, parsed: Parsed, own: Container[int], screen: Screen) -> Parsed | None:
    """The undo is tied to the move that was looked at, so one that lands meanwhile is not taken instead."""
    with suppress(Refusal, OSError), closing(Store.open(request.path)) as store:
        head = store.last().head
        passed = list(islice(store.line(head), parsed.options["steps"]))
        others = [each for each in passed if each.head not in own]
        # One that will be refused needs no question.
        allowed = all(request.seat.keeps_secrets or request.seat.is_called(each.author) for each in passed)
        if parsed.options["move"] is not None or passed[-1].head == 1 or not allowed:
            return parsed
        if others:
            screen.lines([numbered(account_of(Timeline(store, head), others[0].head, request.viewer))])
            if _key(f"Move {others[0].head} was not typed at this prompt. Undo it? [y/n] ") != "y":
                return None
        return parsed._replace(options=parsed.options | {"move": head})
    return parsed


def _key(question: str) -> str:
    keys = KeyBindings()

    def pressed(event: KeyPressEvent) -> None:
        event.app.exit(result=fold(event.data))

    for key in (Keys.Any, Keys.Escape, Keys.ControlC, Keys.ControlD, Keys.Enter):
        keys.add(key, eager=key is Keys.Escape)(pressed)
    return PromptSession[str](printable(question), key_bindings=keys, erase_when_done=True).prompt()
