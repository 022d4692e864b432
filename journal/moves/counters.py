"""Counters."""

import re
from collections.abc import Iterable, Sequence

from events import limits
from events.errors import Ambiguous, Illegal, Invalid
from events.store.codec import Move
from events.text import simplified, spelling
from events.types import tallies
from events.types.base import CharacterId, Event
from journal.moves.amounts import before_amount, read_amount, with_amount
from journal.moves.chance import Chance
from journal.moves.clocks import section as section
from journal.moves.hooks import Invariant, invariant
from journal.moves.requirements import character, every_pc
from journal.syntax import values, writing
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.command import Option
from journal.syntax.controls import Control, Values, character_control
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import EVERYONE, characters, means, require_no_rival, several
from journal.syntax.names import Unknown
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled
from journal.syntax.writing import Writer
from projections.table.permissions import Player, Seats
from projections.table.seats import BLANK
from projections.table.state import Table
from projections.text.typos import has_wrong_letter, is_swap, likeness
from projections.topics.tallies import Counter, after_count, counter_named, counters_of

# A new counter's name with one of these at an end is likelier a slip for an amount, or for a second owner.
_STRAY = r"(?i)^(?:and|&) | (?:to|of|by|at|is|now|plus|minus|[-+=]|[-+]?[0-9/]+)$"


class CounterChange(Argument):
    """An owner, a counter's name, and an amount or --drop."""

    usage = "WHO|party|everyone NAME AMOUNT|--drop"
    options = (Option("--drop", "Remove the counter."),)

    def read(self, reading: Reading) -> Fields:
        drop = reading.line.has("--drop")
        words, amount = (reading.take_all(), None) if drop else with_amount(reading.take_all())
        owners, everyone, rest = _owners(reading, words, has_amount=bool(amount or drop))
        if amount is None and not drop:
            # As in `count wren +20 crowns`.
            amount, rest = read_amount(rest[:1]), rest[1:]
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
        name = writing.braced(ask.name) if is_near or re.search(_STRAY, ask.name) else before_amount(ask.name)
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
    can_be_secret=True,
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
    has_article = len(words) > 1 and words[0].means("the") and words[1].means("party")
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
    is_one_off = has_wrong_letter(typed, name) or is_swap(typed, name)
    return is_one_off or name.startswith(typed) or likeness(typed, name) >= 0.8


@invariant.register
def _(ask: tallies.Counted, move: Move, table: Table) -> Invariant | None:
    if ask.how == "add":
        return None
    were = (counter_named(table, owner.who, ask.name) for owner in ask.owners)
    replaced = [was.value if was and was.value != ask.amount else None for was in were]
    return Invariant(
        replaced, move.number, "Setting or dropping that counter would wipe out what the other copy did to it."
    )
