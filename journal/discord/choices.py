"""What the buttons under a move stand for. The choices are the engine's offers, so no rule is known here."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from events.errors import Illegal
from events.store.record import checksum
from events.types import rolls, sheets
from events.types.base import Ask, AspectOwner, Event, RollId
from journal.discord.wording import Button
from journal.moves.catalog import MOVES, Offers, objection_to
from journal.moves.games import GAMES
from journal.syntax.arguments import Offer
from projections.table.seats import OWNER, Seat
from projections.table.state import Table
from projections.topics import TOPIC_OF
from projections.topics.dice import rolls_of

MOST = 25  # in one menu
_CARDS = next(game for game in GAMES if "play" in game.depending)


class Action(NamedTuple):
    label: str
    commands: tuple[str, ...]


_OF_A_ROLL = {
    "invoke": Action("Invoke", ("invoke",)),
    "reroll": Action("Reroll", ("invoke",)),
    "assist": Action("Assist", ("assist",)),
    "absorb": Action("Absorb", ("hit",)),
    "outcome": Action("Tell the outcome", ("outcome",)),
}
ACTIONS = _OF_A_ROLL | {"play": Action("Play", _CARDS.depending)}


class Blank(BaseModel):
    """A value that is still to be typed. Several may make up one control's list."""

    control: str
    label: str
    is_listed: bool = False
    is_words: bool = False


_WORDS = Blank(control="words", label="What happens", is_words=True)


class Choice(BaseModel):
    """A form that is ready to be played or, with `line`, a refusal's fix."""

    label: str
    line: str = ""
    command: str = ""
    values: dict[str, Any] = {}
    blanks: list[Blank] = []
    about: str = ""  # a roll's id or the cards, as in the button's id
    seen: str = ""  # how that stood


def buttons_after(event: Event, table: Table) -> list[Button]:
    if TOPIC_OF.get(type(event)) is TOPIC_OF[MOVES["play"].kinds[0]]:
        return [Button(ACTIONS["play"].label, f"play {state_of('cards', table)}")] if _CARDS.status(table) else []
    if not (about := _rolls_of(event, table)):
        return []
    offers = Offers(table, "invoke", "assist", "hit", "outcome")
    offered = {offer.command for offer in offers.to(OWNER) if _reaches(offer, offers.ask_of(offer), about, table)}
    # A group's rolls have one button for each action, which looks at them all.
    ids = ",".join(map(str, about)) if len(about) <= 5 else "open"
    return [Button(label, f"{name} {ids}") for name, (label, (command,)) in _OF_A_ROLL.items() if command in offered]


def choices_for(action: str, about: str, table: Table, seat: Seat) -> list[Choice]:
    """Returns what the seat can do with that button. It refuses one that is stale, or is not for them."""
    found = list(_choices(action, about, table, seat))
    # To give up is always allowed, and is not what someone who presses out of turn wants.
    found = [] if [each.command for each in found] == ["concede"] else found
    if not found and (action == "play" or any(_choices(action, about, table, OWNER))):
        raise Illegal("That is not for your seat just now.", "It may be another's turn or roll, or need a fate point.")
    if not found:
        raise Illegal("That roll has moved on, so the button no longer applies.")
    return found[:MOST]


def state_of(about: str, table: Table) -> str:
    """Returns a checksum that changes whenever the cards or those rolls do. `table` must be the screen's."""
    if about == "cards":
        return checksum(ascii(_CARDS.state(table)))
    ids, kept = _ids(about, table), rolls_of(table)
    latest = sorted(each for each in kept.last.items() if each[1] in ids)
    return checksum(ascii(([kept.kept.get(id) for id in ids], latest)))


def _ids(about: str, table: Table) -> list[RollId]:
    return [roll.id for roll in rolls_of(table).open] if about == "open" else list(map(int, about.split(",")))


def _rolls_of(event: Event, table: Table) -> list[RollId]:
    match event:
        case rolls.GroupRolled():
            return [id for side in event.sides if (id := rolls_of(table).last.get(side.who))]
        case (
            rolls.RollMade()
            | rolls.AspectInvoked()
            | rolls.AspectCompelled()
            | rolls.RollAssisted()
            | rolls.OutcomeTold()
            | sheets.HitTaken()
        ):
            return [event.roll] if event.roll else []
    return []


def _reaches(offer: Offer, ask: Ask, ids: list[RollId], table: Table) -> bool:
    """True if the offer is about one of those rolls. Someone who helps names its roller instead."""
    roller = getattr(ask, "roller", None) or getattr(ask, "helps", None)
    return (offer.roll or rolls_of(table).untold.get(roller or 0)) in ids


def _choices(action: str, about: str, table: Table, seat: Seat) -> Iterator[Choice]:
    offers = Offers(table, *ACTIONS[action].commands)
    for offer in sorted(offers.to(seat), key=lambda offer: _rank(offer, table)):
        ask = offers.ask_of(offer)
        if action == "play":
            yield from [] if offer.who else [_card_choice(offer, ask)]
        elif not _reaches(offer, ask, _ids(about, table), table):
            continue
        elif isinstance(ask, rolls.AspectInvoked):
            yield from _invokes(offer, ask, table, is_reroll=action == "reroll")
        else:
            yield _roll_choice(offer, ask, table)


def _rank(offer: Offer, table: Table) -> tuple[bool, bool]:
    """Those in the roll come before helpers. The GM may act for anyone, and wants the NPCs first."""
    return offer.roll is None, not (offer.who and table.entry(offer.who).npc)


def _invokes(offer: Offer, ask: rolls.AspectInvoked, table: Table, *, is_reroll: bool) -> Iterator[Choice]:
    """An offer names its aspect only if that has a free invoke. For the others, those nearest the roll are tried."""
    if offer.free and not offer.on:
        return  # a favour that the table grants, which is typed
    roll = rolls_of(table)[offer.roll or rolls_of(table).untold[ask.helps or 0]]
    owners: list[AspectOwner] = [ask.who, None, "game", *(side.who for side in roll.sides)]
    near = dict.fromkeys(id for who in owners if table.can_have_aspects(who) for id in table.aspects_of(who))
    for aspect in [offer.on] if offer.on else list(near)[:MOST]:
        tried = ask.model_copy(update={"aspect": aspect})
        if not objection_to(table, tried):
            owner, helping = table.owner_of(aspect), f", for {table.name(ask.helps)}" if ask.helps else ""
            notes = [f"on {table.name(owner)}"] if isinstance(owner, int) and owner != ask.who else []
            notes += ["free"] if offer.free else []
            label = f"{table.name(ask.who)}{helping}: {table.aspect_name(aspect)}"
            label += f" ({', '.join(notes)})" if notes else ""
            dice = [Blank(control="dice", label="The new dice")] if is_reroll and table.dice == "typed" else []
            values = MOVES["invoke"].values(tried) | {"reroll": is_reroll, "roll": None}
            yield Choice(label=label, command="invoke", values=values, blanks=dice)


def _roll_choice(offer: Offer, ask: Ask, table: Table) -> Choice:
    choice = Choice(label=table.name(offer.who or 0), command=offer.command, values=MOVES[offer.command].values(ask))
    match ask:
        case rolls.RollAssisted():
            choice.label += f" helps {table.name(ask.roller)}"
            choice.values["roll"] = None
        case rolls.OutcomeTold():
            choice.label += ": success at a cost" if ask.cost else ": tell what happens"
            choice.blanks = [_WORDS]
        case sheets.HitTaken():
            taken = [each.severity for each in ask.consequences]
            how = (
                "is taken out"
                if ask.out
                else f"takes a {' and a '.join(taken)} consequence"
                if taken
                else "takes stress"
            )
            choice.label += f" {how}"
            choice.values |= dict.fromkeys(taken)
            choice.blanks = [
                Blank(control=each, label=f"The {each} consequence", is_listed=each == "mild") for each in taken
            ]
    return choice


def _card_choice(offer: Offer, ask: Ask) -> Choice:
    """Capitals in the offer's line stand for real cards, which only their holder can see."""
    command = MOVES[offer.command]
    label = command.label + offer.line.partition(":")[0].removeprefix(command.name)
    choice = Choice(label=label, command=offer.command, values=command.values(ask))
    placeholders = {"ace": "ACE", "card": "CARD", "cards": "CARD"}
    for control in command.controls():
        if placeholders.get(control.name) in offer.line.split():
            choice.values[control.name] = None
            choice.blanks.append(Blank(control=control.name, label=control.label, is_listed=control.kind == "cards"))
    choice.blanks.append(_WORDS)
    return choice
