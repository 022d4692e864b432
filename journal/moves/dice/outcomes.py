"""Which roll an outcome closes, and who may tell it."""

from collections.abc import Iterable, Sequence

from events.errors import Illegal, Invalid
from events.types import rolls
from events.types.base import CharacterId
from journal.moves.story import require_session
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample
from journal.syntax.command import Option
from journal.syntax.controls import ROLL, Control, Values, character_control
from journal.syntax.lookups import EVERYONE, characters, means
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import Player, Seats
from projections.table.seats import Seat
from projections.table.state import Table
from projections.topics.dice import Roll, rolls_of

NO_ROLL = "Narrate with `>`, or put a forgotten outcome in its place with `insert M outcome: WORDS`."


class WaitingRoll(Argument):
    """A roll that waits for its outcome, named by a character in it, or all that are open. By default, the latest."""

    usage, is_required = "[WHO|everyone] [--cost]", False
    options = (Option("--cost", "Tell a failure or a tie as success at a cost."),)

    def read(self, reading: Reading) -> Fields:
        table, words, cost = reading.table, reading.take_all(), reading.line.has("--cost")
        if words and means(table, words[0], *EVERYONE):
            reading.nothing_more(words[1:])
            return self.filled({"who": "everyone", "cost": cost}, reading)
        if words:
            return self.filled({"who": reading.only_who(words), "cost": cost}, reading)
        waiting = own_rolls(table, reading.seat)
        if len(waiting) > 1:
            whose = table.name(waiting[-1].sides[0].who)
            reading.notices.append(f"Several rolls were open, and this closed {whose}'s. `outcome WHO` picks another.")
        # With none open, it is the other side's turn to tell a tie.
        for roll in waiting[-1:] or [
            each for each in rolls_of(table).kept.values() if each.id == rolls_of(table).latest and each.told
        ]:
            player, tellers = Player(reading.seat, table, table), _tellers(table, roll)
            if cost:
                tellers = _who_could_pay(table, roll, tellers) or tellers
            if tellers:
                return _told_by(next(filter(player.owns, tellers), tellers[0]), roll, cost=cost)
        return {}

    def controls(self) -> Sequence[Control]:
        return [
            character_control(
                "who",
                "Whose roll",
                required=False,
                offered=True,
                choices=[("everyone", "Every open roll")],
                for_gm=["everyone"],
            ),
            ROLL,
            Control("cost", "flag", "Success at a cost", is_fate=True),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        table, who, seen = reading.table, given["who"], given.get("roll")
        if who == "everyone" and given["cost"]:
            raise Invalid("A cost is paid for one roll.", "Type `outcome WHO --cost` for each.")
        if who == "everyone":
            ids = tuple(roll.id for roll in rolls_of(table).open)
            return {"type": rolls.OutcomesTold, "rolls": ids} if ids else {}
        if who is None:
            return ({"roll": seen} if seen else self.read(reading)) | {"cost": given["cost"]}
        if (roll := rolls_of(table).untold_of(who)) is None:
            require_session(table)
            raise Illegal(f"{table.name(who)} is not in an open roll.", NO_ROLL)
        if seen not in (None, roll.id):
            raise Illegal("That roll is over.")
        return _told_by(who, roll, cost=given["cost"])

    def values(self, ask: rolls.OutcomeTold | rolls.OutcomesTold) -> Values:
        return (
            {"who": "everyone"}
            if isinstance(ask, rolls.OutcomesTold)
            else {"who": ask.who, "roll": ask.roll, "cost": ask.cost}
        )

    def write(self, ask: rolls.OutcomeTold | rolls.OutcomesTold, writer: Writer) -> Parts:
        if isinstance(ask, rolls.OutcomesTold):
            return [writer.keyword("everyone")]
        table = writer.table
        waiting = [who for who, roll in rolls_of(table).untold.items() if roll == ask.roll and who in table.characters]
        is_clear = [roll.id for roll in rolls_of(table).open] == [ask.roll] and not ask.who
        is_clear &= not ask.cost
        return [writer.entry(ask.who or waiting[0]) if waiting and not is_clear else None, "--cost" if ask.cost else ""]

    def choices(self, cursor: Cursor) -> list[Choice]:
        if cursor.words:
            return []
        offered = {offer.roll for offer in cursor.offers()}
        waiting = {who for who, roll in rolls_of(cursor.table).untold.items() if roll in offered}
        return cursor.names(characters(cursor.table), waiting) + cursor.keywords(
            *(["everyone"] if None in offered else [])
        )

    def samples(self, table: Table) -> Iterable[Sample]:
        cast, latest = characters(table), [roll.id for roll in rolls_of(table).open[-1:]]
        for roll in (rolls_of(table)[id] for id in dict.fromkeys(rolls_of(table).untold.values())):
            for who in _tellers(table, roll)[: None if roll.result == "tie" else 1]:
                text = (
                    ": WORDS" if roll.id in latest and who == _tellers(table, roll)[0] else f"{cast.handle(who)}: WORDS"
                )
                yield Sample(text, _told_by(who, roll), {"who": who, "roll": roll.id})
            if roll.counts_shifts and (who := roll.sides[0].who) in _who_could_pay(table, roll, _tellers(table, roll)):
                about = {"who": who, "roll": roll.id, "on": "cost"}
                yield Sample(f"{cast.handle(who)} --cost: WORDS", _told_by(who, roll, cost=True), about)
        if len(rolls_of(table).open) > 1:
            yield Sample(
                "everyone: WORDS", {"type": rolls.OutcomesTold, "rolls": [each.id for each in rolls_of(table).open]}
            )


def _may_tell(player: Player, ask: rolls.OutcomeTold | rolls.OutcomesTold) -> bool:
    if isinstance(ask, rolls.OutcomesTold):
        return player.stands_in
    if ask.who:
        return player.acts_for(ask.who)
    roll = rolls_of(player.table).kept.get(ask.roll)
    sides = [side.who for side in roll.sides] if roll else []
    return any(map(player.owns, sides)) or all(map(player.acts_for, sides))


IN_THE_ROLL = Seats(
    "the GM, and a player whose PC is in the roll, but in a tie only for their own side", allows=_may_tell
)


def own_rolls(table: Table, seat: Seat) -> list[Roll]:
    """Returns the open rolls that a bare `outcome` chooses among."""
    every, player = rolls_of(table).open, Player(seat, table, table)
    if seat.kind != "player":
        return every
    own = [roll for roll in every if any(player.owns(side.who) for side in roll.sides)]
    return own or [roll for roll in every if _may_tell(player, rolls.OutcomeTold(roll=roll.id))] or every[-1:]


def _tellers(table: Table, roll: Roll) -> list[CharacterId]:
    """Returns the roll's characters who still wait for its outcome. In a tie an NPC comes first, as the GM's own."""
    waiting = [side.who for side in roll.sides if rolls_of(table).untold.get(side.who) == roll.id]
    return sorted(waiting, key=lambda who: not table.entry(who).npc) if roll.result == "tie" else waiting


def _who_could_pay(table: Table, roll: Roll, tellers: list[CharacterId]) -> list[CharacterId]:
    """Returns the first side if it fell short and then, since it is they who buy a success, any PC who did."""
    short = [side.who for side in roll.sides if side.who in tellers and roll.result_for(side) != "success"]
    return [who for who in short if who == roll.sides[0].who or not table.entry(who).npc]


def _told_by(who: CharacterId, roll: Roll, *, cost: bool = False) -> Fields:
    return {"roll": roll.id, "who": who if cost or roll.result == "tie" else None, "cost": cost}
