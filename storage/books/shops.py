"""The shops whose rows a statement left as Other."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from locales.folding import fold
from storage.books.categories import filed_under
from storage.money import Money
from storage.schema.books import entries


class Shop(NamedTuple):
    name: str
    spent: Money
    rows: int


def unsorted_at(book_id: int, shop: str) -> ColumnElement[bool]:
    return (entries.c.payee_key == fold(shop)) & filed_under(entries, book_id, ["other"]) & (entries.c.kind != "income")


async def unsorted_shops(connection: AsyncConnection, book_id: int, action_id: int, most: int) -> list[Shop]:
    """Of that import, the largest first."""
    total = func.sum(entries.c.amount)
    query = select(func.min(entries.c.payee), total, entries.c.currency, func.count())
    query = query.where(entries.c.action_id == action_id, entries.c.live, entries.c.payee_key.is_not(None))
    query = query.where(entries.c.kind == "expense", filed_under(entries, book_id, ["other"]))
    query = query.group_by(*entries.c["payee_key", "currency"]).order_by(total.desc(), entries.c.payee_key)
    rows = await connection.execute(query.limit(most))
    return [Shop(name, Money(int(minor), currency), count) for name, minor, currency, count in rows]
