"""Counts over a stretch: the dice, each character's results and spotlight, aspects, and each topic's own."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from projections.memory.columns import COUNTS, aspects_count
from projections.memory.index import Index
from projections.table.state import Table
from projections.table.topic import Count, Json
from projections.timeline.sessions import Stretch
from projections.topics import TOPICS

_RESULTS = ("success", "tie", "failure")


def stats(stretch: Stretch) -> Json:
    index, opening = Index(stretch, COUNTS), next(stretch.frames()).table
    moves = [move for block in index.blocks for move in index.rows(block, COUNTS)]
    counts = [*(aspects_count(opening, who) for who in opening.aspect_owners()), *chain.from_iterable(moves)]
    data = {
        "moves": len(moves),
        "characters": _characters(counts, stretch.today),
        "aspects": _aspects(counts, stretch.today),
    }
    return data | {key: value for topic in TOPICS for key, value in topic.stats(counts, stretch.today).items()}


def _characters(counts: Sequence[Count], today: Table) -> list[Json]:
    cast = dict.fromkeys(each[1] for each in counts if each[0] in ("aspects", "deed") and isinstance(each[1], int))
    deeds = Counter((each[1], each[2]) for each in counts if each[0] == "deed")
    # A later move may turn a roll, so only the last result of each counts.
    results = {(each[1], each[2]): each[3] for each in counts if each[0] == "result"}
    outcomes = Counter((who, result) for (_, who), result in results.items())
    kinds, spotlight = [kind for topic in TOPICS for kind in topic.deeds], deeds.total()
    return [
        {"name": today.name(who)}
        | {kind: deeds[who, kind] for kind in kinds}
        | {result: outcomes[who, result] for result in _RESULTS}
        | {"spotlight": sum(deeds[who, kind] for kind in kinds) / spotlight if spotlight else 0.0}
        for who in cast
    ]


def _aspects(counts: Sequence[Count], today: Table) -> Json:
    uses = Counter(each[1] for each in counts if each[0] == "use")
    met = {id: (name, each[1]) for each in counts if each[0] == "aspects" for id, name in each[2]}
    aspects = [
        {"aspect": name, "owner": today.name(who) if who else "scene", "uses": uses[id]}
        for id, (name, who) in sorted(met.items(), key=lambda item: -uses[item[0]])
    ]
    return {
        "used": [aspect for aspect in aspects if aspect["uses"]],
        "never_used": [aspect for aspect in aspects if not aspect["uses"]],
    }
