"""What is said after a merge."""

from collections.abc import Collection, Iterator

from events.types.story import SessionStarted
from journal.commands.history_replies import made_public
from journal.commands.merge.merging import Merge
from journal.engine.campaign import Campaign
from journal.replies.screen import Reply, said
from projections.text.phrases import count, names

_MOST_LISTED = 20
_MOST_NAMED = 12


def after_merge(campaign: Campaign, merge: Merge, *, check: bool) -> Reply:
    before, merged, other = campaign.first.head, merge.made, merge.gains.theirs.timeline.store.path
    changed = [each for _, found in merge.corrected for each in found.results.changed()]
    if not merged:
        text = f"{other} has nothing to bring here. No move was made."
    elif check:
        text = f"{count(merged, 'move')} of {other} would be merged. Nothing was saved."
    else:
        text = f"Merged {count(merged, 'move')} of {other}, up to move {campaign.head}."
        text += f" To take the merge back, type `restore {before}`."
    return said(
        "\n".join([text, *(f"Changed at move {move}: {old} → {new}." for move, old, new in changed)]),
        merged=merged,
        move=before if check else campaign.head,
        restore=before,
        changed=[each._asdict() for each in changed],
    )


def merge_notices(campaign: Campaign, merge: Merge) -> Iterator[str]:
    """Yields what a merge left out, joined, renumbered or showed the table."""
    gains, other = merge.gains, merge.gains.theirs.timeline.store.path
    yield from _sessions_renumbered(campaign, merge)
    for name in merge.twins.names:
        yield f"Both copies added {name}, so they are one now."
    for _, found in merge.corrected:
        yield from made_public(campaign.timeline, found)
    yield from _listing(gains.undone_there(), f"Undone in {other}, but standing here as before")
    yield from _listing(
        gains.declined,
        f"Undone, struck or skipped earlier, and so not brought back from {other}",
        " To bring one, add --take M.",
    )
    yield from _listing(
        merge.not_struck, "Struck in a third copy, but corrected or built on here, and so left standing"
    )
    yield from _listing(gains.unused, "Not to be merged anyway, so --skip or --take did nothing for")


def _sessions_renumbered(campaign: Campaign, merge: Merge) -> Iterator[str]:
    other = merge.gains.theirs.timeline.store.path
    for number, gain in merge.arrived.items():
        if gain.is_new and isinstance(was := gain.ask, SessionStarted):
            (now,) = campaign.timeline.standing(number).all(SessionStarted)
            if now.replaces and not was.replaces:
                yield f"Session {was.number} of {other} takes the place of session {now.number} here, which was empty."
            elif now.number != was.number:
                yield f"Session {was.number} of {other} is session {now.number} here."
    numbers = {first: number for number, first in campaign.table.sessions.items()}
    for old, first in merge.gains.ours.timeline.table().sessions.items():
        if numbers.get(first, old) != old:
            yield f"This copy's session {old} is now session {numbers[first]}."


def _listing(moves: Collection[int], what: str, then: str = "") -> Iterator[str]:
    if moves:
        more = [f"{len(moves) - _MOST_NAMED:,} more"] if len(moves) > _MOST_NAMED else []
        listed = names([*map(str, sorted(moves)[:_MOST_NAMED]), *more], "and")
        yield f"{what}: move{'s' * (len(moves) > 1)} {listed}.{then}"
