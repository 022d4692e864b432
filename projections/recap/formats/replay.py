"""The page's replay: each step holds its move in words, and only those parts of the table that the move changed."""

import json
from collections.abc import Iterable, Iterator

from events.types import cast, corrections, entries, story
from events.types.base import Ask, CharacterId, EntryId
from events.types.ids import entries_in
from projections.prose.detail import Detail
from projections.recap.formats.markup import markup
from projections.reports.board import points_and_traits, sheet_lines
from projections.table.accounts import picture_of, summary, told, words
from projections.table.audience import Frame
from projections.table.notebook import Entry
from projections.table.secrets import NO_SECRETS, SECRETS, Unveiled, secrets_of, unveiled
from projections.table.topic import TableRow
from projections.table.wording import named, segments, sentence
from projections.text.emphasis import with_emphasis
from projections.text.phrases import emphasis, joined, quiet
from projections.topics import TOPIC_OF, TOPICS

# A row's parts by name: `label`, `text`, `secret`, `over`, `npc`, `face`, `holds`, and each aspect by its id.
# None removes a part, or a row.
Parts = dict[str, str | None]
Changes = dict[str, Parts | None]
Step = tuple[int, str, Changes, int] | tuple[int, str, Changes, int, str]  # the last is its picture
_STEPS_TO_A_CHUNK = 500
_PROSE = (story.StoryTold, story.CharacterSpoke, story.NoteMade, story.Whispered, story.TableTalked)
_NAMING = (cast.CharacterJoined, cast.PlayerNamed, entries.EntryRenamed)
_CORRECTIONS = frozenset(corrections.Correction.__subclasses__())


class Replay:
    """Builds the replay's steps from the frames that a story is gathered from."""

    def __init__(self, detail: Detail, *, emphasis: bool) -> None:
        self._chunks: list[str] = []
        self._steps: list[Step] = []
        self._emphasis = emphasis
        self._with_talk = detail == "full"
        self._ahead: list[Step] = []
        self._setting: object = None
        self._rules = False, "light"
        self._secrets = NO_SECRETS
        self._characters: dict[CharacterId, Entry] = {}
        self._holders: dict[EntryId, CharacterId] | None = None  # of each item that is held
        self._rows: dict[object, dict[str, TableRow]] = {}

    def watch(self, frame: Frame, ahead: bool) -> None:
        event, kind = frame.event, type(frame.event)
        # Corrections get no step, since the moves that they correct are shown as corrected.
        if kind in _CORRECTIONS:
            return
        # Skip moves that are hidden from this viewer, or left out at this detail.
        if (kind is story.TableTalked and not self._with_talk) or (kind is story.NoteMade and not words(frame)):
            return
        changes: Changes = {}
        events = frame.move.events
        said = markup(summary(frame) if len(events) > 1 else sentence(event, frame.table))
        if not ahead and (kind not in _PROSE or len(events) > 1):
            self._compare(frame, changes)
        if typed := words(frame):
            is_marked_up = self._emphasis and not getattr(event, "formatting", None)
            text = markup(with_emphasis(typed) if is_marked_up else told(frame))
            said = f"{said}{' ' if kind in _PROSE else '<br>'}{text}" if said else text
        is_secret = isinstance(event, Ask) and event.is_hidden
        # Preparation is shown once its session has started.
        step, picture = (frame.number, said, changes, int(is_secret)), picture_of(event)
        (self._ahead if ahead else self._steps).append((*step, picture) if picture else step)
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
            self._chunks.append(("," if self._chunks else "") + json.dumps(self._steps, separators=(",", ":"))[1:-1])
            self._steps.clear()

    def _compare(self, frame: Frame, changes: Changes) -> None:
        """A topic's rows are drawn again after one of its own events, or when what they may all name has changed."""
        table, kinds = frame.table, set(map(type, frame.move.events))
        # All of these are values, so this mostly compares identities.
        setting = (
            table.session,
            table.gm,
            table.cliffhanger,
            table.scene,
            table.allowance,
            table.rules,
            table.notebook.pages,
        )
        is_reset = setting != self._setting or not kinds.isdisjoint(_NAMING)
        self._setting = setting
        known = Unveiled(table, table)
        if is_reset or table.characters != self._characters:
            self._compare_characters(known, changes)
        self._compare_items(frame, changes)
        for topic in TOPICS:
            if is_reset or topic in map(TOPIC_OF.get, kinds) or not kinds.isdisjoint(topic.follows):
                self._redraw(topic, topic.rows(known), changes)
        if secrets_of(table) is not self._secrets or (is_reset and self._secrets.changing):
            self._secrets = secrets_of(table)
            self._redraw(SECRETS, _secret_rows(unveiled(table)), changes)

    def _compare_items(self, frame: Frame, changes: Changes) -> None:
        """Looks only at what the move names, unless a session starts: more may have been made for that."""
        table, was = frame.table, self._holders
        if was is None or type(frame.event) is story.SessionStarted:
            touched: Iterable[Entry] = table.notebook
        else:
            touched = (table.entry(id) for event in frame.move.events for id in entries_in(event) if table.has(id))
        holders = self._holders = was or {}
        affected = set()
        for entry in touched:
            if entry.kind == "item":
                affected |= {holders.pop(entry.id, None), entry.holder}
                holders |= {entry.id: entry.holder} if entry.holder and entry.is_present else {}
            elif isinstance(frame.event, entries.EntryReturned):
                affected.add(entry.id)
        for who in affected.intersection(self._characters):
            held = [[named(table.entry(item))] for item, holder in holders.items() if holder == who]
            parts = changes[f"b{who:09}"] = changes.get(f"b{who:09}") or {}
            parts["holds"] = markup([quiet("holds "), *joined(", ", held)]) if held else None

    def _redraw(self, group: object, rows: Iterable[TableRow], changes: Changes) -> None:
        shown, self._rows[group] = self._rows.get(group, {}), {row.key: row for row in rows}
        for key, row in self._rows[group].items():
            was = shown.pop(key, None)
            parts: Parts = {} if was and was.label == row.label else {"label": markup(row.label)}
            if not was or was.phrase != row.phrase:
                parts["text"] = markup(row.phrase)
            if row.is_secret != bool(was and was.is_secret):
                parts["secret"] = "" if row.is_secret else None
            if row.is_over != bool(was and was.is_over):
                parts["over"] = "" if row.is_over else None
            if parts:
                changes[key] = parts
        changes |= dict.fromkeys(shown)

    def _compare_characters(self, known: Unveiled, changes: Changes) -> None:
        table = known.table
        shown, are_rules_new = self._characters, self._rules != (bool(table.allowance), table.rules)
        self._rules = bool(table.allowance), table.rules
        for id, character in table.characters.items():
            was = shown.get(id)
            # One who is made between sessions waits for the next.
            if (was is not character or are_rules_new) and (was or table.session.open):
                shown[id] = character
                changes[f"b{id:09}"] = _character_parts(known, character, was)
        for id in shown.keys() - table.characters.keys():
            del shown[id]
            changes[f"b{id:09}"] = None


def _character_parts(known: Unveiled, character: Entry, was: Entry | None) -> Parts:
    parts: Parts = {"text": markup(joined("  ", [points_and_traits(character, known), *sheet_lines(character, known)]))}
    if was is None or was.name != character.name:
        parts["label"] = markup([named(character, "strong")])
    if character.npc != bool(was and was.npc):
        parts["npc"] = "" if character.npc else None
    if character.picture != (was and was.picture):
        parts["face"] = character.picture
    were = was.aspects if was else {}
    if were is not character.aspects:
        parts |= {id: markup([emphasis(name)]) for id, name in character.aspects.items() if were.get(id) != name}
        parts |= {id: None for id in were if id not in character.aspects}
    return parts


def _secret_rows(known: Unveiled) -> Iterator[TableRow]:
    secrets, table = secrets_of(known.public), known.table
    for entry in secrets.entries.values():
        if entry.is_present:
            kind, clock = quiet("NPC" if entry.npc else entry.kind), [segments(entry)] if entry.size else []
            about = joined(" ", [[kind], clock, *([emphasis(name)] for name in entry.aspects.values())])
            yield TableRow(f"f{entry.id:09}", [named(entry, "strong")], about, is_secret=True)
    for ask in (pending.ask for pending in secrets.changing):
        if isinstance(ask, cast.AspectAdded):
            for aspect in (aspect for aspect in ask.aspects if aspect.id in known.aspects):
                owner = named(table.entry(ask.who)) if isinstance(ask.who, int) else (ask.who or "scene").capitalize()
                yield TableRow(f"g{aspect.id}", [owner], [emphasis(aspect.name)], is_secret=True)
