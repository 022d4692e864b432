"""A correction as a seat makes it: whose moves it may touch, and what it must not give away."""

from collections.abc import Sequence

from events.base import Ask
from events.codec import Move
from events.errors import Illegal
from journal.call import Call
from journal.campaign import Campaign, Stamp
from journal.rules.corrections import Change, Judgement
from journal.rules.dilemma import names_hidden_card
from journal.seats import OWN_MOVES, Seat
from projections.audience import Viewer
from projections.table.state import Table


def require_own(seat: Seat, author: str | None, what: str) -> None:
    if not seat.keeps_secrets and not seat.is_called(author):
        raise seat.refusal(what, OWN_MOVES.who)


def own_move(call: Call, campaign: Campaign, number: int) -> Ask:
    """A standing move that this seat may correct. One that the GM has made secret is no longer its author's."""
    move = campaign.standing(number)
    hidden = isinstance(move.events[0], Ask) and move.events[0].is_hidden
    require_own(call.seat, None if hidden else move.author, f"correct move {number}")
    return campaign.correctable(number)[1]


def correct(call: Call, campaign: Campaign, changes: Sequence[Change], stamp: Stamp | None = None) -> Judgement:
    guesses: list[Change] = []

    def watched(change: Change) -> Change:
        def read(table: Table, was: Move | None) -> Ask:
            assert change.read
            ask = change.read(table, was)
            if change.kind != "reword" and names_hidden_card(table, ask):
                guesses.append(change)
            return ask

        return change._replace(read=read) if change.read else change

    try:
        found = campaign.correct([watched(change) for change in changes], stamp or call.stamp)
    except Illegal:
        if not guesses or call.viewer() is Viewer.GM:
            raise
        # Which of the two it is would tell whether the GM held that card.
        refusal = Illegal(
            "Either the GM could not play that card, or a later move stands in the way.",
            "At the GM's own prompt or seat, the refusal says which.",
        )
        raise (refusal.within(guesses[-1].label) if guesses[-1].label else refusal) from None
    for roll, outcome in found.results.to_reword():
        call.notices.append(
            f"The roll of move {roll} has turned, so its outcome may need new words: `amend {outcome}: WORDS`."
        )
    return found
