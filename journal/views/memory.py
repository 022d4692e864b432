"""`who` and `previously`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from journal.views.listings import by_scene
from journal.views.screen import Reply
from projections.history.accounts import Account
from projections.memory.previously import Previously
from projections.memory.who import Detail, Profile
from projections.phrases import Line, Phrase, Span, command, emphasis, joined, quiet, strong

_HEADINGS = {"pc": "Player characters", "npc": "NPCs", "place": "Places", "item": "Items", "thread": "Open threads"}
_KINDS = {"pc": "a PC", "npc": "an NPC", "place": "a place", "item": "an item", "thread": "a thread"}
_INDENT = "  "


def index(profiles: Sequence[Profile]) -> Reply:
    def lines() -> Iterator[Line]:
        for heading, group in groupby(profiles, _heading):
            yield Line([strong(heading)])
            for each in group:
                kind = [] if each.entry.is_present or each.entry.kind == "thread" else [_KINDS[each.entry.kind]]
                about = joined(", ", [kind, *_standing(each)])
                name = _marked(each.entry.name, secret=each.secret)
                yield Line([*joined(": ", [name, about]), quiet(f" · {_sessions(each)}")], _INDENT)
        if not profiles:
            adders = joined(", ", ([command(name)] for name in ("pc", "npc", "place", "item")))
            yield Line(["Nobody and nothing yet. Add one with ", *adders, " or ", command("thread"), "."])

    return Reply(lambda: {"entries": [each.data() for each in profiles]}, lambda screen: screen.lines(lines()))


def profiles(found: Sequence[Profile], appearances: Sequence[Account]) -> Reply:
    def lines() -> Iterator[Line]:
        for each in found:
            yield from _profile(each)
            yield Line([])
        yield Line([quiet("Latest appearances")])
        yield from by_scene(appearances)

    return Reply(
        lambda: {"entries": [each.data() for each in found], "moves": [each.data() for each in appearances]},
        lambda screen: screen.lines(lines()),
    )


def previously(told: Previously) -> Reply:
    return Reply(told._asdict, lambda screen: screen.lines(Line([line]) for line in told.text.split("\n")))


def _profile(profile: Profile) -> Iterator[Line]:
    entry = profile.entry
    about = joined(", ", [[_KINDS[entry.kind]], *_standing(profile), ["open"] if entry.status == "open" else []])
    yield Line([*_marked(strong(entry.name), secret=profile.secret), ": ", *about])
    rows: dict[str, Phrase] = {
        "Formerly": joined(", ", ([name] for name in entry.formerly)),
        "Aspects": joined(" · ", (_marked(emphasis(each.text), secret=each.secret) for each in profile.aspects)),
        "Holds": joined(", ", map(_detail, profile.items)),
        "Seen": [f"first in session {profile.first_session}, last in session {profile.last_session}"],
    }
    yield from (Line([quiet(f"{label}: "), *row], _INDENT) for label, row in rows.items() if row)
    yield from (Line(_detail(fact), f"{_INDENT}- ") for fact in profile.facts)


def _heading(profile: Profile) -> str:
    entry = profile.entry
    if entry.is_present:
        return _HEADINGS[entry.kind]
    return "Closed threads" if entry.kind == "thread" else "Gone"


def _standing(profile: Profile) -> list[Phrase]:
    entry = profile.entry
    return [
        [f"played by {entry.player}"] if entry.player else [],
        ["held by ", *_detail(profile.holder)] if profile.holder else [],
        [] if entry.is_present else [entry.status],
    ]


def _sessions(profile: Profile) -> str:
    first, last = profile.first_session, profile.last_session
    return f"session {first}" if first == last else f"sessions {first}–{last}"


def _detail(detail: Detail) -> Phrase:
    return _marked(detail.text, secret=detail.secret)


def _marked(text: Span | str, *, secret: bool) -> Phrase:
    return [text, quiet(" (secret)")] if secret else [text]
