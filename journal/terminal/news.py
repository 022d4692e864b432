"""What other people have done to the journal, for a prompt that shares it."""

from collections.abc import Iterator
from contextlib import closing, suppress

from events.errors import Refusal
from events.store.record import Record
from events.store.store import Store
from journal.engine.call import REPLACED, Request
from journal.replies.answers import numbered
from projections.reports.past import SOMEONE, author_of_step
from projections.text.phrases import Row, count, quiet
from projections.timeline.timeline import Timeline

_MOST_SHOWN = 20


class News:
    def __init__(self, request: Request) -> None:
        self.seen: Record | None = None
        self.own_moves: set[int] = set()
        self._own_records: set[int] = set()
        self._request = request

    def wrote(self, last: Record) -> None:
        """Notes the last record that this prompt's own line wrote, so that it is not shown as news."""
        self.own_moves.add(last.move or 0)
        if self.seen is None or last.follows == self.seen.checksum:
            self.seen = last
        else:
            self._own_records.add(last.seq)

    def skip_to(self, last: Record | None) -> None:
        self.seen = last

    def rows(self) -> list[Row]:
        # The next move will say what is wrong with the file.
        with suppress(Refusal, OSError), closing(Store.open(self._request.path)) as store:
            seen, self.seen = self.seen, store.last()
            if seen in (None, self.seen):
                return []
            assert seen
            if not store.holds(seen):
                self.own_moves.clear()
                return [Row([REPLACED], "  !  ")]
            return list(self._since(store, seen.seq, self.seen))
        return []

    def _since(self, store: Store, first: int, latest: Record) -> Iterator[Row]:
        last, past = latest.seq, self._request.past(Timeline(store, latest.head))
        if skipped := max(0, last - first - _MOST_SHOWN):
            yield Row([quiet(f"After {count(skipped, 'earlier change')} from elsewhere:")])
        heads = {step.seq: before for before, step in store.steps(first + skipped)}
        for record in store.records(first + skipped):
            if record.seq > last or record.seq in self._own_records:
                continue
            if record.move:
                yield numbered(past.latest_account(record.head))
            elif record.kind != "merge":
                author = (
                    record.author if self._request.viewer.is_gm else author_of_step(store, heads[record.seq], record)
                )
                step = f"{record.kind.capitalize()} by {'someone else' if author in (None, SOMEONE) else author}"
                yield Row([f"{step}: the journal stands at move {record.head}."], "  !  ")
