"""Tab at the prompt."""

from collections.abc import Callable, Iterator

from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyPressEvent

from events.text import printable
from journal.assist.completion import completions
from journal.commands.catalog import line_of
from projections.table.seats import OWNER, Seat
from projections.table.state import Table


class MoveCompleter(Completer):
    def __init__(self, table: Callable[[], Table], seat: Seat = OWNER) -> None:
        self._table = table
        self._seat = seat

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        start = document.get_word_before_cursor(WORD=True)
        for word, about, _ in completions(
            self._table, self._seat, "prompt", document.current_line_before_cursor, line_of
        ):
            yield Completion(word, -len(start), printable(word.rstrip()), printable(about))


def complete_now(event: KeyPressEvent) -> None:
    """Completes at once. prompt_toolkit's own Tab waits for a pause and is lost on a fast typist."""
    buffer = event.current_buffer
    if buffer.complete_state:
        buffer.complete_next()
        return
    found = list(buffer.completer.get_completions(buffer.document, CompleteEvent(completion_requested=True)))
    if len(found) == 1:
        buffer.apply_completion(found[0])
    elif found:
        buffer.complete_state = CompletionState(buffer.document, found)
