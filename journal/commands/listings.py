"""The log, search hits and the ledger."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from journal.replies.answers import numbered
from journal.replies.screen import Reply
from projections.reports.ledger import Transfer
from projections.table.accounts import Account
from projections.table.state import Table
from projections.text.phrases import Row, count, quiet, strong
from projections.topics.dice import OWED, creditors, pool_in_words


def log(accounts: Sequence[Account]) -> Reply:
    return Reply(lambda: _moves(accounts), lambda screen: screen.rows(map(numbered, accounts)))


def by_scene(accounts: Sequence[Account]) -> Iterator[Row]:
    for (session, scene), found in groupby(accounts, lambda account: (account.session, account.scene)):
        yield Row([strong(f"Session {session}"), f" · {scene}" if scene else ""])
        yield from map(numbered, found)


def hits(accounts: Sequence[Account], *, has_more: bool = False) -> Reply:
    def rows() -> Iterator[Row]:
        yield from by_scene(accounts)
        if has_more:
            yield Row(
                [quiet(f"These are the latest {len(accounts)}. Add --all for the rest, or --session N for fewer.")]
            )
        else:
            yield Row([quiet(f"{count(len(accounts), 'move')} found." if accounts else "No standing move holds that.")])

    return Reply(lambda: _moves(accounts), lambda screen: screen.rows(rows()))


def ledger(transfers: Sequence[Transfer], today: Table) -> Reply:
    def rows() -> Iterator[Row]:
        for each in transfers:
            yield Row(
                [f"{each.source} → {each.target}  ", strong(each.points), quiet(f"  {each.reason}")],
                f"{each.move:>3}  ",
            )
        if not transfers:
            yield Row(["No fate points changed hands."])
        if today.pcs and today.allowance:
            yield Row([f"Now: {', '.join(f'{pc.name} {pc.points}' for pc in today.pcs)}, {pool_in_words(today)}."])
        if owed := [f"{each.name} {OWED.of(each)}" for each in creditors(today)]:
            yield Row([f"Owed: {', '.join(owed)}."])

    return Reply(lambda: {"transfers": [each.data() for each in transfers]}, lambda screen: screen.rows(rows()))


def _moves(accounts: Sequence[Account]) -> dict[str, object]:
    return {"moves": [account.data() for account in accounts]}
