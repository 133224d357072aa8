"""Balances are stored, so that reading one costs the same in any book, and can always be derived from postings."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import ColumnElement, bindparam, func, select, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.books import accounts, entries

_SHIFT = (
    update(accounts)
    .where(accounts.c.id == bindparam("account"))
    .values(balance=accounts.c.balance + bindparam("by"))
    .returning(accounts.c.balance)
)


async def flows(connection: AsyncConnection, which: ColumnElement[bool]) -> Counter[int]:
    """The sum of those live entries' postings, in minor units, for each account."""
    sides = (
        (entries.c.source_id, -entries.c.amount),
        (entries.c.target_id, func.coalesce(entries.c.received, entries.c.amount)),
    )
    sums = (
        select(account, func.sum(amount)).where(which, entries.c.live, account.is_not(None)).group_by(account)
        for account, amount in sides
    )
    moved: Counter[int] = Counter()
    for account_id, minor in await connection.execute(union_all(*sums)):
        moved[account_id] += int(minor)
    return moved


async def shift_balances(connection: AsyncConnection, moved: Mapping[int, int]) -> dict[int, int]:
    """Returns the new balances. In the order of ids, so that two writers cannot deadlock."""
    return {
        account_id: (await connection.execute(_SHIFT, {"account": account_id, "by": minor})).scalar_one()
        for account_id, minor in sorted(moved.items())
        if minor
    }
