"""Tells which of a statement's rows the book holds already. One entry stands for one row, so twins stay two."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from locales.stemming import stems
from storage.books.actions import live_rows
from storage.books.filters import Filter, Subject
from storage.books.queries import find_entries
from storage.books.rows import ENTRIES, as_entry
from storage.calendar import Period
from storage.database import Database
from storage.money import Money
from storage.records import Entry
from storage.schema.files import matches

# From a row's date to its entry's, the likeliest first: a bank posts a payment up to a few days late.
_DRIFTS = [timedelta(days) for days in (0, -1, -2, -3, 1)]
_REDATED_WITHIN = timedelta(31)
_MOST_COMPARED = 30  # of entries alike in day and amount, which keeps the time linear
# What one shop may sell, so that "lunch" can be a supermarket's row.
_GOODS = frozenset(("food", "groceries", "shopping"))
_BY_BANK_ID = "#"


@dataclass(frozen=True, slots=True)
class Sorted:
    new: list[Entry]
    matched: list[tuple[int, str]]  # an entry's id, and the fingerprint of the row that it now stands for
    seen: int  # rows that an earlier statement brought


@dataclass(slots=True)
class _Side:
    """An entry as one account's statement would show it."""

    entry: Entry
    account_id: int
    minor: int
    fingerprints: list[str]
    taken: bool = False


def fingerprint(day: date, amount: Money, description: str, bank_id: str | None) -> str:
    """It begins with its side, since a transfer is a row of two accounts' statements."""
    row = f"{day} {amount.minor} {amount.currency} {bank_id or description.casefold()}"
    return _way(amount.minor) + (_BY_BANK_ID if bank_id else ":") + hashlib.sha256(row.encode()).hexdigest()[:16]


async def sort_out(database: Database, book_id: int, rows: Sequence[Entry]) -> Sorted:
    """`rows` each have a fingerprint, and the statement's account as their only side."""
    if not rows:
        return Sorted([], [], 0)
    days = [row.date for row in rows]
    near = Filter(book_id, period=Period(min(days) - _REDATED_WITHIN, max(days) + _REDATED_WITHIN))
    async with database.read() as connection:
        booked = await connection.execute(ENTRIES.where(near.condition()))
        earlier = await connection.execute(
            live_rows(matches, book_id).with_only_columns(*matches.c["entry_id", "fingerprint"])
        )
    return await asyncio.to_thread(lambda: _sorted(rows, list(_sides(map(as_entry, booked), earlier))))


async def find_imported(connection: AsyncConnection, book_id: int, told: Entry, account_id: int | None) -> Entry | None:
    """The statement's row for what a bank message tells of. `account_id` is None if the message names none."""
    posted = Period(told.date - max(_DRIFTS), told.date - min(_DRIFTS))
    ways = (_way(-1), _way(1)) if told.kind == "transfer" else _way(-1 if told.kind == "expense" else 1)
    for row in await find_entries(
        connection, Filter(book_id, period=posted, about=[Subject(accounts=[account_id])] if account_id else [])
    ):
        if row.amount == told.amount and (row.fingerprint or "").startswith(ways) and _resemblance(row, told):
            return row
    return None


def _sides(booked: Iterable[Entry], earlier: Iterable[tuple[int, str]]) -> Iterator[_Side]:
    matched = defaultdict(list)
    for entry_id, mark in earlier:
        matched[entry_id].append(mark)
    for entry in booked:
        marks = [entry.fingerprint or "", *matched.get(entry.id, ())]
        for posting in entry.postings:
            if posting.account_id and entry.kind not in ("opening", "adjustment"):
                minor = posting.amount.minor
                yield _Side(entry, posting.account_id, minor, [mark for mark in marks if mark.startswith(_way(minor))])


def _sorted(rows: Sequence[Entry], sides: Sequence[_Side]) -> Sorted:
    unseen = _unseen(rows, sides)
    alike = defaultdict(list)
    for side in sides:
        if not side.taken:
            alike[side.account_id, side.minor, side.entry.date].append(side)
    new, matched = unseen, []
    for drift in _DRIFTS if alike else ():
        waiting, new = new, []
        for row in waiting:
            minor = -row.amount.minor if row.source_id else row.amount.minor
            if found := _take(row, alike.get((row.account_id or 0, minor, row.date + drift), [])):
                matched.append((found.id, row.fingerprint or ""))
            else:
                new.append(row)
    return Sorted(new, matched, len(rows) - len(unseen))


def _unseen(rows: Sequence[Entry], sides: Sequence[_Side]) -> list[Entry]:
    marked: dict[tuple[int | None, str | None], list[_Side]] = defaultdict(list)
    for side in sides:
        for mark in side.fingerprints:
            marked[side.account_id, mark].append(side)
    unseen = []
    for row in rows:
        if same := marked.get((row.account_id, row.fingerprint)):
            same.pop().taken = True
        else:
            unseen.append(row)
    return unseen


def _take(row: Entry, sides: list[_Side]) -> Entry | None:
    places = range(max(0, len(sides) - _MOST_COMPARED), len(sides))
    likeness, at = max(((_likeness(row, sides[at]), at) for at in places), default=(0, 0))
    return sides.pop(at).entry if likeness else None


def _likeness(row: Entry, side: _Side) -> int:
    """Zero when they are two things."""
    entry = side.entry
    if side.fingerprints:  # the same row in another of the bank's formats, or another row
        words, noted = set(stems(row.note)), set(stems(entry.note))
        has_other_id = _BY_BANK_ID in (row.fingerprint or "") and _BY_BANK_ID in "".join(side.fingerprints)
        return int(not has_other_id and entry.date == row.date and (words <= noted or noted <= words))
    return _resemblance(row, entry)


def _resemblance(row: Entry, entry: Entry) -> int:
    categories = {row.category, entry.category}
    if set(stems(row.note)) & set(stems(entry.note)) or len(categories) == 1:
        return 2
    return int("other" in categories or categories <= _GOODS)


def _way(minor: int) -> str:
    return "out" if minor < 0 else "in"
