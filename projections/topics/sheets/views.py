"""Conflicts in the table's rows, its JSON, the pages and `stats`. A sheet shows through its traits."""

from collections import Counter
from collections.abc import Iterator, Sequence

from events.types import rolls, sheets
from events.types.base import CharacterId
from projections.table.audience import Frame
from projections.table.secrets import Unveiled
from projections.table.state import Table
from projections.table.topic import Count, Json, TableRow, Topic, counted
from projections.table.wording import ended, named
from projections.text.phrases import Phrase, count
from projections.topics.sheets.conflict import conflict_of, still_to_act

_MOST_LISTED = 10
_HARM = ("hits", "shifts", "consequences", "taken_out", "concessions")


class Sheets(Topic):
    events = sheets
    follows = (rolls.RollMade,)

    def rows(self, known: Unveiled) -> Iterator[TableRow]:
        table, conflict = known.public, conflict_of(known.public)
        if conflict.turn:
            turn = ended([named(table.entry(conflict.turn), "strong"), f", in exchange {conflict.exchange}"])
            yield TableRow("a4", ["Turn"], [*turn, " ", *still_to_act(table)])

    def data(self, known: Unveiled) -> Json:
        table, conflict = known.public, conflict_of(known.public)
        if not conflict.turn:
            return {"turn": None}
        acted = list(map(table.name, conflict.acted))
        return {"turn": {"name": table.name(conflict.turn), "exchange": conflict.exchange, "acted": acted}}

    def page(self, known: Unveiled) -> Json:
        conflict = conflict_of(known.public)
        return {
            "turn": conflict.turn and {"who": conflict.turn, "exchange": conflict.exchange, "acted": conflict.acted}
        }

    def busy(self, table: Table) -> set[CharacterId]:
        conflict = conflict_of(table)
        return set(conflict.involved if conflict.turn else conflict.hurt)

    def stats(self, counts: Sequence[Count], today: Table) -> Json:
        rolled = Counter((each[1], each[2]) for each in counts if each[0] == "skill")
        hits: dict[CharacterId, Counter[str]] = {}
        for _, who, figures in (each for each in counts if each[0] == "harm"):
            hits.setdefault(who, Counter(dict.fromkeys(_HARM, 0))).update(figures)
        return {
            "skills": [
                {"name": today.name(who), "skill": skill, "rolls": n} for (who, skill), n in rolled.most_common()
            ],
            "harm": [{"name": today.name(who), **figures} for who, figures in hits.items()],
        }

    def stats_lists(self, stats: Json) -> dict[str, list[Phrase]]:
        skills = stats["skills"][:_MOST_LISTED]
        harmed = sorted(stats["harm"], key=lambda each: -each["shifts"])[:_MOST_LISTED]
        return {
            "Most rolled skills": [
                [f"{each['name']}: {each['skill']}, {count(each['rolls'], 'roll')}"] for each in skills
            ],
            "Hardest hit": [[f"{each['name']}: {_harm_in_words(each)}"] for each in harmed],
        }


TOPIC = Sheets()


def _harm_in_words(harm: Json) -> str:
    parts = [f"{count(harm['shifts'], 'shift')} in {count(harm['hits'], 'hit')}"] if harm["hits"] else []
    parts += [count(harm["consequences"], "consequence")] if harm["consequences"] else []
    parts += [f"taken out {count(harm['taken_out'], 'time')}"] if harm["taken_out"] else []
    parts += [count(harm["concessions"], "concession")] if harm["concessions"] else []
    return ", ".join(parts)


@counted.register
def _(event: sheets.HitTaken, frame: Frame) -> Iterator[Count]:
    figures = {"shifts": event.shifts, "consequences": len(event.consequences), "taken_out": int(event.out)}
    yield "harm", event.who, {"hits": 1, **figures}


@counted.register
def _(event: sheets.Conceded, frame: Frame) -> Iterator[Count]:
    yield "harm", event.who, {"concessions": 1}
