"""The table. Only the fold changes it, in place, since copying per event would triple a replay's time."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import GetPydanticSchema

from events.types.base import AspectId, CharacterId, EntryId, RollId
from events.types.cards import BlackSuit, Hidden, Role, known, value
from events.types.dice import Dice
from events.types.dilemma import Ending
from events.types.rolls import Holder
from events.types.story import DiceMode
from projections.game.notebook import EMPTY, NO_SECRETS, Aspects, Counter, Entry, Notebook, Secrets

Result = Literal["success", "failure", "tie"]
_Copied = TypeVar("_Copied")


class Session(NamedTuple):
    number: int = 0
    title: str | None = None
    date: datetime.date = datetime.date.min
    open: bool = False
    played: bool = False


_NO_SESSION = Session()


class Scene(NamedTuple):
    id: int  # the move that set it
    title: str
    aspects: Aspects


@dataclass(slots=True)
class Modifier:
    why: Literal["aspect", "bonus", "invoked", "compelled", "assisted"]
    amount: int
    aspect: str = ""  # for an assist, the helper's name


@dataclass(slots=True)
class Side:
    who: CharacterId
    throws: list[Dice]  # the last one stands
    modifiers: list[Modifier]
    helpers: tuple[CharacterId, ...] = ()

    @property
    def modifier(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def total(self) -> int:
        return self.throws[-1].total + self.modifier


@dataclass(slots=True)
class Roll:
    id: RollId
    sides: list[Side]
    difficulty: int | None
    open: bool = True
    told: bool = False  # it has an outcome, although in a tie the other side may still tell theirs

    @property
    def margin(self) -> int:
        """How far the first side is ahead."""
        return self.sides[0].total - (self.sides[1].total if self.difficulty is None else self.difficulty)

    @property
    def result(self) -> Result:
        return result_of(self.margin, opposed=self.difficulty is None)

    def copy(self) -> "Roll":
        sides = [Side(side.who, list(side.throws), list(side.modifiers), side.helpers) for side in self.sides]
        return Roll(self.id, sides, self.difficulty, self.open, self.told)

    def side(self, who: CharacterId) -> Side | None:
        return next((side for side in self.sides if side.who == who), None)

    def side_with(self, who: CharacterId) -> Side | None:
        """Returns the side that the character rolls for or assists."""
        return next((side for side in self.sides if side.who == who or who in side.helpers), None)


def shallow(value: _Copied) -> _Copied:
    """Returns a shallow copy of a dataclass. Views make one per move, and `copy.copy` takes several times as long."""
    copied = object.__new__(type(value))
    copied.__dict__ = vars(value).copy()
    return copied


def result_of(margin: int, *, opposed: bool) -> Result:
    if margin == 0 and opposed:
        return "tie"
    return "success" if margin >= 0 else "failure"


class Problem(NamedTuple):
    """A layer of the Dilemma or a Complication, with the cards played on it."""

    cost: int
    card: Hidden
    cards: tuple[str, ...] = ()

    @property
    def progress(self) -> int:
        return sum(map(value, self.cards))


Pile = tuple[Hidden, ...]


@dataclass
class Dilemma:
    goal: str
    player: CharacterId | None
    suit: BlackSuit
    physical: bool
    rising: bool
    accept_ends_turn: bool
    hand: Pile
    # The cards that may be in the Player's deck, as far as the table can tell. Their order gives nothing away.
    unseen: Pile
    status: Ending | Literal["playing"] = "playing"
    turn: Role | None = None
    exhausted: bool = False
    # Whether a reshuffle has let the GM's suit into the Player's deck.
    mixed: bool = False
    layers: tuple[Problem, ...] = ()  # the current one first
    complications: tuple[Problem, ...] = ()
    deck: Pile = ()
    gm_deck: Pile = ()
    gm_hand: Pile = ()
    discard: Pile = ()
    face_down: Pile = ()  # solved layers, in the discard pile but never seen
    removed: Pile = ()
    # Set by the audience filter, since an empty hand looks the same shown or hidden.
    gm_hand_shown: bool = False

    def copy(self) -> "Dilemma":
        """Returns a shallow copy. That is enough, since the fold replaces piles and Problems and never changes one."""
        return shallow(self)

    def problem(self, on: str) -> Problem:
        return self.layers[0] if on == "layer" else {each.card: each for each in self.complications}[on]

    @property
    def complication_cards(self) -> list[str]:
        return known(each.card for each in self.complications)

    @property
    def discard_size(self) -> int:
        return len(self.discard) + len(self.face_down)


@dataclass
class Table:
    move: int = 0
    title: str = ""
    gm: str | None = None
    allowance: int = 0
    dice: DiceMode = "rolled"
    pool: int = 0
    session: Session = _NO_SESSION
    # Each session's first move, by its number. Lambdas, since pydantic takes milliseconds to inspect `dict` itself.
    sessions: dict[int, int] = field(default_factory=lambda: {})
    # From `end --cliffhanger` until play resumes.
    cliffhanger: bool = False
    scene: Scene | None = None
    characters: dict[CharacterId, Entry] = field(default_factory=lambda: {})  # those who are present
    # The open rolls, the latest, those in `untold`, and any that closed since the latest was made.
    rolls: dict[RollId, Roll] = field(default_factory=lambda: {})
    latest_roll: RollId | None = None
    # Each character's latest roll of this scene, open or closed, until its outcome is told.
    untold: dict[CharacterId, RollId] = field(default_factory=lambda: {})
    dilemma: Dilemma | None = None
    counters: tuple[Counter, ...] = ()  # the party's
    secrets: Secrets = NO_SECRETS
    # Every other entry. Snapshots store it apart, so pydantic is told nothing of it.
    notebook: Annotated[Notebook, GetPydanticSchema(lambda _, handler: handler(Any))] = EMPTY

    def copy(self) -> "Table":
        """Returns a copy that later moves leave as it is.

        Entries, scenes and secrets never change, so they are shared.
        """
        table = Table(**vars(self))
        table.sessions, table.characters, table.untold = dict(self.sessions), dict(self.characters), dict(self.untold)
        table.rolls, table.dilemma = (
            {id: roll.copy() for id, roll in self.rolls.items()},
            self.dilemma and self.dilemma.copy(),
        )
        return table

    def entry(self, id: EntryId) -> Entry:
        found = self.characters.get(id) or self.notebook.get(id)
        if found is None:
            raise KeyError(id)
        return found

    def has(self, id: EntryId) -> bool:
        return id in self.characters or self.notebook.get(id) is not None

    def entries(self) -> Iterator[Entry]:
        yield from self.characters.values()
        yield from self.notebook

    def put(self, entry: Entry) -> None:
        """Adds an entry, or replaces it."""
        if entry.is_character and entry.is_present:
            self.characters[entry.id], self.notebook = entry, self.notebook.without(entry.id)
        else:
            self.characters.pop(entry.id, None)
            self.notebook = self.notebook.holding(entry)

    def set_aspects(self, who: CharacterId | None, aspects: Aspects) -> None:
        if who is not None:
            self.characters[who] = self.characters[who]._replace(aspects=aspects)
        elif self.scene:
            self.scene = self.scene._replace(aspects=aspects)

    @property
    def open_rolls(self) -> list[Roll]:
        return [roll for roll in self.rolls.values() if roll.open]

    @property
    def pcs(self) -> list[Entry]:
        return [each for each in self.characters.values() if not each.npc]

    @property
    def game(self) -> Dilemma:
        """The latest Dilemma. It raises LookupError if there is none."""
        if self.dilemma is None:
            raise LookupError("no Dilemma")
        return self.dilemma

    @property
    def in_play(self) -> Dilemma | None:
        return self.dilemma if self.dilemma and self.dilemma.status == "playing" else None

    def open_roll_of(self, who: CharacterId) -> Roll | None:
        return next((roll for roll in self.open_rolls if roll.side(who)), None)

    def untold_roll_of(self, who: CharacterId) -> Roll | None:
        """Returns the roll that the character's invoke, compel or outcome would apply to."""
        return self.rolls[self.untold[who]] if who in self.untold else None

    def invoking_in(self, who: CharacterId) -> Roll | None:
        """Returns the roll that their invoke reaches: their open one, else one that they assist, else their last."""
        assisted = (roll for roll in reversed(self.open_rolls) if roll.side_with(who))
        return self.open_roll_of(who) or next(assisted, None) or self.untold_roll_of(who)

    def counters_of(self, who: CharacterId | None) -> tuple[Counter, ...]:
        """Returns a character's counters or, for None, the party's."""
        return self.counters if who is None else self.entry(who).counters

    @property
    def clocks(self) -> list[Entry]:
        """The clocks that are not resolved."""
        return [each for each in self.notebook if each.kind == "clock" and each.is_present]

    def name(self, holder: Holder) -> str:
        if isinstance(holder, str):
            return holder
        return self.entry(holder).name

    def aspects_of(self, who: CharacterId | None) -> Aspects:
        """Returns a character's aspects or, for None, the scene's."""
        if who is None:
            return self.scene.aspects if self.scene else {}
        return self.characters[who].aspects

    def aspects_in_play(self) -> Aspects:
        return {id: name for who in (None, *self.characters) for id, name in self.aspects_of(who).items()}

    def aspect_name(self, aspect: AspectId) -> str:
        for character in self.characters.values():
            if aspect in character.aspects:
                return character.aspects[aspect]
        return self.aspects_of(None)[aspect]

    def narrators(self, roll: Roll) -> list[str]:
        """Returns who describes what happens: characters' names, `gm` or `table`."""
        first, *opponent = (self.name(side.who) for side in roll.sides)
        match roll.result:
            case "success":
                return [first]
            case "tie":
                return [first, *opponent]
            case "failure":
                return opponent or ["gm" if self.gm else "table"]
