"""Finds, counts and adds up what a `Filter` selects."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Any, Literal

from sqlalchemy import ColumnElement, Select, bindparam, case, func, null, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import among
from storage.books.categories import category_name
from storage.books.filters import BOOK, Filter
from storage.books.rates import Rate, route, worth
from storage.books.rows import ENTRIES, as_entry
from storage.calendar import Calendar
from storage.money import Money, decimals
from storage.records import Entry
from storage.schema.books import accounts, entries

Grouping = Literal["category", "payee", "account", "person", "member", "tag", "day", "weekday", "week", "month"]
Ranking = Literal["most", "least", "time"]
Measure = Literal["sum", "count", "mean", "net"]
Order = Literal["newest", "oldest", "last_saved", "first_saved", "largest", "smallest"]
BY_TIME: tuple[Grouping, ...] = ("day", "weekday", "week", "month")

_NOTES_READ = 5_000
_QUICKLY_ARRANGED = 500  # groups
_ORDERS: dict[Order, tuple[ColumnElement[Any], ...]] = {
    "newest": (entries.c.date.desc(), entries.c.id.desc()),
    "oldest": (entries.c.date, entries.c.id),
    "last_saved": (entries.c.id.desc(),),
    "first_saved": (entries.c.id,),
    "largest": (entries.c.amount.desc(), entries.c.id.desc()),
    "smallest": (entries.c.amount, entries.c.id.desc()),
}
_BY_ID = ENTRIES.where(
    entries.c.id.in_(bindparam("ids", expanding=True)), entries.c.book_id + 0 == bindparam(BOOK), entries.c.live
)
_DEBT = select(accounts.c.id).where(accounts.c.type == "debt").limit(1)
_GROUPS: dict[Grouping, ColumnElement[Any]] = {
    "category": entries.c.category_id,
    "payee": func.coalesce(entries.c.payee_key, func.trim(entries.c.stems)),
    "tag": entries.c.tags,
    "account": func.coalesce(entries.c.source_id, entries.c.target_id),
    "person": _DEBT.where(accounts.c.id.in_([entries.c.source_id, entries.c.target_id])).scalar_subquery(),
    "member": entries.c.user_id,
    **dict.fromkeys(BY_TIME, entries.c.date),
}
_NAMES: dict[Grouping | None, ColumnElement[Any]] = {
    "category": category_name(entries),
    "payee": func.min(func.coalesce(entries.c.payee, entries.c.note)),
}


@dataclass(frozen=True, slots=True)
class Conversion:
    """Into one currency. What no rate leads from stays as it is."""

    currency: str
    rates: dict[frozenset[str], Rate]

    def of(self, money: Money) -> Money:
        if (rates := route(money.currency, self.currency, self.rates)) is None:
            return money
        return Money(_whole(worth(money, rates).scaleb(decimals(self.currency))), self.currency)


@dataclass(frozen=True, slots=True)
class Query:
    """A refund counts against its spending. `net` is income less spending."""

    where: Filter
    by: Grouping | None = None
    measure: Measure = "sum"
    order: Ranking = "most"
    limit: int | None = None  # in each currency
    calendar: Calendar | None = None  # which says where weeks and months begin
    conversion: Conversion | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """One group in one currency.

    The group is a category's or a tag's name, a payee, the id of an account, a debt or a member, a day, a weekday's
    number, or the `Period` of a week or a month.
    """

    amount: Money
    count: int
    group: Any = None

    @property
    def mean(self) -> Money:
        return divided(self.amount, self.count or 1)


def divided(money: Money, parts: Decimal | int) -> Money:
    return Money(_whole(Decimal(money.minor) / parts), money.currency)


async def tabulate(connection: AsyncConnection, query: Query) -> list[Row]:
    statement = _sums(replace(query.where, book_id=0), query.by, query.measure)
    sums = (await connection.execute(statement, {BOOK: query.where.book_id})).all()
    return _arranged(sums, query) if len(sums) <= _QUICKLY_ARRANGED else await asyncio.to_thread(_arranged, sums, query)


async def entries_by_id(connection: AsyncConnection, book_id: int, ids: Sequence[int]) -> list[Entry]:
    """Those still live, in the order given."""
    rows = await connection.execute(_BY_ID, {BOOK: book_id, "ids": ids}) if ids else ()
    found = {entry.id: entry for entry in map(as_entry, rows)}
    return [found[entry_id] for entry_id in dict.fromkeys(ids) if entry_id in found]


async def find_entries(
    connection: AsyncConnection, where: Filter, order: Order = "newest", limit: int | None = None
) -> list[Entry]:
    query = ENTRIES.where(where.condition()).order_by(*_ORDERS[order]).limit(limit)
    return [as_entry(row) for row in await connection.execute(query)]


async def find_ids(
    connection: AsyncConnection, where: Filter, order: Order = "first_saved", limit: int | None = None
) -> list[int]:
    query = select(entries.c.id).where(where.condition()).order_by(*_ORDERS[order]).limit(limit)
    return list(await connection.scalars(query))


async def count_live(connection: AsyncConnection, book_id: int, ids: Sequence[int]) -> int:
    """How many of these entries the book has."""
    # + 0, or SQLite would go through the whole book
    its_own = among(connection, entries.c.id, ids), entries.c.book_id + 0 == book_id, entries.c.live
    return await connection.scalar(select(func.count()).where(*its_own)) or 0


async def has_any(connection: AsyncConnection, where: Filter) -> bool:
    return await connection.scalar(select(entries.c.id).where(where.condition()).limit(1)) is not None


async def tags_in_use(connection: AsyncConnection, book_id: int) -> set[str]:
    tagged = select(entries.c.tags).where(entries.c.book_id == book_id, entries.c.live, entries.c.tags != "")
    return set(" ".join(await connection.scalars(tagged.distinct())).split())


async def noted_stems(connection: AsyncConnection, where: Filter) -> set[str]:
    """Those in the notes of the latest few thousand entries."""
    notes = select(entries.c.stems).where(where.condition()).order_by(entries.c.id.desc()).limit(_NOTES_READ).subquery()
    return set(" ".join(await connection.scalars(select(notes.c.stems).distinct())).split())


@lru_cache(maxsize=256)
def _sums(where: Filter, by: Grouping | None, measure: Measure) -> Select[*tuple[Any, ...]]:
    """Building it takes longer than running it, and many users ask the same of this month."""
    lowers = entries.c.kind == ("expense" if measure == "net" else "refund")
    only_refunds = set(where.kinds or ()) == {"refund"}
    amount = entries.c.amount if only_refunds else case((lowers, -entries.c.amount), else_=entries.c.amount)
    count = func.count() if only_refunds else func.count(case((entries.c.kind != "refund", 1)))
    key = (_GROUPS[by] if by else null()).label("key")
    sums = select(func.sum(amount), count, entries.c.currency, key, _NAMES.get(by, null()))
    return sums.where(where.condition()).group_by(entries.c.currency, *([key] if by else []))


def _arranged(sums: Iterable[Sequence[Any]], query: Query) -> list[Row]:
    """SQL adds up by day and by set of tags, and in each currency. The rest is done here, on far fewer rows."""
    merged: dict[tuple[Any, str], Row] = {}
    for minor, count, currency, stored, name in sums:
        amount = Money(int(minor), currency)
        amount = query.conversion.of(amount) if query.conversion else amount
        for key in _groups_of(stored, query):
            so_far = merged.get((key, amount.currency)) or Row(Money(0, amount.currency), 0, name or key)
            merged[key, amount.currency] = Row(so_far.amount + amount, so_far.count + count, so_far.group)
    rows = sorted(merged.values(), key=lambda row: _rank(row, query))
    if query.limit is None:
        return rows
    currencies = dict.fromkeys(row.amount.currency for row in rows)
    return [row for code in currencies for row in [one for one in rows if one.amount.currency == code][: query.limit]]


def _groups_of(stored: Any, query: Query) -> Sequence[Any]:
    """An entry counts under each of its tags."""
    match query.by:
        case "tag":
            return stored.split() or [None]
        case "weekday":
            return [stored.weekday()]
        case "week" | "month":
            calendar = replace(query.calendar or Calendar(stored), today=stored)
            return [calendar.week() if query.by == "week" else calendar.month()]
    return [stored]


def _rank(row: Row, query: Query) -> Any:
    if query.order == "time":
        first = query.calendar.week_start if query.calendar else 0
        return (row.group - first) % 7 if query.by == "weekday" else getattr(row.group, "start", row.group)
    value = row.count if query.measure == "count" else (row.mean if query.measure == "mean" else row.amount).minor
    return value if query.order == "least" else -value, row.amount.currency, str(row.group)


def _whole(minor: Decimal) -> int:
    return int(minor.to_integral_value(ROUND_HALF_UP))
