"""Finds and adds up a book's entries. Every question about them is a `Selection`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import digits
from typing import Any, Literal

from sqlalchemy import ColumnElement, Select, and_, bindparam, case, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from locales.stemming import stems
from storage.books.categories import category_name
from storage.books.rows import ENTRIES, as_entry
from storage.calendar import Period
from storage.money import Money
from storage.records import Entry, EntryKind
from storage.schema.books import entries

SPENDING: tuple[EntryKind, ...] = ("expense", "refund")
_EQUAL = ("book_id", "currency", "fingerprint", "action_id")
_CATEGORY = category_name(entries)
_LISTS = ("kinds", "ids")
_TESTS: dict[str, Callable[[Any], ColumnElement[bool]]] = {
    **{name: entries.c[name].__eq__ for name in _EQUAL},
    "category": _CATEGORY.__eq__,
    "kinds": entries.c.kind.in_,
    "ids": entries.c.id.in_,
    "account_id": lambda account: or_(entries.c.source_id == account, entries.c.target_id == account),
    "apart_from": _CATEGORY.is_distinct_from,
    "start": lambda day: entries.c.date >= day,
    "end": lambda day: entries.c.date <= day,
    "above": lambda minor: entries.c.amount > minor,
    "above_in": lambda currency: entries.c.currency == currency,
    "stem": entries.c.stems.contains,
}
Grouping = Literal["category", "kind", "date", "user_id"]
Order = Literal["newest", "oldest", "last_saved", "biggest", "smallest"]
_ORDERS: dict[Order, tuple[ColumnElement[Any], ...]] = {
    "newest": (entries.c.date.desc(), entries.c.id.desc()),
    "oldest": (entries.c.date, entries.c.id),
    "last_saved": (entries.c.id.desc(),),
    "biggest": (entries.c.amount.desc(), entries.c.id.desc()),
    "smallest": (entries.c.amount, entries.c.id.desc()),
}


@dataclass(frozen=True, slots=True)
class Selection:
    """The live entries of a book that fit all that is set."""

    book_id: int
    kinds: Collection[EntryKind] | None = None
    period: Period | None = None
    category: str | None = None
    account_id: int | None = None
    currency: str | None = None
    words: str | None = None
    fingerprint: str | None = None
    action_id: int | None = None
    ids: Collection[int] | None = None
    apart_from: str | None = None  # a category
    above: Money | None = None

    def condition(self) -> ColumnElement[bool]:
        return _condition(self.values())

    def values(self) -> dict[str, Any]:
        """What it tests for, under each test's name. Those of one test are numbered: "stem1"."""
        period, above = self.period, self.above
        values = {name: getattr(self, name) for name in (*_EQUAL, *_LISTS, "category", "account_id", "apart_from")}
        values |= {"start": period.start, "end": period.end} if period else {}
        values |= {"above": above.minor, "above_in": above.currency} if above else {}
        words = (stems(self.words) or ["-"]) if self.words else ()
        values |= {f"stem{place}": f" {stem} " for place, stem in enumerate(words)}
        return {name: list(value) if name in _LISTS else value for name, value in values.items() if value is not None}


@dataclass(frozen=True, slots=True)
class Sum:
    amount: Money
    count: int
    group: Any = None


async def find_entries(
    connection: AsyncConnection, which: Selection, order: Order = "newest", limit: int | None = None, offset: int = 0
) -> list[Entry]:
    query = ENTRIES.where(which.condition()).order_by(*_ORDERS[order]).limit(limit).offset(offset)
    return [as_entry(row) for row in await connection.execute(query)]


async def entries_by_id(connection: AsyncConnection, book_id: int, ids: Sequence[int]) -> list[Entry]:
    """Those still live, in the order given."""
    found = {entry.id: entry for entry in await find_entries(connection, Selection(book_id, ids=ids))}
    return [found[entry_id] for entry_id in dict.fromkeys(ids) if entry_id in found]


async def sum_entries(connection: AsyncConnection, which: Selection, by: Grouping | None = None) -> list[Sum]:
    """One sum for each currency and group, the largest first. A refund counts against its spending."""
    values = which.values()
    rows = await connection.execute(_sums(tuple(values), by), values)
    return [Sum(Money(int(minor), currency), count, *group) for minor, count, currency, *group in rows]


@lru_cache(maxsize=256)
def _sums(names: tuple[str, ...], by: Grouping | None) -> Select[*tuple[Any, ...]]:
    """Building it takes longer than running it."""
    total = func.sum(case((entries.c.kind == "refund", -entries.c.amount), else_=entries.c.amount)).label("total")
    groups = [entries.c.currency, *([_CATEGORY if by == "category" else entries.c[by]] if by else [])]
    condition = _condition({name: bindparam(name, expanding=name in _LISTS) for name in names})
    query = select(total, func.count(), *groups).where(condition).group_by(*groups)
    return query.order_by(total.desc(), *groups)


def _condition(values: Mapping[str, Any]) -> ColumnElement[bool]:
    return and_(entries.c.live, *(_TESTS[name.rstrip(digits)](value) for name, value in values.items()))
