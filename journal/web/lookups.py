"""What a page asks for beside the table as it stands. Each takes the call of one seat, and the page's query."""

from collections.abc import Callable, Iterable
from itertools import dropwhile, islice

from pydantic import BaseModel, Field

from events.errors import Illegal
from events.store.codec import Move, ask_in
from events.text import simplified
from events.types.pictures import PictureShown
from events.types.secrets import SecretPrepared, SecretRevealed, unwrapped
from events.types.sheets import ABSORBS
from journal.engine.call import Call
from journal.moves.catalog import MOVES, command_of
from journal.moves.requirements import character, require_fate
from journal.moves.sheets.hits import ways_to_absorb
from journal.syntax.command import SECRET
from journal.web.parts import parts
from journal.web.passages import correctable, has_corrected_dice, passage
from journal.web.staleness import revealed
from projections.memory.prep import Unrevealed, grouped, unrevealed
from projections.memory.search import hits_for
from projections.memory.who import Memory
from projections.reports.page import entry_for_page, page_data
from projections.reports.pictures import public_pictures
from projections.table import audience
from projections.table.accounts import Account, account, picture_of
from projections.table.seats import SCREEN
from projections.table.secrets import Unveiled, secrets_of, unveiled
from projections.table.state import Table
from projections.table.topic import Json
from projections.text.phrases import plain
from projections.timeline.frames import frames
from projections.timeline.timeline import Timeline
from projections.topics.sheets import free_slots


class Query(BaseModel):
    move: int = Field(0, ge=0, le=10**9)  # or an entry's id
    most: int = Field(30, ge=1, le=2_000)
    text: str = Field("", max_length=500)
    shifts: int = Field(1, ge=0, le=1_000)
    is_mental: bool = False
    is_all: bool = False


def forms(call: Call, query: Query) -> Json:
    """Every move that the seat could ever make or correct, from its declaration."""
    return {
        name: {
            "label": command.label,
            "summary": command.summary.partition(". In ")[0],
            "activity": command.activity,
            "controls": [each.data() for each in command.controls()],
            "can_be_secret": SECRET.name in command.options and call.seat.keeps_secrets,
        }
        for name, command in MOVES.items()
        if command.seats.permit(call.seat)
    }


def story(call: Call, query: Query) -> Json:
    """The moves before `move`, oldest first."""
    timeline = call.timeline()
    slot = timeline.ancestry.slot_of(timeline.standing(query.move).number) or query.move
    records = dropwhile(lambda record: record.head > slot, timeline.store.branch(slot))
    timeline.ancestry.reach_back(max(1, slot - 2 * query.most))
    earlier = (move for record in records for move in reversed(timeline.in_slot(record.head)))
    moves = list(islice(dropwhile(lambda move: move.number != query.move, earlier), 1, query.most + 1))[::-1]
    table = timeline.split(moves[0].number)[0] if moves else timeline.table()
    frames = audience.played(table, moves, call.viewer())
    return _listing(call, [_passage(timeline, account(frame), frame.move) for frame in frames])


def search(call: Call, query: Query) -> Json:
    campaign = call.stretch("all", gm=False)
    return _found(call, campaign.timeline, hits_for(campaign, query.text, query.most + 1), query.most)


def notebook(call: Call, query: Query) -> Json:
    whole = unveiled(call.stretch("all", gm=False).today)
    return {"entries": _every_entry(whole)}


def sessions(call: Call, query: Query) -> Json:
    return {"sessions": list(call.timeline().table().sessions)}


def entry(call: Call, query: Query) -> Json:
    campaign = call.stretch("all", gm=False)
    memory = Memory(campaign)
    if not (meant := [each for each in memory.entries if each.id == query.move]):
        raise Illegal("That is not in the story now.")
    (profile,) = memory.profiles(meant)
    appearances = _found(call, campaign.timeline, memory.appearances(meant, query.most + 1), query.most)
    return appearances | {
        "entry": entry_for_page(profile.entry, profile.known),
        "facts": [each._asdict() for each in profile.facts],
        "names": [*profile.entry.aliases, *profile.entry.formerly],
    }


def form(call: Call, query: Query) -> Json:
    """A standing move's own form, filled in, with the table as it stood then."""
    timeline, viewer = call.timeline(), call.viewer()
    move = timeline.standing(query.move)
    frame = next(frames(timeline, move.number, viewer))
    told = passage(account(frame), frame.move)
    if not correctable(call.seat, [told]) or (ask := ask_in(frame.move.events)) is None:
        raise call.seat.refusal(f"correct move {move.number}")
    command, then = command_of(ask), audience.visible(timeline.split(move.number)[0], viewer)
    told |= {"is_revealed": True} if move.number in secrets_of(timeline.table()).revealed else {}
    filled = {"command": command.name, "values": command.values(unwrapped(ask))}
    return filled | {"passage": told, "is_secret": isinstance(ask, SecretPrepared), "table": _whole_table(then)}


def after(call: Call, query: Query) -> Json:
    """The table just after a standing move, for one that is to be inserted there."""
    timeline = call.timeline()
    return _whole_table(next(frames(timeline, timeline.standing(query.move).number, call.viewer())).table)


def ways(call: Call, query: Query) -> Json:
    """The ways in which a character could absorb a hit, the lightest first."""
    table = audience.visible(call.timeline().table(), SCREEN)
    require_fate(table, "A hit")
    target = character(table, query.move)
    found = ways_to_absorb(table, target, query.shifts, is_mental=query.is_mental)
    if found[:1] == [()] and query.shifts:
        # Stress would do, but they may rather keep it for the next hit.
        free = free_slots(target, table, is_mental=query.is_mental)
        found += [(each,) for each in free[:1] if each != "extreme"]
    return {
        "ways": [
            {"consequences": way, "stress": max(0, query.shifts - sum(ABSORBS[each] for each in way))} for way in found
        ]
    }


def pictures(call: Call, query: Query) -> Json:
    """Those that can be put on the screen, the latest first."""
    timeline = call.timeline()
    found = list(islice(public_pictures(timeline, timeline.table()), query.most + 1))
    return {"pictures": [each._asdict() for each in found[: query.most]], "has_more": len(found) > query.most}


def prep(call: Call, query: Query) -> Json:
    """Tonight's notes and secrets or, with `is_all` or a `text` to find, any that wait. They are grouped."""
    campaign = call.stretch("all", gm=True)
    known, waiting, wanted = unveiled(campaign.today), list(unrevealed(campaign)), simplified(query.text)
    if wanted:
        found = [each for each in waiting if wanted in simplified(f"{each.subject or ''} {plain(each.phrase)}")]
    else:
        found = [each for each in waiting if query.is_all or each.is_for_tonight]
    shown = found[: query.most][::-1]
    groups = [
        {
            "title": group.title,
            "entry": group.entry and entry_for_page(group.entry, known),
            "secrets": [_secret(each, known) for each in group.secrets],
        }
        for group in grouped(shown)
    ]
    return {"groups": groups, "left_out": len(found if wanted else waiting) - len(shown)}


def _secret(secret: Unrevealed, known: Unveiled) -> Json:
    pending = secrets_of(known.public).pending.get(secret.move)
    return {
        "move": secret.move,
        "parts": parts(secret.phrase),
        "picture": pending and picture_of(pending.ask),
        "waits": secret.waits(known),
    }


def preview(call: Call, query: Query) -> Json:
    """What the table would see of a reveal. `text` is one aspect of it."""
    timeline = call.timeline()
    table = timeline.table()
    shown = revealed(timeline, table, SecretRevealed(secret=query.move, aspect=query.text or None))

    def words_of(move: int) -> str:
        ask = ask_in(timeline.standing(move).events)
        return ask.story if ask else ""

    portraits = [
        {"move": each.move, "picture": each.ask.picture, "caption": words_of(each.move)}
        for each in secrets_of(table).changing
        if isinstance(each.ask, PictureShown) and each.about == (query.move,) and not query.text
    ]
    return shown | {"portrait": portraits[-1] if portraits else None}


Lookup = Callable[[Call, Query], Json]
FOR_ANY_SEAT: list[Lookup] = [forms, story, search, notebook, sessions, entry, form, after, ways]
FOR_THE_GM: list[Lookup] = [prep, preview, pictures]


def _every_entry(known: Unveiled) -> list[Json]:
    return [entry_for_page(each, known) for each in known.table.entries()]


def _found(call: Call, timeline: Timeline, accounts: Iterable[Account], most: int) -> Json:
    """Returns the latest of the accounts as passages, newest first."""
    latest = list(accounts)[::-1]
    passages = [
        _passage(timeline, each, audience.seen(timeline.standing(each.move), call.viewer())) | {"session": each.session}
        for each in latest[:most]
    ]
    return _listing(call, passages) | {"has_more": len(latest) > most}


def _passage(timeline: Timeline, told: Account, move: Move) -> Json:
    return passage(told, move, is_corrected=has_corrected_dice(timeline, move))


def _whole_table(table: Table) -> Json:
    """What a correction names may be anywhere in the notebook."""
    whole = unveiled(table)
    return page_data(whole) | {"entries": _every_entry(whole), "has_more_entries": False}


def _listing(call: Call, passages: list[Json]) -> Json:
    return {"passages": passages, "correctable": correctable(call.seat, passages)}
