"""Balances are stored, so that reading one costs the same in any book, and can always be derived from postings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from sqlalchemy import ColumnElement, bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.assertions import settle
from storage.records import Entry
from storage.schema.books import accounts, entries

_SHIFT = (
    update(accounts)
    .where(accounts.c.id == bindparam("account"))
    .values(balance=accounts.c.balance + bindparam("by"))
    .returning(accounts.c.balance, accounts.c.stated_on)
)


@dataclass
class Moves:
    """What a change does to each account: the minor units that it adds, and the first day that it touches."""

    minor: Counter[int] = field(default_factory=Counter)
    since: dict[int, date] = field(default_factory=dict)

    def add(self, account_id: int | None, minor: int, day: date) -> None:
        if account_id:
            self.minor[account_id] += minor
            self.since[account_id] = min(day, self.since.get(account_id, day))

    def add_entries(self, posted: Iterable[Entry], sign: int = 1) -> None:
        for entry in posted:
            for posting in entry.postings:
                day = date.min if entry.kind == "opening" else entry.date
                self.add(posting.account_id, sign * posting.amount.minor, day)

    async def add_stored(self, connection: AsyncConnection, which: ColumnElement[bool], sign: int = 1) -> None:
        """Those of the live entries that fit."""
        sides = entries.c["source_id", "target_id", "kind"]
        sums = func.sum(entries.c.amount), func.sum(func.coalesce(entries.c.received, entries.c.amount))
        columns = [*sides, *sums, func.min(entries.c.date)]
        query = select(*columns).where(which, entries.c.live).group_by(*sides)
        for source_id, target_id, kind, paid, received, first in await connection.execute(query):
            day = date.min if kind == "opening" else first
            self.add(source_id, -sign * int(paid), day)
            self.add(target_id, sign * int(received), day)


async def post(connection: AsyncConnection, moves: Moves) -> dict[int, int]:
    """Returns the new balances. A balance that the user has stated since then stays as stated."""
    balances = {}
    for account_id, since in sorted(moves.since.items()):
        balance, stated_on = await _shift(connection, account_id, moves.minor[account_id])
        if stated_on and since <= stated_on and (by := await settle(connection, account_id, balance, since)):
            balance, _ = await _shift(connection, account_id, by)
        balances[account_id] = balance
    return balances


async def _shift(connection: AsyncConnection, account_id: int, by: int) -> tuple[int, date | None]:
    balance, stated_on = (await connection.execute(_SHIFT, {"account": account_id, "by": by})).one()
    return balance, stated_on
