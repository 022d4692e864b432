"""What a page saw when a move was made. The server refuses a move that no longer fits it."""

from pydantic import BaseModel

from events.errors import Illegal
from events.store.codec import Move, ask_in
from events.store.record import checksum
from events.types.secrets import SecretRevealed
from journal.engine.campaign import Campaign
from journal.moves.catalog import decide
from journal.moves.chance import Chance
from journal.moves.games import GAMES
from journal.moves.secrets import disclosing
from journal.syntax.line import Line
from journal.web.passages import passage, version
from projections.table.accounts import account
from projections.table.audience import Frame, seen, visible
from projections.table.folding import apply
from projections.table.seats import SCREEN, Seat
from projections.table.state import Table
from projections.table.topic import Json
from projections.timeline.timeline import Timeline

# The commands that mean something else once that part of the table has changed.
_DEPENDING = {
    **{game.key: (game.depending, game.if_changed) for game in GAMES},
    "session": (("session", "end"), "Another session has begun since then."),
    "head": (("undo", "redo"), "Someone has played since then."),
    "scene": (("aspect",), "The scene has changed since then."),
}


class ClientState(BaseModel):
    seq: int = 0
    sight: dict[str, str] = {}
    version: str | None = None  # of the move that is being corrected, or of what a reveal would show


def sight(public: Table) -> dict[str, str]:
    """Returns a checksum of each part of the table that a move may depend on."""
    parts = {
        **{game.key: game.state(public) for game in GAMES},
        "session": public.session.number,
        "head": public.move,
        "scene": public.scene and public.scene.id,
    }
    return {name: checksum(ascii(part))[:8] for name, part in parts.items()}


def require_as_seen(campaign: Campaign, line: Line, saw: ClientState, viewer: Seat, own: set[int]) -> None:
    """`own` are the records that this page has written, which it cannot be surprised by."""
    command, form = line.accepted().name, line.form or {}
    if command in ("amend", "strike") and saw.version:
        move = seen(campaign.timeline.standing(int(line.arguments[0])), viewer)
        if version(move) != saw.version:
            raise Illegal("That move was changed since you saw it.")
    elif command == "reveal" and saw.version:
        reveal = SecretRevealed.model_validate({"secret": form.get("secret"), "aspect": form.get("aspect") or None})
        if revealed(campaign.timeline, campaign.table, reveal)["version"] != saw.version:
            raise Illegal("That secret was changed since you saw it.")
    elif not own.issuperset(range(saw.seq + 1, min(campaign.last.seq, saw.seq + len(own) + 1) + 1)):
        now = sight(visible(campaign.table, SCREEN))
        # A move that names its roll, or a character, is judged by that.
        is_named = form.get("roll") or form.get("story") or (command == "aspect" and form.get("who") != "scene")
        for name, (commands, problem) in _DEPENDING.items():
            if command in commands and not is_named and saw.sight.get(name, now[name]) != now[name]:
                raise Illegal(problem)


def revealed(timeline: Timeline, table: Table, reveal: SecretRevealed) -> Json:
    """Returns the passage that the table would see. Nothing is changed."""
    secret = timeline.move(reveal.secret)
    events = decide(table, disclosing(reveal, ask_in(secret and secret.events)), table.move + 1, Chance())
    apply(after := table.copy(), move := Move(table.move + 1, events))
    frame = Frame(move, after, SCREEN)
    shown = passage(account(frame), frame.move)
    return shown | {"version": checksum(ascii((shown["parts"], shown.get("picture"))))[:8]}
