"""How fate points are paid, dealt and paid out. Each function returns a move's transfers."""

from events.errors import Illegal, suggest
from events.types.base import CharacterId, Event
from events.types.rolls import Holder, PointsTransferred, Reason
from events.types.story import SessionStarted
from projections.table.notebook import Entry
from projections.table.rule_sets import RULE_SETS
from projections.table.state import Table, ends_scene
from projections.text.phrases import count
from projections.topics.dice import OWED, creditors
from projections.topics.sheets import refresh_of


def require_points_in_play(table: Table) -> None:
    if not table.allowance:
        raise Illegal("This table plays without fate points.", suggest("session --points 3", "{} brings them in."))


def transfer(table: Table, source: Holder, target: Holder, points: int, reason: Reason) -> Event:
    """Refuses if the source does not hold that many."""
    if isinstance(source, int):
        name, held = table.name(source), table.characters[source].points
    else:
        name, held = ("The GM's pool", table.gm_points) if source == "gm_pool" else ("The pool", table.pool)
    if source not in ("gm", "table") and held < points:
        if reason == "give":
            hint = "Give fewer."
        elif source == "gm_pool":
            hint = "It fills when a scene starts, and `give gm pool` adds a point."
        else:
            hint = "Points come from a `compel` or a `give`."
        raise Illegal(f"{name} has {count(held, 'fate point', spell=not held)}.", hint)
    return PointsTransferred(source=source, target=target, points=points, reason=reason)


def purse_of(table: Table, who: CharacterId) -> Holder:
    """Returns who pays and is paid for the character. That is the pool if there is no GM, or the PC has left."""
    entry = table.entry(who)
    if entry.npc:
        return "gm_pool" if table.rule_set.is_fate else "gm" if table.gm else "pool"
    return who if entry.is_present else "pool"


def allowance_for(table: Table, who: CharacterId) -> list[Event]:
    """Deals to a PC who arrives during a session."""
    if not table.session.open or not table.allowance:
        return []
    if not table.rule_set.is_fate:
        return _dealing(who, table.allowance)
    points = (
        max(refresh_of(table.entry(who), table.allowance), table.entry(who).points)
        if table.has(who)
        else table.allowance
    )
    # Play before the session's first scene needs a pool too.
    return [*_dealing(who, points), *([] if table.scene else _dealing("gm_pool", 1, "scene"))]


def for_new_refresh(table: Table, pc: Entry, refresh: int) -> list[Event]:
    """Deals again to a PC whose session has yet to be played, and who holds just what it dealt them."""
    if not table.rule_set.is_fate or pc.npc or not _holds_what_was_dealt(table, pc):
        return []
    return _dealing(pc.id, refresh - pc.points)


def for_session(table: Table, ask: SessionStarted) -> list[Event]:
    allowance = table.allowance if ask.points is None else ask.points
    is_fate, keeps_scene = RULE_SETS[ask.rules or table.rules].is_fate, not ends_scene(ask, table)
    events = [] if keeps_scene else paying_what_is_owed(table)
    events += _dealing("pool", -table.pool)
    for pc in table.pcs:
        held = pc.points + (0 if keeps_scene else OWED.of(pc))
        if is_fate and allowance:
            change = refresh_of(pc, allowance) - held
            events += _dealing(pc.id, change if _holds_what_was_dealt(table, pc) else max(0, change))
        elif not ask.replaces or held != allowance:
            events += [*_dealing(pc.id, -held), *_dealing(pc.id, allowance)]
    if not (keeps_scene and is_fate and table.rule_set.is_fate):
        events += _refilling(table, is_used=is_fate and allowance > 0)
    return events


def for_scene(table: Table) -> list[Event]:
    events = paying_what_is_owed(table) + _refilling(table, is_used=table.rule_set.is_fate and table.allowance > 0)
    if table.rule_set.is_fate and (carried := sum(OWED.of(each) for each in creditors(table) if each.npc)):
        events.append(PointsTransferred(source="gm", target="gm_pool", points=carried, reason="owed"))
    return events


def paying_what_is_owed(table: Table) -> list[Event]:
    """Pays the PCs, when a conflict or a scene ends."""
    owed = (each for each in creditors(table) if each.is_present and not each.npc)
    return [PointsTransferred(source="gm", target=pc.id, points=OWED.of(pc), reason="owed") for pc in owed]


def _holds_what_was_dealt(table: Table, pc: Entry) -> bool:
    dealt = refresh_of(pc, table.allowance) if table.rule_set.is_fate else table.allowance
    return table.session.open and not table.session.played and table.allowance > 0 and pc.points == dealt


def _refilling(table: Table, *, is_used: bool) -> list[Event]:
    """Brings the GM's pool to a point for each PC."""
    return _dealing("gm_pool", (len(table.pcs) if is_used else 0) - table.gm_points, "scene")


def _dealing(holder: Holder, points: int, reason: Reason = "allowance") -> list[Event]:
    """Deals that many or, for a negative number, takes them back."""
    if points < 0:
        return [PointsTransferred(source=holder, target="session", points=-points, reason="reset")]
    return [PointsTransferred(source="session", target=holder, points=points, reason=reason)] if points else []
