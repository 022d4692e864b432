"""The page's replay: each step holds its move in words, and only those parts of the table that the move changed."""

import json
from collections.abc import Iterable, Iterator

from events.types import corrections, dilemma, entries, rolls, secrets, story
from events.types.base import CharacterId, Event, RollId
from projections.game.effects import sentence
from projections.game.naming import named
from projections.game.notebook import EMPTY, NO_SECRETS, Entry
from projections.game.state import Roll, Table
from projections.game.tallies import amounts, segments
from projections.phrases import emphasis, joined, quiet
from projections.recap.emphasis import with_emphasis
from projections.recap.formats.markup import markup
from projections.recap.model import Detail
from projections.reports import board
from projections.reports.accounts import summary, told, words
from projections.timeline.audience import Frame

# A row's parts by name: `label`, `text`, `secret`, `npc`, and each aspect by its id. None removes a part, or a row.
Parts = dict[str, str | None]
Changes = dict[str, Parts | None]
Step = tuple[int, str, Changes, int]
_STEPS_TO_A_CHUNK = 500
_PROSE = (story.StoryTold, story.CharacterSpoke, story.NoteMade, story.TableTalked)
_CORRECTIONS = frozenset(corrections.Correction.__subclasses__())
_CARD_MOVES = frozenset((dilemma.DilemmaPosed, *dilemma.CardMove.__subclasses__()))


class Replay:
    """Builds the replay's steps from the frames that a story is gathered from."""

    def __init__(self, detail: Detail, *, emphasis: bool) -> None:
        self._chunks: list[str] = []
        self._steps: list[Step] = []
        self._emphasis = emphasis
        self._with_talk = detail == "full"
        self._ahead: list[Step] = []
        self._setting: object = None
        self._pool = 0
        self._notebook, self._counters = EMPTY, Table().counters
        self._has_points = False
        self._secrets = NO_SECRETS
        self._characters: dict[CharacterId, Entry] = {}
        self._rolls: dict[RollId, tuple[bool, int, int]] = {}
        self._rows: dict[str, dict[str, board.Item]] = {}

    def watch(self, frame: Frame, ahead: bool) -> None:
        event, kind = frame.event, type(frame.event)
        # Corrections get no step, since the moves that they correct are shown as corrected.
        if kind in _CORRECTIONS:
            return
        # Nor does what this reader is shown nothing of.
        if (kind is story.TableTalked and not self._with_talk) or (kind is story.NoteMade and not words(frame)):
            return
        changes: Changes = {}
        events = frame.move.events
        said = markup(summary(frame) if events[1:] else sentence(event, frame.table))
        if not ahead and (kind not in _PROSE or events[1:]):
            if type(event) is rolls.RollMade and not events[1:]:
                # Its account says all that its row would.
                roll = frame.table.rolls[event.roll]
                self._rolls[roll.id] = _state(roll)
                changes[board.roll_key(roll.id)] = {"label": board.roll_label(roll), "text": said}
            self._compare(frame.table, changes, kind)
        if typed := words(frame):
            is_marked_up = self._emphasis and not getattr(event, "formatting", None)
            text = markup(with_emphasis(typed) if is_marked_up else told(frame))
            said = f"{said}{' ' if kind in _PROSE else '<br>'}{text}" if said else text
        is_secret = kind in (secrets.SecretPrepared, story.NoteMade)
        # Preparation is shown once its session has started.
        (self._ahead if ahead else self._steps).append((frame.number, said, changes, int(is_secret)))
        if kind is story.SessionStarted:
            self._steps += self._ahead
            self._ahead.clear()
        if len(self._steps) >= _STEPS_TO_A_CHUNK:
            self._flush()

    def chunks(self) -> list[str]:
        """Returns the steps as JSON, to go between brackets. Users' text is escaped HTML, so it cannot end a script."""
        self._flush()
        return self._chunks

    def _flush(self) -> None:
        if self._steps:
            self._chunks.append("," * bool(self._chunks) + json.dumps(self._steps, separators=(",", ":"))[1:-1])
            self._steps.clear()

    def _compare(self, table: Table, changes: Changes, kind: type[Event]) -> None:
        setting = table.session, table.gm, table.cliffhanger, table.scene, table.allowance, len(table.characters)
        if is_reset := setting != self._setting:
            self._setting = setting
            self._redraw("setting", board.setting(table), changes)
        # Entries are values, so this mostly compares identities.
        if is_reset or table.characters != self._characters:
            self._compare_characters(table, changes)
        if is_reset or table.pool != self._pool:
            self._pool = table.pool
            self._redraw("pool", board.pool(table), changes)
        # Both are values, and most moves replace neither.
        if table.notebook is not self._notebook or table.counters is not self._counters:
            self._notebook, self._counters = table.notebook, table.counters
            self._redraw("tallies", board.tallies(table), changes)
        renamed = kind is entries.EntryRenamed
        if kind not in _CARD_MOVES or is_reset:
            self._compare_rolls(table, changes, renamed=renamed)
        if table.dilemma and (kind in _CARD_MOVES or renamed or "cards" not in self._rows):
            self._redraw("cards", board.cards(table), changes)
            if table.game.gm_hand_shown and (hand := changes.get(board.GM_HAND)):
                hand["secret"] = ""
        if table.secrets != self._secrets or ((is_reset or renamed) and table.secrets.aspects):
            self._secrets = table.secrets
            self._redraw("secrets", _secret_rows(table), changes)

    def _redraw(self, group: str, rows: Iterable[board.Item], changes: Changes) -> None:
        shown, self._rows[group] = self._rows.get(group, {}), {row.key: row for row in rows}
        for key, row in self._rows[group].items():
            if shown.pop(key, None) != row:
                changes[key] = _parts(row) | ({"secret": ""} if group == "secrets" else {})
        changes |= dict.fromkeys(shown)

    def _compare_characters(self, table: Table, changes: Changes) -> None:
        shown, are_points_new = self._characters, self._has_points != bool(table.allowance)
        self._has_points = bool(table.allowance)
        for id, character in table.characters.items():
            was = shown.get(id)
            # One who is made between sessions waits for the next.
            if (was is not character or are_points_new) and (was or table.session.open):
                shown[id] = character
                changes[f"b{id:09}"] = _character_parts(table, character, was)
        for id in shown.keys() - table.characters.keys():
            del shown[id]
            changes[f"b{id:09}"] = None

    def _compare_rolls(self, table: Table, changes: Changes, *, renamed: bool) -> None:
        shown, self._rolls = self._rolls, {}
        for roll in board.shown_rolls(table):
            now = self._rolls[roll.id] = _state(roll)
            was = shown.pop(roll.id, None)
            if was != now or renamed:
                parts: Parts = {"label": board.roll_label(roll)}
                changes[board.roll_key(roll.id)] = parts
                if was is None or was[1:] != now[1:] or renamed:
                    parts["text"] = markup(board.roll_row(table, roll).phrase)
        for id in shown:
            changes[board.roll_key(id)] = None


def _state(roll: Roll) -> tuple[bool, int, int]:
    """Returns a value that changes whenever the roll does. Each invoke and compel adds a modifier."""
    return roll.open, len(roll.sides[0].modifiers), len(roll.sides[-1].modifiers)


def _parts(row: board.Item) -> Parts:
    return {"label": markup(row.label), "text": markup(row.phrase)}


def _character_parts(table: Table, character: Entry, was: Entry | None) -> Parts:
    parts: Parts = {"text": markup(joined("  ", [board.points(table, character), amounts(character.counters)]))}
    if was is None or was.name != character.name:
        parts["label"] = markup([named(character, "strong")])
    if character.npc != bool(was and was.npc):
        parts["npc"] = "" if character.npc else None
    were = was.aspects if was else {}
    if were is not character.aspects:
        parts |= {id: markup([emphasis(name)]) for id, name in character.aspects.items() if were.get(id) != name}
        parts |= {id: None for id in were if id not in character.aspects}
    return parts


def _secret_rows(table: Table) -> Iterator[board.Item]:
    hidden = table.secrets.entries
    for entry in hidden.values():
        if entry.is_present:
            kind = quiet("NPC" if entry.npc else entry.kind)
            about = joined(
                " ",
                [
                    [kind],
                    [segments(entry)] if entry.size else [],
                    *([emphasis(name)] for name in entry.aspects.values()),
                ],
            )
            yield board.Item(f"f{entry.id:09}", [named(entry, "strong")], about)
    for id, aspect in table.secrets.aspects.items():
        owner = aspect.who and (hidden.get(aspect.who) or table.characters.get(aspect.who))
        if owner or (table.scene and table.scene.id == aspect.scene):
            yield board.Item(f"g{id}", [named(owner) if owner else "Scene"], [emphasis(aspect.name)])
