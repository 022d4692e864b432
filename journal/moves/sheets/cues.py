"""What a conflict waits for, and what is said after each of its moves."""

from events.types import sheets
from events.types.sheets import ABSORBS
from journal.moves.hooks import Cues, Game, OffersOf, cues, state_after
from journal.moves.sheets.hits import is_mental
from journal.moves.sheets.rules import stress_of
from journal.syntax.lookups import characters
from projections.table.state import Table
from projections.table.wording import sentence
from projections.text.phrases import plain, with_commands
from projections.topics.dice import rolls_of
from projections.topics.sheets import OUT, conflict_of, still_to_act, tracks_in_words, tracks_of, yet_to_act

_MOST_OFFERED = 6


class ConflictGame(Game):
    key, depending = "conflict", ("turn", "hit")
    if_changed = "The conflict has moved on since you saw it."

    def state(self, table: Table) -> object:
        conflict = conflict_of(table)
        return conflict.turn, conflict.exchange, sorted(rolls_of(table).last.items())

    def waiting(self, table: Table, offers: OffersOf) -> Cues | None:
        turn = conflict_of(table).turn
        return ([[f"It is the turn of {table.name(turn)}. ", *still_to_act(table)]], []) if turn else None

    def status(self, table: Table) -> list[str]:
        conflict, cast = conflict_of(table), characters(table)
        items = [f"Turn: {table.name(conflict.turn)}"] if conflict.turn else []
        for character in (table.characters[who] for who in conflict.hurt if who in table.characters):
            marked = [track for track in tracks_of(character, table) if track.marked]
            state = OUT.of(character) or " ".join(tracks_in_words([track])[0] for track in marked)
            items += [f"{(cast.handle(character.id) or '').capitalize()} {state}"] if state else []
        return items


@cues.register
def _(event: sheets.TurnTaken, table: Table, offers: OffersOf) -> Cues:
    rolling = [offer.line for offer in offers("roll") if offer.who == event.who]
    return [still_to_act(table)], rolling + _turns(table, offers)


@cues.register
def _(event: sheets.HitTaken, table: Table, offers: OffersOf) -> Cues:
    phrases = [] if event.out else [stress_of(table.entry(event.who), table)]
    has_two_tracks = len(tracks_of(table.entry(event.who), table)) > 1
    if (
        event.roll
        and event.boxes
        and has_two_tracks
        and not event.mental
        and is_mental(rolls_of(table)[event.roll], event.who)
    ):
        phrases.append(with_commands("That was physical. For Provoke, `undo` and add --mental."))
    absorbs = [ABSORBS[each.severity] for each in event.consequences]
    if len(absorbs) > 1 and not event.out and sum(absorbs) - min(absorbs) >= event.shifts:
        phrases.append(["One of those consequences was not needed."])
    if any(each.severity == "extreme" for each in event.consequences):
        phrases.append(with_commands("It takes the place of one of their aspects: `aspect WHO ASPECT --drop`."))
    told = [offer.line for offer in offers("outcome") if offer.roll == event.roll and offer.roll and not offer.on]
    return phrases, told[:1] + (_ending(table, offers) if event.out else [])


@cues.register
def _(event: sheets.Conceded, table: Table, offers: OffersOf) -> Cues:
    return [], _ending(table, offers)


@state_after.register
def _(ask: sheets.HitTaken, table: Table) -> str:
    return plain(sentence(ask, table)).removesuffix(".")


def _turns(table: Table, offers: OffersOf) -> list[str]:
    waiting = {character.id for character in yet_to_act(table)}
    return [offer.line for offer in offers("turn") if offer.who in waiting][:_MOST_OFFERED]


def _ending(table: Table, offers: OffersOf) -> list[str]:
    return [offer.line for offer in offers("turn") if offer.who is None]
