"""Finds and adds up a book's entries. Every question about them is a `Selection`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Row, and_, case, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from locales.stemming import stems
from storage.calendar import Period
from storage.money import Money
from storage.records import Entry, EntryKind
from storage.schema.books import entries

SPENDING: tuple[EntryKind, ...] = ("expense", "refund")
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
        exact = {
            "book_id": self.book_id,
            "category": self.category,
            "currency": self.currency,
            "fingerprint": self.fingerprint,
            "action_id": self.action_id,
        }
        tests = [entries.c.live, *(entries.c[name] == value for name, value in exact.items() if value is not None)]
        if self.kinds is not None:
            tests.append(entries.c.kind.in_(self.kinds))
        if self.ids is not None:
            tests.append(entries.c.id.in_(self.ids))
        if self.period:
            tests.append(entries.c.date.between(self.period.start, self.period.end))
        if self.account_id:
            tests.append(or_(entries.c.source_id == self.account_id, entries.c.target_id == self.account_id))
        if self.apart_from:
            tests.append(entries.c.category.is_distinct_from(self.apart_from))
        if self.above:
            tests += [entries.c.currency == self.above.currency, entries.c.amount > self.above.minor]
        if self.words:
            tests.extend(entries.c.stems.contains(f" {stem} ") for stem in stems(self.words) or ["-"])
        return and_(*tests)


@dataclass(frozen=True, slots=True)
class Sum:
    amount: Money
    count: int
    group: Any = None


async def find_entries(
    connection: AsyncConnection, which: Selection, order: Order = "newest", limit: int | None = None, offset: int = 0
) -> list[Entry]:
    query = select(entries).where(which.condition()).order_by(*_ORDERS[order]).limit(limit).offset(offset)
    return [as_entry(row) for row in await connection.execute(query)]


async def entries_by_id(connection: AsyncConnection, book_id: int, ids: Sequence[int]) -> list[Entry]:
    """Those still live, in the order given."""
    found = {entry.id: entry for entry in await find_entries(connection, Selection(book_id, ids=ids))}
    return [found[entry_id] for entry_id in dict.fromkeys(ids) if entry_id in found]


async def sum_entries(
    connection: AsyncConnection, which: Selection, by: Literal["category", "kind", "date", "user_id"] | None = None
) -> list[Sum]:
    """One sum for each currency and group, the largest first. A refund counts against its spending."""
    total = func.sum(case((entries.c.kind == "refund", -entries.c.amount), else_=entries.c.amount)).label("total")
    groups = entries.c[("currency", by) if by else ("currency",)]
    query = select(total, func.count(), *groups).where(which.condition()).group_by(*groups)
    rows = await connection.execute(query.order_by(total.desc(), *groups))
    return [Sum(Money(int(minor), currency), count, *group) for minor, count, currency, *group in rows]


def as_row(entry: Entry) -> dict[str, Any]:
    return {
        "kind": entry.kind,
        "amount": entry.amount.minor,
        "currency": entry.amount.currency,
        "date": entry.date,
        "source_id": entry.source_id,
        "target_id": entry.target_id,
        "received": entry.received.minor if entry.received else None,
        "received_currency": entry.received.currency if entry.received else None,
        "category": entry.category,
        "note": entry.note,
        "stems": f" {' '.join(stems(entry.note))} ",
        "fingerprint": entry.fingerprint,
        "user_id": entry.user_id,
    }


def as_entry(row: Row[Any]) -> Entry:
    return Entry(
        kind=row.kind,
        amount=Money(row.amount, row.currency),
        date=row.date,
        source_id=row.source_id,
        target_id=row.target_id,
        received=Money(row.received, row.received_currency) if row.received else None,
        category=row.category,
        note=row.note,
        fingerprint=row.fingerprint,
        user_id=row.user_id,
        id=row.id,
    )
