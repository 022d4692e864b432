"""Counts over a stretch: the dice, each character's results and spotlight, aspects, card games."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from events.types import cast, dilemma, entries, rolls, story
from events.types.base import AspectId, CharacterId, RollId, roll_id
from events.types.dice import CURVE, THROWS, Dice
from projections.game.state import Result, Table, result_of
from projections.reports.data import Json
from projections.timeline.audience import Frame
from projections.timeline.sessions import Stretch

_MEETINGS = (cast.CharacterJoined, cast.AspectAdded, cast.AspectRenamed, entries.EntryReturned)


@dataclass
class _Tally:
    moves: int = 0
    throws: Counter[int] = field(default_factory=Counter)
    deeds: defaultdict[CharacterId, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    results: dict[tuple[RollId, CharacterId], Result] = field(default_factory=dict)
    aspects: dict[AspectId, tuple[str, CharacterId | None]] = field(default_factory=dict)
    uses: Counter[AspectId] = field(default_factory=Counter)
    games: list[Json] = field(default_factory=list)

    def add(self, frame: Frame) -> None:
        event, table = frame.event, frame.table
        if not self.moves:
            self._meet(table, [None, *table.characters])
        self.moves += 1
        for each in frame.move.events:
            if isinstance(each, _MEETINGS) and (each.who is None or each.who in table.characters):
                self._meet(table, [each.who])
        match event:
            case story.CharacterSpoke():
                self._deed(event.who, "lines")
            case rolls.RollMade():
                for side in event.sides:
                    self._deed(side.who, "rolls", side.aspects, side.dice)
                self._result(table, event.roll)
            case rolls.GroupRolled():
                for side in event.sides:
                    self._deed(side.who, "rolls", (), side.dice)
                    self._result(table, roll_id(frame.number, side.who))
            case rolls.RollAssisted():
                self._result(table, event.roll)
            case rolls.AspectInvoked():
                self._deed(event.who, "invokes", (event.aspect,), event.dice)
                self._result(table, event.roll)
            case rolls.AspectCompelled():
                self._deed(event.who, "compels", (event.aspect,))
                self._result(table, event.roll)
            case dilemma.DilemmaPosed() | dilemma.CardMove():
                self._card_move(frame)

    def _meet(self, table: Table, owners: list[CharacterId | None]) -> None:
        for who in owners:
            self.aspects |= {id: (name, who) for id, name in table.aspects_of(who).items()}
            if who:
                self.deeds.setdefault(who, Counter())

    def _deed(self, who: CharacterId, kind: str, aspects: tuple[AspectId, ...] = (), dice: Dice | None = None) -> None:
        self.deeds[who][kind] += 1
        self.uses.update(aspects)
        if dice:
            self.throws[dice.total] += 1

    def _result(self, table: Table, id: RollId | None) -> None:
        if id is not None:
            roll = table.rolls[id]
            for side, sign in zip(roll.sides, (1, -1), strict=False):
                self.results[id, side.who] = result_of(sign * roll.margin, opposed=roll.difficulty is None)

    def _card_move(self, frame: Frame) -> None:
        game = frame.table.game
        if isinstance(frame.event, dilemma.DilemmaPosed) or not self.games:
            self.games.append({"goal": game.goal, "move": frame.number, "moves": 0, "accepted": 0})
        record = self.games[-1]
        record["moves"] += 1
        record["accepted"] += isinstance(frame.event, dilemma.ComplicationAccepted)
        record["status"] = game.status
        if game.player in frame.table.characters and not isinstance(frame.event, dilemma.ComplicationPlayed):
            self._deed(game.player, "card_moves")


def stats(stretch: Stretch) -> Json:
    tally = _Tally()
    for frame in stretch.frames():
        tally.add(frame)
    name = stretch.today.name
    throws = tally.throws.total()
    outcomes = Counter((who, result) for (_, who), result in tally.results.items())
    spotlight = sum(deeds.total() for deeds in tally.deeds.values())
    aspects = [
        {"aspect": aspect, "owner": name(who) if who else "scene", "uses": tally.uses[id]}
        for id, (aspect, who) in sorted(tally.aspects.items(), key=lambda item: -tally.uses[item[0]])
    ]
    return {
        "moves": tally.moves,
        "dice": {
            "throws": throws,
            "mean": sum(total * seen for total, seen in tally.throws.items()) / throws if throws else None,
            "totals": [
                {"total": total, "seen": tally.throws[total], "expected": throws * ways / THROWS}
                for total, ways in CURVE.items()
            ],
        },
        "characters": [
            {"name": name(who)}
            | {kind: deeds[kind] for kind in ("rolls", "invokes", "compels", "lines", "card_moves")}
            | {result: outcomes[who, result] for result in ("success", "tie", "failure")}
            | {"spotlight": deeds.total() / spotlight if spotlight else 0.0}
            for who, deeds in tally.deeds.items()
        ],
        "aspects": {
            "used": [each for each in aspects if each["uses"]],
            "never_used": [each for each in aspects if not each["uses"]],
        },
        "dilemmas": tally.games,
    }
