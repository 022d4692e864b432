"""Judges another copy's gains here, with their own dice and cards: first those within the story, then those on top."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby

from events import limits
from events.errors import Illegal, Refusal, StorageError
from events.store.codec import Move, dealt_in, encode
from events.store.record import checksum
from events.types import story
from events.types.base import Ask
from events.types.formatting import WordsOnly
from events.types.secrets import Disclosure, SecretRevealed, disclosures
from journal.commands.merge import invariants, tallies
from journal.commands.merge.gains import Gain, Gains, Misfits
from journal.commands.merge.placing import Placing
from journal.commands.merge.renumbering import meaning, named_by
from journal.commands.merge.twins import Twins
from journal.engine import corrections as correcting
from journal.engine.call import Call
from journal.engine.campaign import Campaign, Stamp
from journal.engine.judge import Change, Judgement
from journal.moves.catalog import decide
from journal.moves.secrets import disclosing
from projections.table.state import Table
from projections.timeline.timeline import Timeline

# Each correction judges the later moves again, so a merge makes only about this many, however long it is.
_MOST_CORRECTIONS = 12
_BATCH_BYTES = limits.LINE_BYTES // 4  # the rest of a record is for the later moves that it revises


class Merge:
    def __init__(self, call: Call, campaign: Campaign, gains: Gains) -> None:
        self._call, self._campaign, self.gains = call, campaign, gains
        self._theirs, self._numbering = gains.theirs, gains.numbering
        self._refusals = Misfits(gains, call.viewer())
        self.twins = Twins(gains, campaign.table.copy())
        self.made = 0  # how many of the other copy's records it has brought
        self._saved = 0  # how many fewer it has appended, by bringing several in one
        self.not_struck: list[int] = []  # moves here that a third copy struck, and that cannot simply go
        self.corrected: list[tuple[Sequence[Gain], Judgement]] = []
        self.arrived: dict[int, Gain] = {}  # by its number here, each move that it added or corrected
        # For each move to insert: the move here that its gap follows, and the new moves before it in that gap.
        self._anchors: dict[int, int] = {}
        self._previous: dict[int, int] = {}

    def make(self) -> None:
        campaign, first = self._campaign, self._campaign.last
        corrections = self.gains.corrections(self._refusals.conflict)
        struck = list(self._pass_on_strikes())
        new = self.gains.new_moves()
        tallies.require_no_retyped_change(self.gains, new, self._refusals)
        inserted, on_top = self._placed(new, corrections, struck)
        before, start = campaign.timeline.at(campaign.head), campaign.last.seq
        self._correct_all([*map(self.twins.joined, corrections), *inserted])
        for gain in self._call.request.track(on_top, len(on_top)):
            try:
                self._add(gain)
            except StorageError:
                raise
            except Refusal as refusal:
                raise self._refusals.misfit(gain, refusal.problem) from None
        if slots := [record.corrects or record.head for record in campaign.store.records(start)]:
            self._require_invariants(before, min(slots))
            tallies.require_any_order(self.gains, self.arrived, campaign.timeline, self._refusals)
        self.made = campaign.last.seq - first.seq + self._saved
        first_move = next(campaign.store.records(first.seq)).head if self.made else None
        for text in self.gains.to_remember.texts(first_move):
            campaign.remember(text, self._call.stamp)

    def _pass_on_strikes(self) -> Iterator[int]:
        """Strikes what a third copy struck, and yields each such move. These have no number for --skip to name."""
        for number, strike in self.gains.strikes_passed_on().items():
            changes = [Change("strike", number)]
            with suppress(Illegal):
                is_as_made = len(self.gains.ours.versions(number)) == 1
                if is_as_made and not self._campaign.judged(changes).results.changed():
                    self._campaign.correct(changes, self._call.stamp._replace(origin=strike))
                    yield number
                    continue
            self.not_struck.append(number)

    def _placed(
        self, new: list[Gain], corrections: Iterable[Gain], struck: Iterable[int]
    ) -> tuple[list[Gain], list[Gain]]:
        """Returns the new moves to insert, and those that go on top."""
        corrected = {self._numbering.moves[gain.move]: gain.version.ask for gain in corrections}
        placing = Placing(self.gains, new, corrected | dict.fromkeys(struck))
        gaps = placing.gaps(self._refusals.homeless)
        new = [gain for gain in new if gain.move in gaps]
        self.twins.find(new, gaps, placing.index)
        inserted, on_top, latest = list[Gain](), list[Gain](), dict[int, int]()
        for gain in (gain for gain in map(self.twins.joined, new) if gain.version.ask):
            gap = gaps[gain.move]
            (on_top if gap == len(placing.story) - 1 else inserted).append(gain)
            self._anchors[gain.move], self._previous[gain.move] = placing.story[gap], latest.get(gap, 0)
            latest[gap] = gain.move
        return inserted, on_top

    def _add(self, gain: Gain) -> None:
        campaign, theirs = self._campaign, gain.version.events
        if self._is_idle_star(gain):
            return
        self._numbering.moves[gain.move] = number = campaign.next_number
        ask = self._ask(gain)
        # A secret that does not fit lapses, as it does after a correction: to refuse it would tell of it.
        chance = campaign.chance.repeating([ask, *theirs[1:]])
        events = [ask] if ask.is_hidden else decide(campaign.table, ask, number, chance)
        if dealt_in(events) != dealt_in(theirs):
            raise Illegal("It would draw or shuffle other cards.")
        campaign.add(events, self._stamp([gain]))
        self.arrived[number] = gain

    def _is_idle_star(self, gain: Gain) -> bool:
        ask = gain.version.ask
        return gain.is_new and isinstance(ask, story.MoveStarred) and ask.starred not in self._numbering.moves

    def _ask(self, gain: Gain) -> Ask:
        ask, missing = self._numbering.of(gain.ask), self._numbering.missing(gain.ask)
        if missing and not ask.is_hidden and not isinstance(ask, story.MoveStarred):
            raise Illegal(f"It depends on that copy's move {min(missing)}, which is not here before it.")
        if isinstance(ask, SecretRevealed) and ask.secret < self._campaign.next_number:
            secret = self._campaign.timeline.move(ask.secret)
            return disclosing(ask, secret.events[0] if secret and isinstance(secret.events[0], Ask) else None)
        return ask

    def _correct_all(self, gains: list[Gain]) -> None:
        """Applies the gains as corrections. Those that do not fit yet wait, and are applied with later ones."""
        waiting: list[Gain] = []
        batches = list(_batches(gains))
        for batch in self._call.request.track(batches, len(batches)):
            if waiting and self._fits([*waiting, *batch]):
                waiting = []
            elif not self._fits(batch):
                waiting += batch
        if waiting:
            self._correct(waiting)
        self._saved = len({gain.record.seq for gain in gains}) - len(batches)

    def _fits(self, gains: list[Gain]) -> bool:
        with suppress(Illegal):
            self._correct(gains)
            return True
        return False

    def _correct(self, gains: list[Gain]) -> None:
        campaign, numbers = self._campaign, self._numbering.moves
        new = {gain.move for gain in gains if gain.is_new}
        gains = [gain for gain in gains if not (self._is_idle_star(gain) and named_by(gain.ask).isdisjoint(new))]
        if not gains:
            return
        targets: dict[int, int] = {}
        for gain in sorted(gains, key=self._place_there):
            targets[gain.move] = self._target(gain, targets)
        position = cache(campaign.timeline.position)
        gains.sort(key=lambda gain: (position(targets[gain.move]), self._place_there(gain)))
        inserted = [gain.move for gain in gains if gain.is_new]
        numbers.update({move: number for number, move in enumerate(inserted, campaign.next_number)})
        try:
            changes = [change for gain in gains for change in self._changes(gain, targets[gain.move])]
            changes.sort(key=lambda change: position(change.move))
            found = correcting.correct(self._call, campaign, changes, self._stamp(gains))
        except StorageError:
            raise
        except Refusal as refusal:
            for move in inserted:
                del numbers[move]
            blamed = next((gain for gain in gains if refusal.where == str(gain.move)), None)
            raise self._refusals.misfit(blamed or gains[0], refusal.cause if blamed else refusal.problem) from None
        self.corrected.append((gains, found))
        self.arrived |= {numbers[gain.move]: gain for gain in gains}

    def _place_there(self, gain: Gain) -> int:
        return self._theirs.places[gain.move] if gain.is_new else 0

    def _target(self, gain: Gain, known: Mapping[int, int]) -> int:
        """Returns the move here that the gain corrects or, if it is new, the one that it is to follow.

        `known` has those of the gains before it that are to come in the same record.
        """
        numbers = self._numbering.moves
        if not gain.is_new:
            return numbers[gain.move]
        previous = self._previous[gain.move]
        while previous and previous not in numbers and previous not in known:
            previous = self._previous[previous]
        if previous:
            return numbers.get(previous) or known[previous]
        # Making room for a twin may have struck the anchor.
        story, is_struck = self.gains.ours.story, self._campaign.timeline.ancestry.is_struck
        anchor = self._anchors[gain.move]
        while is_struck(anchor):
            anchor = story[story.index(anchor) - 1]
        return anchor

    def _changes(self, gain: Gain, target: int) -> Iterator[Change]:
        label = str(gain.move)
        if gain.version.ask is None:
            yield Change("strike", target, label=label)
            return
        ask = self._numbering.of(gain.ask)

        def read(table: Table, was: Move | None) -> Ask:
            return self._ask(gain)

        change = Change(
            "insert" if gain.is_new else "amend", target, read, label, [ask, *gain.version.events[1:]], may_lapse=True
        )
        if gain.is_new:
            yield change._replace(author=gain.record.author)
            yield from self.twins.making_room(gain, self._campaign.timeline) if gain.move in self.twins.later else ()
            return
        ours, text = self._campaign.correctable(target)[1], ask.text_field
        if text and meaning(ours, without=text) == meaning(ask, without=text):
            words = {
                name: getattr(ask, name) for name in (text, *(["formatting"] if isinstance(ask, WordsOnly) else []))
            }
            change = correcting.rewording(target, ours.model_copy(update=words), label)
        yield change._replace(may_show=lambda secret: self._shown_there(gain.move))

    def _shown_there(self, secret: int) -> frozenset[Disclosure]:
        """Returns what the other copy's standing reveals show of one of its secrets."""
        timeline = self._theirs.timeline
        reveals = (move for move in timeline.moves(secret) if any(e.secret == secret for e in move.all(SecretRevealed)))
        return disclosures(self._numbering.of(event) for move in reveals for event in move.events[1:])

    def _require_invariants(self, before: Timeline, slot: int) -> None:
        changed = invariants.first_changed(
            before, self._campaign.timeline, slot, self._theirs.timeline, self._numbering
        )
        if changed is None:
            return
        move, invariant = changed
        if gain := self.arrived.get(move):
            raise self._refusals.misfit(gain, invariant.problem)
        touching = (
            gains
            for gains, found in self.corrected
            if {move, invariant.subject} & {*found.revised, *(each.move for each in found.results.changed())}
        )
        raise self._refusals.misfit(
            next(touching, self.corrected[0][0])[0], f"See move {move} here. {invariant.problem}"
        )

    def _stamp(self, gains: Sequence[Gain]) -> Stamp:
        marks = self._theirs.marks
        added = [marks[gain.move] for gain in gains if gain.is_new]
        # Making room for a twin is a correction of its own, which other copies must get too.
        joins = [checksum(f"joined|{marks[gain.move]}") for gain in gains if gain.move in self.twins.later]
        carried = dict.fromkeys(mark for gain in gains for mark in gain.corrections)
        # Of a record with several authors, no player may claim the whole.
        author, *others = {gain.record.author for gain in gains}
        # A session's token may say which file of notes it came from.
        sessions = (gain.record.token for gain in gains if isinstance(gain.version.ask, story.SessionStarted))
        token = next(filter(None, sessions), self._call.stamp.token)
        at = max(gain.record.at for gain in gains)
        return Stamp(None if others else author, token, " ".join([*added, *joins, *carried]), at)


def _batches(gains: Sequence[Gain]) -> Iterator[list[Gain]]:
    """Yields the gains of each of the other copy's records in turn or, if those are many, of several at a time."""
    ordered = sorted(gains, key=lambda gain: gain.record.seq)
    records = [list(own) for _, own in groupby(ordered, lambda gain: gain.record.seq)]
    most = math.ceil(len(records) / _MOST_CORRECTIONS)
    batch, taken, size = list[Gain](), 0, 0
    for own in records:
        # A session that came from notes is known again by a record of its own.
        stands_alone = any(isinstance(gain.version.ask, story.SessionStarted) and gain.record.token for gain in own)
        if batch and (taken >= most or size > _BATCH_BYTES or stands_alone):
            yield batch
            batch, taken, size = [], 0, 0
        batch += own
        taken = most if stands_alone else taken + 1
        size += sum(len(encode(gain.version.events).encode()) for gain in own if gain.version.events)
    yield from [batch] if batch else []
