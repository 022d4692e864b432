"""What a seat can do next. Replies, completion and the web table's buttons all ask here."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from events.types import cast, dilemma, entries, rolls, story
from events.types.base import Ask, CharacterId, RollId
from events.types.cards import Card, is_red, is_red_ace, known, value
from journal.moves import MOVES
from journal.syntax.lookups import characters
from projections.game.seats import Player, Seat
from projections.game.state import Dilemma, Table

# Moves that a seat either may make or may not, whatever is on the table, and whether they need an open session.
_PLAIN = {
    "tell WORDS": True,
    "scene TITLE": True,
    "end": True,
    "dice NdS": True,
    "session [TITLE]": False,
    "pc NAME / ASPECT": False,
    "npc NAME / ASPECT": False,
    "note WORDS": False,
    "ooc TEXT": False,
    "place NAME": False,
    "item NAME": False,
    "thread NAME": False,
    "about NAME: TEXT": False,
}


class Offer(NamedTuple):
    line: str  # with capitals for what must be filled in
    who: CharacterId | None = None
    roll: RollId | None = None
    card: Card | None = None
    on: str | None = None  # the Problem that a card goes on, or who gives a point if no character does

    @property
    def command(self) -> str:
        return self.line.split()[0].rstrip(":")


# With as much of the ask as the seat rules look at.
_Candidate = tuple[Offer, Ask | None]


def legal_moves(table: Table, seat: Seat, among: Container[str] = MOVES) -> list[Offer]:
    """From the table that the seat can see. `among` narrows it to some commands."""
    player = Player(seat, table, table)
    return [
        offer for offer, ask in _candidates(table, seat, among) if offer.command in among and _may(player, offer, ask)
    ]


def offered(table: Table, seat: Seat, *commands: str) -> list[str]:
    return [offer.line for offer in legal_moves(table, seat, commands)]


def _may(player: Player, offer: Offer, ask: Ask | None) -> bool:
    seats, kind = MOVES[offer.command].seats, player.seat.kind
    if kind == "player" and kind in seats.kinds:
        return seats.admits(player) and (ask is None or seats.allows(player, ask))
    return kind == "owner" or kind in seats.kinds


def _candidates(table: Table, seat: Seat, among: Container[str]) -> Iterator[_Candidate]:
    yield from ((Offer(line), None) for line, in_play in _PLAIN.items() if table.session.open or not in_play)
    if any(command in among for command in ("aspect", "player", "give", "retire")):
        yield from _of_cast(table, seat)
    if not table.gm:
        yield Offer("gm NAME"), None
    if not table.session.open:
        return
    if "say" in among or "roll" in among:
        yield from _of_characters(table)
    if "invoke" in among or "compel" in among or "outcome" in among:
        yield from _of_rolls(table)
    if table.in_play is None:
        yield Offer("dilemma GOAL"), None
    else:
        yield from _of_gm(table.in_play) if table.in_play.turn == "gm" else _of_player(table.in_play)
        yield Offer("concede"), None


def _of_cast(table: Table, seat: Seat) -> Iterator[_Candidate]:
    """These name their character only in `who`, since finding a short name for each is slow."""
    points = table.allowance and table.session.open
    if table.scene:
        yield Offer("aspect scene ASPECT"), cast.AspectAdded.model_construct(who=None)
    for who, character in table.characters.items():
        yield Offer("aspect WHO ASPECT", who), cast.AspectAdded.model_construct(who=who)
        if not table.open_roll_of(who):
            yield Offer("retire WHO", who), entries.EntryRetired.model_construct(who=who)
        if not character.npc and not seat.is_called(character.player):
            yield Offer("player WHO NAME", who), cast.PlayerNamed.model_construct(who=who, player=seat.name)
        if points and character.points:
            yield Offer("give WHO TO", who), rolls.PointsGiven.model_construct(source=who)
    for source, holds in (("gm", table.gm), ("pool", table.pool)):
        if points and holds:
            yield Offer(f"give {source} TO", on=source), rolls.PointsGiven.model_construct(source=source)


def _of_characters(table: Table) -> Iterator[_Candidate]:
    names = characters(table)
    for who in table.characters:
        name, side = names.handle(who), rolls.Roller.model_construct(who=who)
        yield Offer(f"say {name}: WORDS", who), story.LineSpoken(who=who)
        yield Offer(f"roll {name} [ASPECT] vs N|WHO", who), rolls.RollMade.model_construct(sides=(side,))


def _of_rolls(table: Table) -> Iterator[_Candidate]:
    names, told = characters(table), set()
    latest = table.open_rolls[-1].id if table.open_rolls else None
    for who, roll in table.untold.items():
        name, character = names.handle(who), table.characters[who]
        # The invoke and the compel have one seat rule, which looks only at `who`.
        ask = rolls.AspectInvoked.model_construct(who=who)
        if table.allowance and (table.gm if character.npc else character.points):
            yield Offer(f"invoke {name} ASPECT [{'DICE' if table.dice == 'typed' else '--reroll'}]", who, roll), ask
        if table.allowance and table.gm and not character.npc:
            yield Offer(f"compel {name} ASPECT", who, roll), ask
        if roll not in told:
            told.add(roll)
            line = "outcome: WORDS" if roll == latest else f"outcome {name}: WORDS"
            yield Offer(line, who, roll), rolls.OutcomeTold(roll=roll)


def _of_gm(game: Dilemma) -> Iterator[_Candidate]:
    yield Offer("complicate CARD" if game.physical else "complicate"), None
    for card in known(game.gm_hand):
        yield Offer(f"complicate {card}", card=card), dilemma.ComplicationPlayed(card=card)


def _of_player(game: Dilemma) -> Iterator[_Candidate]:
    hand = sorted(known(game.hand), key=lambda each: (is_red(each), value(each)))
    standing = game.complication_cards
    targets = {each: f" on {each}" if standing[1:] else "" for each in standing} or {"layer": ""}
    offers = [Offer(f"play {each}", card=each) for each in hand if not is_red(each) and not game.exhausted]
    progress = [each for each in hand if is_red(each) or game.exhausted]
    offers += [Offer(f"play {each}{words}", card=each, on=on) for each in progress for on, words in targets.items()]
    unknown = None in game.hand
    if unknown:
        offers += [Offer("play CARD"), *(Offer(f"play CARD{words}", on=on) for on, words in targets.items() if words)]
    if game.layers[1:]:
        aces = [Offer(f"flip {each}{' CARD' * game.physical}", card=each) for each in hand if is_red_ace(each)]
        offers += [Offer("flip ACE CARD")] if unknown else aces
    offers += [Offer(f"accept {each}" if standing[1:] else "accept", card=each) for each in standing]
    return ((offer, None) for offer in offers)
