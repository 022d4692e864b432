"""Names in sentences. Only a PC is the subject of a verb, since any other name may be a plural or a phrase."""

from projections.game.notebook import Entry
from projections.phrases import Kind, Phrase, Span, aspects, span, stop


def named(entry: Entry, kind: Kind = "name") -> Span:
    return span(kind, entry.name, entry.id)


def subject(entry: Entry, verb: str, lead: str, kind: Kind = "name") -> Phrase:
    """Returns `Wren dies` for a PC, with `verb`, and `The end of Eel Priests` for anyone else, with `lead`."""
    return [named(entry, kind), f" {verb}"] if entry.kind == "pc" else [f"{lead} ", named(entry, kind)]


def ended(phrase: Phrase) -> Phrase:
    """Returns the phrase with a full stop, unless it ends in a name that has a closing mark of its own."""
    last = phrase[-1]
    return [*phrase, "." if isinstance(last, str) or last.text.endswith(")") else stop(last.text)]


def with_aspects(phrase: Phrase, character: Entry) -> Phrase:
    return [*phrase, ": ", *aspects(character.aspects.values())] if character.aspects else phrase
