"""A move as the line that would make it. No line shows a deck's order."""

from typing import Literal

from events.handlers import Handlers
from events.types import cast, dilemma, entries, rolls, story
from events.types.base import Ask, AspectId, EntryId, Worded
from events.types.dice import Dice
from events.types.secrets import SecretPrepared, SecretRevealed, unwrapped
from journal.commands.edit import notation
from journal.moves import MOVES
from projections.game.secrets import unveiled
from projections.game.state import Table

# How names are written: as people type them, in braces, or by the move that made them.
Care = Literal["plain", "braced", "numbered"]
Parts = list[str | None]
_PARTS = Handlers[Parts]()


class _Naming:
    def __init__(self, table: Table, care: Care) -> None:
        self.table = table
        self._care = care

    def new(self, name: str) -> str:
        return notation.escaped(name) if self._care == "plain" else notation.braced(name)

    def entry(self, id: EntryId) -> str:
        known = self._care != "numbered" and self.table.has(id)
        return self.new(self.table.name(id)) if known else notation.numbered(id)

    def holder(self, holder: rolls.Holder | None) -> str:
        return self.entry(holder) if isinstance(holder, int) else holder or "scene"

    def aspect(self, id: AspectId) -> str:
        name = self.table.aspects_in_play().get(id)
        if name is None or self._care == "numbered":
            return notation.numbered(id)
        return f'"{self.new(name)}"' if self._care == "plain" else self.new(name)

    def named(self, option: str, name: str | None) -> str | None:
        return name and f"{option} {self.new(name)}"


def line(ask: Ask, table: Table, care: Care) -> str:
    """`table` is as it stood just before the move."""
    inner = unwrapped(ask)
    knows_secrets = isinstance(ask, SecretPrepared | SecretRevealed)
    parts = _PARTS[type(inner)](_Naming(unveiled(table).table if knows_secrets else table, care), inner)
    head = " ".join(filter(None, [*parts, _flag("--secret", isinstance(ask, SecretPrepared))]))
    if not (isinstance(inner, Worded) and inner.words):
        return head
    is_prose = head in MOVES and MOVES[head].style == "prose" and care == "plain"
    return f"{head}{'' if is_prose else ':'} {notation.escaped(inner.words, options=care != 'plain')}"


def _flag(name: str, given: object) -> str | None:
    return name if given else None


def _option(name: str, value: object, default: object = None) -> str | None:
    return None if value == default else f"{name} {value}"


def _dice(dice: Dice) -> str:
    return dice.faces or f"4dF={dice.total:+}"


@_PARTS.on
def _new(names: _Naming, event: story.CampaignBegun) -> Parts:
    settings = _option("--points", event.points, 3), _option("--dice", event.dice, "rolled")
    return ["new", names.new(event.title), names.named("--gm", event.gm), *settings, f"--date {event.date}"]


@_PARTS.on
def _session(names: _Naming, event: story.SessionStarted) -> Parts:
    settings = _option("--number", event.wanted), _option("--points", event.points), _option("--dice", event.dice)
    return ["session", event.title and names.new(event.title), *settings, f"--date {event.date}"]


@_PARTS.on
def _end(names: _Naming, event: story.SessionEnded) -> Parts:
    return ["end", _flag("--cliffhanger", event.cliffhanger)]


@_PARTS.on
def _scene(names: _Naming, event: story.SceneSet) -> Parts:
    return ["scene", names.new(event.title)]


@_PARTS.on
def _tell(names: _Naming, event: story.StoryTold) -> Parts:
    return ["tell"]


@_PARTS.on
def _say(names: _Naming, event: story.LineSpoken) -> Parts:
    return ["say", f"@{names.new(event.newcomer)}" if event.newcomer else names.entry(event.who)]


@_PARTS.on
def _note(names: _Naming, event: story.NoteMade) -> Parts:
    return ["note"]


@_PARTS.on
def _ooc(names: _Naming, event: story.TableTalked) -> Parts:
    return ["ooc"]


@_PARTS.on
def _star(names: _Naming, event: story.MoveStarred) -> Parts:
    return ["star", str(event.starred), _flag("--drop", event.drop)]


@_PARTS.on
def _gm(names: _Naming, event: cast.GmNamed) -> Parts:
    return ["gm", names.new(event.name), _flag("--change", event.change)]


@_PARTS.on
def _join(names: _Naming, event: cast.CharacterJoined) -> Parts:
    listed = " / ".join(map(names.new, [event.name, *(each.name for each in event.aspects)]))
    return ["npc" if event.npc else "pc", listed, names.named("--player", event.player)]


@_PARTS.on
def _player(names: _Naming, event: cast.PlayerNamed) -> Parts:
    return ["player", names.entry(event.who), "/", names.new(event.player)]


@_PARTS.on
def _add_aspect(names: _Naming, event: cast.AspectAdded) -> Parts:
    return ["aspect", names.holder(event.who), *(f"/ {names.new(each.name)}" for each in event.aspects)]


@_PARTS.on
def _drop_aspect(names: _Naming, event: cast.AspectDropped) -> Parts:
    return ["aspect", names.holder(event.who), names.aspect(event.aspect), "--drop"]


@_PARTS.on
def _rename_aspect(names: _Naming, event: cast.AspectRenamed) -> Parts:
    return ["rename", names.holder(event.who), names.aspect(event.aspect), names.named("--to", event.name)]


@_PARTS.on
def _make(names: _Naming, event: entries.EntryMade) -> Parts:
    return [event.kind, names.new(event.name), f"--with {names.entry(event.holder)}" if event.holder else None]


@_PARTS.on
def _about(names: _Naming, event: entries.FactNoted) -> Parts:
    return ["about", names.entry(event.who)]


@_PARTS.on
def _give_item(names: _Naming, event: entries.ItemGiven) -> Parts:
    return ["give", names.holder(event.source), names.holder(event.target), names.entry(event.item)]


@_PARTS.on
def _resolve(names: _Naming, event: entries.ThreadResolved) -> Parts:
    return ["resolve", names.entry(event.who)]


@_PARTS.on
def _rename(names: _Naming, event: entries.EntryRenamed) -> Parts:
    return ["rename", names.entry(event.who), names.named("--to", event.name)]


@_PARTS.on
def _retire(names: _Naming, event: entries.EntryRetired) -> Parts:
    return ["retire", names.entry(event.who), _flag(f"--{event.why}", event.why != "retired")]


@_PARTS.on
def _return(names: _Naming, event: entries.EntryReturned) -> Parts:
    return ["return", names.entry(event.who)]


@_PARTS.on
def _reveal(names: _Naming, event: SecretRevealed) -> Parts:
    if event.aspect is None:
        return ["reveal", str(event.secret)]
    owner = next((each.id for each in names.table.characters.values() if event.aspect in each.aspects), None)
    return ["reveal", names.holder(owner), names.aspect(event.aspect)]


@_PARTS.on
def _roll(names: _Naming, event: rolls.RollMade) -> Parts:
    def side(who: str, roller: rolls.Roller) -> Parts:
        return [who, *map(names.aspect, roller.aspects), _dice(roller.dice), _flag(f"{roller.bonus:+}", roller.bonus)]

    first, last = event.sides[0], event.sides[-1]
    opponent = f"@{names.new(event.newcomer)}" if event.newcomer else names.entry(last.who)
    against = side(opponent, last) if event.difficulty is None else [str(event.difficulty)]
    return ["roll", *side(names.entry(first.who), first), "vs", *against]


@_PARTS.on
def _invoke(names: _Naming, event: rolls.AspectInvoked) -> Parts:
    reroll = f"--reroll {_dice(event.dice)}" if event.dice else None
    return ["invoke", names.entry(event.who), names.aspect(event.aspect), reroll, _flag("--free", event.free)]


@_PARTS.on
def _compel(names: _Naming, event: rolls.AspectCompelled) -> Parts:
    flags = _flag("--refused", not event.accepted), _flag("--story", event.roll is None)
    return ["compel", names.entry(event.who), names.aspect(event.aspect), *flags]


@_PARTS.on
def _outcome(names: _Naming, event: rolls.OutcomeTold) -> Parts:
    table = names.table
    waiting = [who for who, roll in table.untold.items() if roll == event.roll and who in table.characters]
    is_clear = [roll.id for roll in table.open_rolls] == [event.roll]
    return ["outcome", names.entry(waiting[0]) if waiting and not is_clear else None]


@_PARTS.on
def _give_points(names: _Naming, event: rolls.PointsGiven) -> Parts:
    return ["give", names.holder(event.source), names.holder(event.target), str(event.points)]


@_PARTS.on
def _throw(names: _Naming, event: rolls.DiceThrown) -> Parts:
    terms = "".join(f"{each.sign * each.count:+}d{each.sides or 'F'}" for each in event.handfuls)
    return ["dice", terms.removeprefix("+") + (f"{event.plus:+}" if event.plus else "")]


@_PARTS.on
def _pose(names: _Naming, event: dilemma.DilemmaPosed) -> Parts:
    return [
        "dilemma",
        names.new(event.goal),
        f"--player {names.entry(event.player)}" if event.player else None,
        _flag("--suit clubs", event.suit == "C"),
        _option("--layers", event.layers, 3),
        _flag("--physical", event.physical),
        _option("--extra", event.extra, 0),
        _flag("--rising", event.rising),
        _flag("--accept-ends-turn", event.accept_ends_turn),
    ]


@_PARTS.on
def _complicate(names: _Naming, event: dilemma.ComplicationPlayed) -> Parts:
    return ["complicate", event.card]


@_PARTS.on
def _play_failing(names: _Naming, event: dilemma.FailingPlayed) -> Parts:
    return ["play", event.card]


@_PARTS.on
def _play_progress(names: _Naming, event: dilemma.ProgressPlayed) -> Parts:
    return ["play", *event.cards, "on", event.on]


@_PARTS.on
def _flip(names: _Naming, event: dilemma.LayerFlipped) -> Parts:
    return ["flip", event.ace, _flag(event.card, names.table.game.physical)]


@_PARTS.on
def _accept(names: _Naming, event: dilemma.ComplicationAccepted) -> Parts:
    return ["accept", event.card]


@_PARTS.on
def _concede(names: _Naming, event: dilemma.DilemmaConceded) -> Parts:
    return ["concede"]
