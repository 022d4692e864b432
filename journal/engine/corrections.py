"""A correction as a seat makes it: whose moves it may touch, and what it must not give away."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from events.errors import Hint, Illegal
from events.store.codec import Move
from events.types.base import Ask
from events.types.cast import AspectAdded
from events.types.corrections import Applied
from events.types.secrets import Disclosure, SecretRevealed, disclosures, unwrapped
from events.types.story import Whispered
from journal.engine.call import Call
from journal.engine.campaign import Campaign, Stamp
from journal.engine.judge import Change, Judgement, WouldShow
from journal.moves.catalog import MOVES
from journal.moves.hooks import guesses_hidden
from journal.moves.secrets import stays_secret
from journal.syntax.command import SECRET
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from journal.syntax.lookups import characters, owner_of
from projections.table.permissions import OWN_MOVES
from projections.table.seats import Seat
from projections.table.secrets import secrets_of
from projections.table.state import Table


def require_own(seat: Seat, author: str | None, what: str) -> None:
    if not seat.may_correct(author):
        raise seat.refusal(what, OWN_MOVES.who)


def own_move(call: Call, campaign: Campaign, number: int) -> Ask:
    """Returns a standing move that this seat may correct."""
    require_own(call.seat, owner_of(campaign.timeline.standing(number)), f"correct move {number}")
    return campaign.correctable(number)[1]


def rewording(number: int, ask: Ask, label: str = "", *, openly: bool = True) -> Change:
    """Returns the change that gives a move new words. If it is a revealed secret, `openly` shows them to the table."""
    change = Change("reword", number, lambda table, was: ask, label)
    return change._replace(may_show=_as_typed) if openly else change


def retyping(
    campaign: Campaign, number: int, line: Line, read: Callable[[Line, Table], Ask], label: str = ""
) -> Change:
    """Returns the change that retypes a move. A note or a secret stays one, whether or not the line says so."""
    command = line.accepted()
    if not campaign.correctable(number)[1].is_hidden or line.is_secret:
        return Change("amend", number, lambda table, was: read(line, table), label)
    if isinstance(campaign.correctable(number)[1], Whispered):
        secret = line  # the judge refuses it
    elif SECRET.name in command.options:
        secret = replace(line, options=[*line.options, (SECRET.name, Word())])
    elif reveals := reveals_of(campaign, number):
        if command.name != "tell":
            raise Illegal(
                f"Move {number} was revealed by move {reveals[0]}, which cannot show a `{command.name}`.",
                f"Retype move {reveals[0]} instead.",
            )
        secret = replace(line, command=MOVES["note"])
    else:
        raise stays_secret(number)
    return Change("amend", number, lambda table, was: read(secret, table), label, may_show=_as_typed)


def reveals_of(campaign: Campaign, secret: int) -> list[int]:
    """Returns the standing moves that reveal that one, or any of its aspects."""
    if reveal := secrets_of(campaign.table).revealed.get(secret):
        return [reveal]
    # The table remembers only what was revealed whole.
    is_aspect = isinstance(unwrapped(campaign.correctable(secret)[1]), AspectAdded)
    later = campaign.timeline.moves(secret) if is_aspect else ()
    return [move.number for move in later if any(each.secret == secret for each in move.all(SecretRevealed))]


def correct(
    call: Call,
    campaign: Campaign,
    changes: Sequence[Change],
    stamp: Stamp | None = None,
    applied: Applied | None = None,
) -> Judgement:
    guesses: list[Change] = []

    def watched(change: Change) -> Change:
        def read(table: Table, was: Move | None) -> Ask:
            assert change.read
            ask = change.read(table, was)
            if change.kind != "reword" and guesses_hidden(ask, table):
                guesses.append(change)
            return ask

        return change._replace(read=read) if change.read else change

    try:
        found = campaign.correct([watched(change) for change in changes], stamp or call.stamp, applied)
    except WouldShow as shown:
        shown.hints = [Hint(_instead(campaign.table, shown))]
        raise
    except Illegal:
        if not guesses or call.viewer().is_gm:
            raise
        # Saying which of the two it is would tell whether the GM held that card.
        refusal = Illegal(
            "Either the GM could not play that card, or a later move stands in the way.",
            "At the GM's own prompt or seat, the refusal says which.",
        )
        raise (refusal.within(guesses[-1].label) if guesses[-1].label else refusal) from None
    for number in sorted(found.kept_secret & {change.move for change in changes if change.kind == "amend"}):
        call.notices.append(f"Move {number} is still secret. Only `reveal M` shows it to the table.")
    for roll, outcome in found.results.to_reword():
        call.notices.append(
            f"The roll of move {roll} has turned, so its outcome may need new words. Type `amend {outcome}: WORDS`."
        )
    return found


def _as_typed(secret: Ask) -> frozenset[Disclosure]:
    shown = disclosures([unwrapped(secret)])
    # What was about a staged scene comes out as part of the story.
    return shown.union(each._replace(who=None) for each in shown)


def _instead(table: Table, shown: WouldShow) -> str:
    """Returns the hint: how to make the change in secret, and how to make it in the open."""
    if any(each.what == "filled" for each in shown.news):
        return "The table saw the clock at that value. To change it now, use `tick CLOCK N`."
    way = "To keep it from them, add it as a new secret or note"
    for who, what, text in sorted(shown.news, key=str):
        owner = (
            (who or "scene") if not isinstance(who, int) else who in table.characters and characters(table).handle(who)
        )
        if what == "aspect" and owner:
            way = f"To keep it from them, type `aspect {owner} {text} --secret`"
        elif what == "words" and who:
            way = "To keep it from them, use `about NAME --secret: WORDS`"
    return f"{way}. To change what they read, retype the secret without --secret, or a note as `tell`."
