"""Finds, counts and adds up what a `Filter` selects."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, Literal

from sqlalchemy import ColumnElement, case, func, null, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.categories import category_name
from storage.books.filters import Filter
from storage.books.rates import Rate, route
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
_ORDERS: dict[Order, tuple[ColumnElement[Any], ...]] = {
    "newest": (entries.c.date.desc(), entries.c.id.desc()),
    "oldest": (entries.c.date, entries.c.id),
    "last_saved": (entries.c.id.desc(),),
    "first_saved": (entries.c.id,),
    "largest": (entries.c.amount.desc(), entries.c.id.desc()),
    "smallest": (entries.c.amount, entries.c.id.desc()),
}
_DEBT = select(accounts.c.id).where(accounts.c.type == "debt").limit(1)
_GROUPS: dict[Grouping, ColumnElement[Any]] = {
    "category": category_name(entries),
    "payee": entries.c.stems,
    "account": func.coalesce(entries.c.source_id, entries.c.target_id),
    "person": _DEBT.where(accounts.c.id.in_([entries.c.source_id, entries.c.target_id])).scalar_subquery(),
    "member": entries.c.user_id,
    **dict.fromkeys(BY_TIME, entries.c.date),
}


@dataclass(frozen=True, slots=True)
class Conversion:
    """Into one currency. What no rate leads from stays as it is."""

    currency: str
    rates: Mapping[frozenset[str], Rate]

    def of(self, money: Money) -> Money:
        if (rates := route(money.currency, self.currency, dict(self.rates))) is None:
            return money
        amount, currency = money.amount, money.currency
        for rate in rates:
            amount, currency = rate.convert(amount, currency), ({rate.currency, rate.in_currency} - {currency}).pop()
        return Money(_whole(amount.scaleb(decimals(currency))), currency)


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
    merged: dict[tuple[Any, str], Row] = {}
    for key, row in await _sums(connection, query):
        amount = query.conversion.of(row.amount) if query.conversion else row.amount
        if query.by in BY_TIME:
            key = _span(row.group, query)
        earlier = merged.get((key, amount.currency)) or Row(Money(0, amount.currency), 0, row.group)
        group = key if query.by in BY_TIME else earlier.group
        merged[key, amount.currency] = Row(earlier.amount + amount, earlier.count + row.count, group)
    rows = sorted(merged.values(), key=lambda row: _rank(row, query))
    if query.limit is None:
        return rows
    currencies = dict.fromkeys(row.amount.currency for row in rows)
    return [row for code in currencies for row in [one for one in rows if one.amount.currency == code][: query.limit]]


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


async def has_any(connection: AsyncConnection, where: Filter) -> bool:
    return await connection.scalar(select(entries.c.id).where(where.condition()).limit(1)) is not None


async def noted_stems(connection: AsyncConnection, where: Filter) -> set[str]:
    """Those in the notes of the latest few thousand entries."""
    notes = select(entries.c.stems).where(where.condition()).order_by(entries.c.id.desc()).limit(_NOTES_READ).subquery()
    return set(" ".join(await connection.scalars(select(notes.c.stems).distinct())).split())


async def _sums(connection: AsyncConnection, query: Query) -> list[tuple[Any, Row]]:
    """Each with what tells its group from the others."""
    lowers = entries.c.kind == ("expense" if query.measure == "net" else "refund")
    only_refunds = set(query.where.kinds or ()) == {"refund"}
    amount = entries.c.amount if only_refunds else case((lowers, -entries.c.amount), else_=entries.c.amount)
    count = func.count() if only_refunds else func.count(case((entries.c.kind != "refund", 1)))
    key = _GROUPS.get(query.by, null()).label("key") if query.by else null().label("key")
    name = func.min(entries.c.note) if query.by == "payee" else null()
    sums = select(func.sum(amount), count, entries.c.currency, key, name).where(query.where.condition())
    rows = await connection.execute(sums.group_by(entries.c.currency, *([key] if query.by in _GROUPS else [])))
    return [
        (key, Row(Money(int(minor), code), count, key if name is None else name))
        for minor, count, code, key, name in rows
    ]


def _span(day: date, query: Query) -> Any:
    calendar = replace(query.calendar or Calendar(day), today=day)
    match query.by:
        case "weekday":
            return day.weekday()
        case "week":
            return calendar.week()
        case "month":
            return calendar.month()
    return day


def _rank(row: Row, query: Query) -> Any:
    if query.order == "time":
        first = query.calendar.week_start if query.calendar else 0
        return (row.group - first) % 7 if query.by == "weekday" else getattr(row.group, "start", row.group)
    value = row.count if query.measure == "count" else (row.mean if query.measure == "mean" else row.amount).minor
    return value if query.order == "least" else -value, row.amount.currency, str(row.group)


def _whole(minor: Decimal) -> int:
    return int(minor.to_integral_value(ROUND_HALF_UP))
