"""Clocks and counters."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from events import limits
from events.errors import Ambiguous, Illegal, Invalid
from events.store.codec import Move
from events.text import simplified, spelling
from events.types import entries, tallies
from events.types.base import CharacterId, Event
from journal.moves.cast import character, every_pc
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.entries import make, present
from journal.moves.hooks import Invariant, invariant
from journal.syntax import values, writing
from journal.syntax.arguments import AnyEntry, Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.command import Option
from journal.syntax.controls import Control, Values, character_control
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import EVERYONE, characters, entry_named, means, named, require_no_rival, several
from journal.syntax.names import Unknown
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled
from journal.syntax.writing import Writer
from projections.table.permissions import PLAYERS, Player, Seats
from projections.table.seats import BLANK
from projections.table.state import Table
from projections.topics.tallies import Counter, after_count, counter_named, counters_of

section = Section("Clocks and counters")

_SIGNS = str.maketrans("−–", "--")
# A new counter's name with one of these at an end is likelier a slip for an amount, or for a second owner.
_STRAY = r"(?i)^(?:and|&) | (?:to|of|by|at|is|now|plus|minus|[-+=]|[-+]?[0-9/]+)$"
_AMOUNT = r"(?P<sign>[-+])? ?(?P<number>[0-9]{1,18})(?:(?: ?/ ?| of )(?P<of>[0-9]{1,18}))?"


class NewClock(Argument):
    """A name, and a number of segments that may say how many are filled."""

    usage = "NAME SIZE"

    def read(self, reading: Reading) -> Fields:
        words, size = _with_amount(reading.take_all())
        reading.require_no_bare_secret(words)
        name = values.title(words, "A name") or reading.missing("The name is")
        if size is None or size["sign"]:
            reading.missing("The size is", "It is a number of segments such as 6, or 2/6 to start part full.")
        segments = values.number(size["of"] or size["number"], "A clock's size", 1, limits.SEGMENTS)
        filled = values.number(size["number"], "The number of filled segments", 0, segments) if size["of"] else 0
        return {"name": name, "size": segments, "filled": filled}

    def write(self, ask: entries.EntryMade, writer: Writer) -> Parts:
        return [_before_amount(ask.name), f"{ask.filled}/{ask.size}" if ask.filled else str(ask.size)]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample(self.usage, {"name": BLANK, "size": 1})]

    def controls(self) -> Sequence[Control]:
        return [
            Control("name", "name", "Name", True),
            Control("size", "number", "Segments", True, default=6, lowest=1, highest=limits.SEGMENTS),
            Control("filled", "number", "Filled already", lowest=0, highest=limits.SEGMENTS),
        ]


section.move(
    "clock",
    entries.EntryMade,
    kind="clock",
    name=NewClock(),
    words=Words(),
    can_be_secret=True,
    label="New clock",
    seats=PLAYERS,
    help="Start a clock of 1 to 100 segments.\n\nA size such as 2/6 starts it part full. `resolve` ends it.",
    example="clock The Tide 6: It turns at dawn.",
)(make)


class Tick(AnyEntry):
    """A clock, and a number of segments."""

    usage, label, among, present = "CLOCK [N]", "Clock", ("clock",), True

    def controls(self) -> Sequence[Control]:
        by = Control("by", "number", "Segments", True, "A negative number empties it.", 1)
        return [*super().controls(), by._replace(lowest=-limits.SEGMENTS, highest=limits.SEGMENTS)]

    def read(self, reading: Reading) -> Fields:
        whole, clocks = reading.take_all(), [each for each in reading.table.entries() if each.kind == "clock"]
        words, amount = _with_amount(whole)
        running = named(filter(self.fits, reading.changeable()), "clock", "Start one with `clock NAME SIZE`.")
        if not amount and not running.found(whole) and (amount := _amount(whole[:1])):
            words = whole[1:]  # as in `tick 2 tide`
        elif amount and not amount["sign"] and running.whole(whole):
            # The number ends the clock's name, as in Floor 3.
            if running.whole(words):
                raise Ambiguous("That number could be part of a clock's name.", "Type +N for a number of segments.")
            words, amount = whole, None
        by = (
            values.number(amount[0].replace(" ", ""), "A number of segments", -limits.SEGMENTS, limits.SEGMENTS)
            if amount
            else 1
        )
        if not words:
            reading.missing("The clock is")
        if not running.found(words) and named(clocks, "").found(words):
            return {"who": entry_named(clocks, words, "clock"), "by": by}
        return {"who": running.one(words), "by": by}

    def write(self, ask: tallies.ClockTicked, writer: Writer) -> Parts:
        return [writer.entry(ask.who), f"{ask.by:+}"]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample("CLOCK", {"who": each.id}) for each in table.clocks[:1]]


@section.move(
    "tick",
    tallies.ClockTicked,
    who=Tick(),
    words=Words(),
    can_be_secret=True,
    label="Tick a clock",
    seats=PLAYERS,
    example="tick tide 2: The water rises.",
)
def tick(table: Table, ask: tallies.ClockTicked, chance: Chance) -> list[Event]:
    """Fill a clock's segments: N of them, or 1. A negative N empties.

    The clock stops at either end. With --secret it ticks a secret clock, and its words stay secret until
    `reveal M`, even once the clock is revealed.
    """
    if (clock := present(table, ask.who)).kind != "clock":
        raise Illegal(f"{clock.name} is not a clock.")
    if not ask.by:
        raise Illegal("A tick of 0 would change nothing.", "To add a fact, use `about NAME: TEXT`.")
    return [ask]


class CounterChange(Argument):
    """An owner, a counter's name, and an amount or --drop."""

    usage = "WHO|party|everyone NAME AMOUNT|--drop"
    options = (Option("--drop", "Remove the counter."),)

    def read(self, reading: Reading) -> Fields:
        drop = reading.line.has("--drop")
        words, amount = (reading.take_all(), None) if drop else _with_amount(reading.take_all())
        owners, everyone, rest = _owners(reading, words, has_amount=bool(amount or drop))
        if amount is None and not drop:
            # As in `count wren +20 crowns`.
            amount, rest = _amount(rest[:1]), rest[1:]
        if amount is None and not drop:
            reading.missing("The amount is", "+2 and -2 change a counter, 2 sets it, and 2/5 also sets its maximum.")
        name = values.title(rest, "A counter's name") or reading.missing("The counter's name is")
        change = _change(amount) if amount else {"how": "drop"}
        had = [each.name for who in owners for each in counters_of(reading.table, who)]
        known = next((each for each in had if spelling(each) == spelling(name)), None)
        if not known and not rest[0].quoted and re.search(_STRAY, name):
            raise Ambiguous(
                f"{shown(name)} could be a new counter's name, or a slip.",
                "Type one owner, a name and one amount such as 3, -2 or 3/5. To use that name, put it in quotes.",
            )
        if not known and change["how"] != "set" and not rest[0].braced:
            _require_no_near_miss(name, had)
        owned = tuple(tallies.Owner(who=who) for who in owners)
        return {"owners": owned, "everyone": everyone, "name": known or name, **change}

    def write(self, ask: tallies.Counted, writer: Writer) -> Parts:
        who = ask.owners[0].who
        group = "everyone" if ask.everyone else "party" if who is None else None
        owner = writer.keyword(group) if group else writer.several(each.who or 0 for each in ask.owners)
        had = [each.name for owner in ask.owners for each in _counters(writer.table, owner.who)]
        is_near = ask.name not in had and any(_is_near(ask.name, each) for each in had)
        name = writing.braced(ask.name) if is_near or re.search(_STRAY, ask.name) else _before_amount(ask.name)
        amount = f"{ask.amount:+}" if ask.how == "add" else f"{ask.amount}{f'/{ask.maximum}' * bool(ask.maximum)}"
        is_clear = group or not characters(writer.table).found(ask.name.split()[:1])
        return [owner, None if is_clear else "/", name, "--drop" if ask.how == "drop" else amount]

    def choices(self, cursor: Cursor) -> list[Choice]:
        table, cast = cursor.table, characters(cursor.table)
        if not cursor.words:
            return cursor.names(cast, {each.who or 0 for each in cursor.offers()}) + cursor.keywords(
                "party", "everyone"
            )
        owners: list[CharacterId | None] = [None] if means(table, cursor.words[0], "party") else []
        owners += [pc.id for pc in table.pcs] if means(table, cursor.words[0], *EVERYONE) else cast.found(cursor.words)
        had = (each.name for who in owners for each in counters_of(table, who))
        return cursor.keywords(*(name for name in had if " " not in name))

    def samples(self, table: Table) -> Iterable[Sample]:
        for who in (*sampled(table), None):
            fields = {"owners": (tallies.Owner(who=who),), "name": BLANK, "how": "set"}
            yield Sample(f"{'WHO' if who else 'party'} NAME AMOUNT", fields, {"who": who})

    def controls(self) -> Sequence[Control]:
        ways = [("set", "Set it to"), ("add", "Change it by"), ("drop", "Remove it")]
        most = limits.COUNT
        return [
            character_control(
                "who",
                "Whose",
                offered=True,
                choices=[("party", "The party"), ("everyone", "Each PC")],
                for_gm=["everyone"],
            ),
            Control("name", "name", "Counter", True, "Such as crowns, stress or arrows."),
            Control("how", "choice", "Change", True, default="set", choices=ways),
            Control("amount", "number", "Amount", True, lowest=-most, highest=most, unless=("how", ["drop"])),
            Control("maximum", "number", "Maximum", lowest=1, highest=most, when=("how", ["set"])),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        table, who, name = reading.table, given.pop("who"), given["name"]
        owners = [pc.id for pc in every_pc(table)] if who == "everyone" else [None if who == "party" else who]
        # A form has no way to name several owners, so a correction keeps them.
        if (earlier := reading.was(tallies.Counted)) and not earlier.everyone and earlier.owners[0].who == who:
            owners = [each.who for each in earlier.owners]
        had = (each.name for owner in owners for each in counters_of(table, owner))
        known = next((each for each in had if spelling(each) == spelling(name)), name)
        owned = tuple(tallies.Owner(who=owner) for owner in owners)
        return super().filled(given, reading) | {"owners": owned, "everyone": who == "everyone", "name": known}

    def values(self, ask: tallies.Counted) -> Values:
        who = "everyone" if ask.everyone else ask.owners[0].who or "party"
        return {"who": who, "name": ask.name, "how": ask.how, "amount": ask.amount, "maximum": ask.maximum}


def _may_count(player: Player, ask: tallies.Counted) -> bool:
    return all(owner.who is None or player.acts_for(owner.who) for owner in ask.owners)


@section.move(
    "count",
    tallies.Counted,
    owners=CounterChange(),
    words=Words(),
    label="Keep a count",
    seats=Seats("the GM, and a player for their own PC or the party", allows=_may_count),
    example="count wren crowns +20: Half up front.",
)
def count(table: Table, ask: tallies.Counted, chance: Chance) -> list[Event]:
    """Keep a number for someone: money, stress, arrows.

    +20 and -5 change it, 12 sets it, and 0/3 also gives it a maximum. The first N, N/MAX or +N makes it.
    `party` is a shared one, and `everyone` is each PC present. Several owners can be named in a row.
    """
    for who in (owner.who for owner in ask.owners):
        owner = "The party" if who is None else character(table, who).name
        was = counter_named(table, who, ask.name)
        if was is None and (ask.how == "drop" or ask.amount < 0):
            raise Illegal(f"{owner} has no counter called {shown(ask.name)}.", "Set it first: `count WHO NAME N`.")
        if was is None and len(counters_of(table, who)) >= limits.COUNTERS:
            raise Invalid(f"{owner} can keep at most {limits.COUNTERS} counters.", "Remove one with --drop.")
        if abs(after_count(was, ask).value) > limits.COUNT:
            raise Invalid(f"A counter stays within ±{limits.COUNT:,}.", "Count in larger units.")
    return [ask]


def _amount(words: Sequence[Word]) -> re.Match[str] | None:
    text = "" if any(word.quoted for word in words) else unicodedata.normalize("NFKC", " ".join(words))
    return re.fullmatch(_AMOUNT, re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text).translate(_SIGNS))


def _with_amount(words: list[Word]) -> tuple[list[Word], re.Match[str] | None]:
    """Returns the words before an amount at their end, and that amount if there is one. It may hold spaces."""
    for size in (3, 2, 1):
        if len(words) >= size and (amount := _amount(words[-size:])):
            return words[:-size], amount
    return words, None


def _before_amount(name: str) -> str:
    """Returns a new name, written so that no part of it is taken for the amount."""
    return writing.new_name(name) if name[-1].isalpha() else writing.braced(name)


def _change(amount: re.Match[str]) -> Fields:
    maximum = amount["of"] and values.number(amount["of"], "A maximum", 1, limits.COUNT)
    if maximum and amount["sign"]:
        raise Invalid("A change takes no maximum.", "Set the value with it, as in 2/5.")
    lowest, highest = (0, maximum) if maximum else (-limits.COUNT, limits.COUNT)
    number = values.number((amount["sign"] or "") + amount["number"], "The amount", lowest, highest)
    return {"how": "add" if amount["sign"] else "set", "amount": number, "maximum": maximum}


def _owners(
    reading: Reading, words: list[Word], *, has_amount: bool
) -> tuple[list[CharacterId | None], bool, list[Word]]:
    """Returns whose counter it is, whether that was said as `everyone`, and the words after."""
    table = reading.table
    words = words or reading.missing("A character is")
    has_article = bool(words[1:]) and words[0].means("the") and words[1].means("party")
    first, *rest = words[1:] if has_article else words
    if means(table, first, "party"):
        return [None], False, rest
    if means(table, first, *EVERYONE):
        return [pc.id for pc in every_pc(table)], True, rest
    who, rest = reading.before_new_name(words, characters(table))
    name = rest if has_amount else rest[1:]
    if first.means("party", *EVERYONE) and len(words) - len(rest) == 1 + has_article:
        group = [None] if first.means("party") else [pc.id for pc in table.pcs]
        if any(counter_named(table, each, " ".join(name)) for each in group):
            require_no_rival(table, first, "the party" if group == [None] else "every PC")
        reading.notices.append(
            f"That counted for {table.name(who)}. For the group, `undo` and type {{#{first.lower()}}}."
        )
    owners, after = several(table, words)
    if len(owners) < 2 or not after or counter_named(table, who, " ".join(name)):
        return [who], False, rest
    is_listed = any(word.means("and", "&") or word.endswith(",") for word in words[: len(words) - len(after)])
    if not is_listed and not table.entry(who).npc and any(table.entry(each).npc for each in owners):
        raise Ambiguous(
            f"{shown(' '.join(name))} could be a counter's name, or begin with a second owner.",
            "Put `and` between two owners, or put the counter's name in quotes.",
        )
    return list(owners), False, after[1:] if after[0].means("/") else after


def _counters(table: Table, who: CharacterId | None) -> Sequence[Counter]:
    return counters_of(table, who) if who is None or table.has(who) else ()


def _require_no_near_miss(name: str, had: Iterable[str]) -> None:
    for near in (each for each in had if _is_near(name, each)):
        hint = f"Did you mean {near}? To make a new counter beside it, set its value with no sign."
        raise Unknown(f"There is no counter called {shown(name)}.", hint, name, near if len(near) > 3 else "")


def _is_near(typed: str, name: str) -> bool:
    """True if the typed name begins the other, is a letter or a swap away from it, or is much like it."""
    typed, name = simplified(typed), simplified(name)
    differing = [pair for pair in zip(typed, name, strict=False) if pair[0] != pair[1]]
    is_swap = len(differing) == 2 and differing[0] == differing[1][::-1]
    is_slip = len(typed) == len(name) and (len(differing) < 2 or is_swap)
    return is_slip or name.startswith(typed) or SequenceMatcher(None, typed, name).ratio() >= 0.8


@invariant.register
def _(ask: tallies.Counted, move: Move, table: Table) -> Invariant | None:
    if ask.how == "add":
        return None
    were = (counter_named(table, owner.who, ask.name) for owner in ask.owners)
    replaced = [was.value if was and was.value != ask.amount else None for was in were]
    return Invariant(
        replaced, move.number, "Setting or dropping that counter would wipe out what the other copy did to it."
    )
