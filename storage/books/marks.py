"""What banks have told of an entry besides the message or row that made it, so that nothing is booked twice."""

from collections.abc import Collection, Iterable

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.rows import ENTRIES, as_entry
from storage.calendar import Period
from storage.money import Money
from storage.records import Entry
from storage.schema.books import entries
from storage.schema.files import matches

_MOST_ALIKE = 50


async def add_marks(
    connection: AsyncConnection, entry_id: int, marks: Iterable[str], action_id: int | None = None
) -> None:
    """Unless an action is given, they belong to the entry's own action, and are nothing to undo by themselves."""
    if marks := list(marks):
        owner = await connection.execute(select(*entries.c["book_id", "action_id"]).where(entries.c.id == entry_id))
        row = {**owner.mappings().one(), "entry_id": entry_id, "live": True}
        row |= {"action_id": action_id} if action_id else {}
        await connection.execute(insert(matches), [row | {"fingerprint": mark} for mark in marks])


async def find_by_marks(connection: AsyncConnection, book_id: int, marks: Collection[str]) -> Entry | None:
    marked = select(matches.c.entry_id).where(matches.c.book_id == book_id, matches.c.fingerprint.in_(marks))
    made = select(entries.c.id).where(entries.c.book_id == book_id, entries.c.fingerprint.in_(marks))
    query = ENTRIES.where(entries.c.id.in_(marked.where(matches.c.live).union_all(made)), entries.c.live)
    return next(map(as_entry, await connection.execute(query.limit(1))), None)


async def find_of_amount(
    connection: AsyncConnection, book_id: int, amount: Money, period: Period
) -> list[tuple[Entry, list[str]]]:
    """Each with its marks, the latest saved first."""
    query = ENTRIES.where(
        entries.c.book_id == book_id, entries.c.live, entries.c.date.between(period.start, period.end)
    )
    query = query.where(entries.c.amount == amount.minor, entries.c.currency == amount.currency)
    found = sorted(map(as_entry, await connection.execute(query.limit(_MOST_ALIKE))), key=lambda entry: -entry.id)
    marks: dict[int, list[str]] = {entry.id: [] for entry in found}
    if found:
        theirs = select(*matches.c["entry_id", "fingerprint"]).where(matches.c.entry_id.in_(marks), matches.c.live)
        for entry_id, mark in await connection.execute(theirs):
            marks[entry_id].append(mark)
    return [(entry, marks[entry.id]) for entry in found]
