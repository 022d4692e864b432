"""What a correction may do to a whisper: it may change the words or drop a reader, and never add one."""

from events.errors import Illegal
from events.text import spelling
from events.types.base import Ask
from events.types.story import Whispered


def corrected_whisper(number: int, was: Ask, ask: Ask, label: str) -> Whispered | None:
    """Returns what the move becomes, if that is a whisper in place of something hidden. It keeps its sender."""
    if not was.is_hidden or not (isinstance(was, Whispered) or isinstance(ask, Whispered)):
        return None
    if not isinstance(ask, Whispered):
        refusal = Illegal(
            f"Move {number} is a whisper, and stays one.",
            "Only the GM's `reveal M` shows it. To take it out, use `strike`.",
        )
    elif not set(map(spelling, ask.readers)) <= set(map(spelling, getattr(was, "seats", ()))):
        refusal = Illegal(f"That would give move {number} a new reader.", "Send them a whisper of their own.")
    else:
        return ask.model_copy(update={"sender": getattr(was, "sender", "gm")})
    raise refusal.within(label) if label else refusal
