"""`oracle`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import get_args

from events import limits
from events.errors import Illegal, Invalid
from events.types.base import EntryId, Event
from events.types.oracle import Likelihood, OracleAsked, Pickable
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.hooks import chance_in
from journal.syntax import values, writing
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.command import Option
from journal.syntax.controls import Control, Values
from journal.syntax.lexer import Word, shown
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import PLAYERS
from projections.table.state import Table

section = Section(Activity.ROLLING)
_ANSWERS = ("no, and", "no", "no, but", "yes, but", "yes", "yes, and")
_LIKELIHOODS, _KINDS = get_args(Likelihood), get_args(Pickable)
_MOST_OPTIONS = 100


class Question(Argument):
    """How likely a yes is, or what to pick from."""

    usage, is_required = "[likely|unlikely|npc|place|item|thread|A / B...] [--from FILE]", False
    options = (
        Option("--from", "Pick from this file: lines, or a Markdown list or table.", "FILE", "phrase", is_path=True),
    )

    def read(self, reading: Reading) -> Fields:
        words = reading.take_all()
        if (file := reading.line.option("--from")) is not None:
            reading.nothing_more(words)
            return _from_file(file)
        if not words:
            return {}
        if len(words) == 1 and words[0].means(*_LIKELIHOODS, *_KINDS):
            return self.filled({"how": words[0].lower()}, reading)
        if not any(word.means("/") for word in words) and not any(word.marked or word.braced for word in words):
            words = [Word(part) for word in words for part in re.split("(/)", word) if part.strip()]
        if len(options := values.new_names(words)) < 2:
            raise Invalid(
                f"{shown(' '.join(words))} is not `likely`, `unlikely`, a kind of entry, or several things to "
                "pick from.",
                "A question goes after a colon. Put a / between things to pick from.",
            )
        return {"options": tuple(options)}

    def write(self, ask: OracleAsked, writer: Writer) -> Parts:
        if ask.source:
            return [f"--from {writing.braced(ask.source)}"]
        if ask.options:
            return [" / ".join(map(writing.braced, ask.options))]
        return [ask.kind or ask.likelihood]

    def choices(self, cursor: Cursor) -> list[Choice]:
        return [] if cursor.words else cursor.keywords(*_LIKELIHOODS[1:], *_KINDS)

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample(": WORDS")]

    def controls(self) -> Sequence[Control]:
        odds = [
            ("even", "Yes or no"),
            ("likely", "Yes or no, and yes is likely"),
            ("unlikely", "Yes or no, and yes is unlikely"),
        ]
        picks = [
            ("options", "Pick from a list"),
            ("npc", "Pick an NPC"),
            ("place", "Pick a place"),
            ("item", "Pick an item"),
            ("thread", "Pick a thread"),
        ]
        return [
            Control("how", "choice", "Ask for", True, default="even", choices=[*odds, *picks]),
            Control("options", "names", "Pick from", True, "One to a line.", when=("how", ["options"])),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        how, earlier = given["how"], reading.was(OracleAsked)
        # A form names no file, so a correction from one keeps it.
        if earlier and earlier.source and how == "even" and reading.line.form is not None:
            return {"source": earlier.source}
        return {"options": given["options"]} if how == "options" else {"kind" if how in _KINDS else "likelihood": how}

    def values(self, ask: OracleAsked) -> Values:
        return {"how": "options" if ask.options else ask.kind or ask.likelihood, "options": list(ask.options)}


def _from_file(file: Word) -> Fields:
    """In braces, as an edit file has it, the name stands for the answer that the file gave."""
    if file.braced:
        return {"source": values.name(file)}
    # Only this pays for importing a Markdown parser.
    from journal.moves.oracle.tables import rows_of

    return {"rows": rows_of(file), "source": values.name(PurePath(file).stem[: limits.NAME])}


@section.move(
    "oracle",
    OracleAsked,
    question=Question(),
    words=Words("QUESTION").labelled("The question"),
    can_be_secret=True,
    may_begin_name=True,
    label="Ask the oracle",
    seats=PLAYERS,
    example="oracle likely: Is the door locked?",
)
def ask_oracle(table: Table, ask: OracleAsked, chance: Chance) -> list[Event]:
    """Get a yes or a no, or have one thing picked.

    One die gives an answer from "no, and" to "yes, and". `likely` takes the better of two, and `unlikely` the
    worse. A kind picks one of the campaign's own that the table can see or, with --secret, a secret one too.
    """
    earlier = chance.first_as(OracleAsked)
    is_same = earlier and (earlier.options, earlier.kind, earlier.source) == (ask.options, ask.kind, ask.source)
    kept = earlier if is_same else None
    if ask.kind:
        who = _picked(table, ask.kind, kept, chance)
        return [ask.model_copy(update={"who": who, "answer": table.name(who)})]
    if ask.options or ask.source:
        answer = kept.answer if kept else _drawn(ask, chance)
        return [ask.model_copy(update={"answer": answer, "rows": ()})]
    dice = (*(kept.dice if kept else ()), chance.random.randint(1, 6), chance.random.randint(1, 6))
    dice = dice[: 1 if ask.likelihood == "even" else 2]
    answer = _ANSWERS[(min if ask.likelihood == "unlikely" else max)(dice) - 1]
    return [ask.model_copy(update={"dice": dice, "answer": answer})]


def _picked(table: Table, kind: Pickable, kept: OracleAsked | None, chance: Chance) -> EntryId:
    if kept and kept.who:
        if not table.has(kept.who):
            raise Illegal("What the oracle picked is not in the story.")
        return kept.who
    among = [each.id for each in table.entries() if each.kind == kind and each.is_present]
    if not among:
        raise Illegal(
            f"There is no {'NPC' if kind == 'npc' else 'open thread' if kind == 'thread' else kind} to pick.",
            f"Add one with `{kind} NAME`.",
        )
    return chance.random.choice(among)


def _drawn(ask: OracleAsked, chance: Chance) -> str:
    if ask.source:
        if not ask.rows:
            raise Illegal("That names no file to pick from.", "Give its path, without braces.")
        return chance.random.choices([row.text for row in ask.rows], [row.ways for row in ask.rows])[0]
    if not 1 < len(ask.options) <= _MOST_OPTIONS:
        raise Invalid(f"The oracle picks from 2 to {_MOST_OPTIONS} things.", "For more, use --from FILE.")
    return chance.random.choice(ask.options)


@chance_in.register
def _(event: OracleAsked) -> str:
    return "the oracle's answer"
