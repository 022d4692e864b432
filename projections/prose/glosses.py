"""An aside is a row of glosses: short notes of what changed.

They have no grammar, so they suit any name and language.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import singledispatch
from typing import Any, NamedTuple

from events.types.base import EntryId, Event
from projections.prose.names import Names
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.table.wording import sentence
from projections.text.blocks import Passage
from projections.text.capitals import unstopped
from projections.text.phrases import Phrase, Span, joined, plain


class Net(NamedTuple):
    """Changes with the same key under one paragraph are told as one."""

    key: Hashable
    value: Any
    worded: Callable[[list[Any]], Phrase]  # the latest change's is given every value. Nothing means no change


def latest(key: Hashable, phrase: Phrase, value: object = None) -> Net:
    """For a change that says all there is to say, whatever came before it."""
    return Net(key, value, lambda values: phrase)


@dataclass(slots=True)
class Gloss:
    phrase: Phrase = ()
    subject: Span | str = ""  # all the changes to one subject follow its name, once
    net: Net | None = None
    pcs: Sequence[EntryId] = ()  # all who are present, so that a change to each of them is one to everyone
    names: EntryId = 0  # the entry that it introduces, whose facts can follow it
    about: Span | None = None  # for a fact, the name of its entry
    move: int = 0


@singledispatch
def glosses(event: Event, table: Table, names: Names) -> Iterable[Gloss]:
    """Returns what the aside says of a change, given the table after it. By default it is the log's sentence."""
    told = sentence(event, table)
    return [Gloss(unstopped(told))] if told else []


def change_to(who: Entry, table: Table, names: Names, phrase: Phrase = (), net: Net | None = None) -> Gloss:
    return Gloss(phrase, names.called(who), net, [pc.id for pc in table.pcs] if who.kind == "pc" else ())


def aside_of(every: Sequence[Gloss]) -> list[Passage]:
    """Returns the glosses as they are read, each thing once and a dot between them."""
    # Most asides are one roll.
    told = every if len(every) == 1 and not (every[0].net or every[0].about) else _with_facts(_shared(_netted(every)))
    phrases: dict[Hashable, tuple[list[Span | str], int]] = {}
    for at, gloss in enumerate(each for each in told if each.phrase):
        if not gloss.subject:
            phrases[at] = [*gloss.phrase], gloss.move
        elif gloss.subject in phrases:
            phrases[gloss.subject][0].extend([", ", *gloss.phrase])
        else:
            phrases[gloss.subject] = [gloss.subject, ": ", *gloss.phrase], gloss.move
    passages = [Passage(phrase, move) for phrase, move in phrases.values()]
    return [*(each._replace(phrase=[*each.phrase, " ·"]) for each in passages[:-1]), *passages[-1:]]


def _netted(every: Sequence[Gloss]) -> list[Gloss]:
    kept: dict[Hashable, Gloss] = {}
    values: dict[Hashable, list[Any]] = {}
    for at, gloss in enumerate(every):
        if gloss.net is None:
            kept[at] = gloss
        else:
            values.setdefault(gloss.net.key, []).append(gloss.net.value)
            kept[gloss.net.key] = replace(gloss, phrase=gloss.net.worded(values[gloss.net.key]))
    return [each for each in kept.values() if each.phrase]


def _shared(every: Sequence[Gloss]) -> list[Gloss]:
    """Returns the glosses with the same change to several PCs made into one."""
    alike: dict[Hashable, list[Gloss]] = {}
    for at, gloss in enumerate(every):
        alike.setdefault(plain(gloss.phrase) if gloss.pcs else at, []).append(gloss)
    shared = []
    for first, *others in alike.values():
        subjects = list(dict.fromkeys(each.subject for each in (first, *others)))
        if len(subjects) == 1:
            shared.append(first)
        elif {each.entry for each in subjects if isinstance(each, Span)} >= set(others[-1].pcs):
            shared.append(replace(first, subject="Everyone"))
        else:
            shared.append(Gloss([*joined(", ", ([each] for each in subjects)), ": ", *first.phrase], move=first.move))
    return shared


def _with_facts(every: Sequence[Gloss]) -> list[Gloss]:
    """Returns the glosses with each entry's facts after one showing of its name."""
    kept: list[Gloss] = []
    named = {gloss.names for gloss in every}
    facts: dict[EntryId, list[Phrase]] = {}
    for gloss in every:
        if gloss.about is None:
            kept.append(gloss)
            continue
        if gloss.about.entry not in facts and gloss.about.entry not in named:
            kept.append(Gloss([gloss.about], names=gloss.about.entry, move=gloss.move))
        facts.setdefault(gloss.about.entry, []).append(gloss.phrase)
    for at, gloss in enumerate(kept):
        if own := facts.pop(gloss.names, None):
            colon = " " if plain(gloss.phrase).endswith(("?", "!")) else ": "
            kept[at] = replace(gloss, phrase=[*gloss.phrase, colon, *joined("; ", own)])
    return kept
