"""Tells which of a statement's rows the book holds already. One entry stands for one row, so twins stay two."""

import asyncio
import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from rapidfuzz.distance import OSA
from sqlalchemy import ColumnElement, or_, select

from locales.stemming import stems
from storage.books.rows import ENTRIES, as_entry
from storage.database import Database
from storage.money import Money
from storage.records import Entry
from storage.schema.books import actions, entries
from storage.schema.files import matches

# From a row's date to its entry's, the likeliest first: a bank posts a payment up to a few days late.
DRIFTS = [timedelta(days) for days in (0, -1, -2, -3, 1)]
_CLEARING = (0, -1, 1, -2, 2, -3, 3)  # days between the two sides of a move, the likeliest first
_REDATED_WITHIN = timedelta(31)
_MOST_SPANS = 50
_MOST_COMPARED = 30  # of entries alike in day and amount, which keeps the time linear
_MOST_DIFFERENCES = 100
_CLOSE = 0.1  # of the amount
# What one shop may sell, so that "lunch" can be a supermarket's row.
_GOODS = frozenset(("food", "groceries", "shopping"))
_BY_BANK_ID = "#"

_Marks = Counter[str | None]


@dataclass(frozen=True, slots=True)
class Sorted:
    new: list[Entry]
    matched: list[tuple[int, str]]  # an entry's id, and the fingerprint of the row that it now stands for
    seen: int  # rows that an earlier statement brought
    deleted: int = 0  # rows that were imported before, and whose entries were deleted since
    withdrawn: list[int] = field(default_factory=list)  # entries for rows that the bank has corrected since
    # Entries that the statement lacks, each with the place in `new` of a row that may be the same payment.
    differences: list[tuple[int, int | None]] = field(default_factory=list)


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


async def sort_out(
    database: Database,
    book_id: int,
    rows: Sequence[Entry],
    corrections: Sequence[tuple[date, str]],
    purses: Collection[int],
) -> Sorted:
    """`rows` each have a fingerprint, and the statement's account as their only side.

    `corrections` name bank ids. A row that was imported into one of the `purses` of cash is known whatever its account.
    """
    if not (days := {*(row.date for row in rows), *(day for day, _ in corrections)}):
        return Sorted([], [], 0)
    in_reach = (entries.c.book_id == book_id) & _around(days)
    near = in_reach & entries.c.live
    deleted = select(entries.c.fingerprint).join(actions).where(in_reach, ~entries.c.live, ~actions.c.undone)
    marks = select(*matches.c["entry_id", "fingerprint"]).join(entries, entries.c.id == matches.c.entry_id)
    async with database.read() as connection:
        booked = await connection.execute(ENTRIES.where(near))
        earlier = (await connection.execute(marks.where(near, matches.c.live))).all()
        unwanted = Counter(await connection.scalars(deleted.where(entries.c.origin == "statement")))
    unwanted.subtract(mark for _, mark in earlier)  # Such a row made way for an entry that stands for it.
    corrected = {bank_id for _, bank_id in corrections}
    return await asyncio.to_thread(
        lambda: _sorted(rows, list(_sides(map(as_entry, booked), earlier)), corrected, purses, unwanted)
    )


def resemblance(row: Entry, entry: Entry) -> int:
    """2 if a word or the category is shared, 0 if their categories contradict each other."""
    categories = {row.category, entry.category}
    if set(stems(row.note)) & set(stems(entry.note)) or (len(categories) == 1 and row.category != "other"):
        return 2
    return int("other" in categories or categories <= _GOODS)


def replaces_estimate(told: Entry, entry: Entry) -> bool:
    """Whether what a bank tells is the real sum of a purchase abroad."""
    if not entry.estimated or (told.kind, told.amount.currency) != (entry.kind_paid_as, entry.amount.currency):
        return False
    return abs(entry.amount.minor - told.amount.minor) <= _CLOSE * told.amount.minor and resemblance(told, entry) > 0


def _around(days: Iterable[date]) -> ColumnElement[bool]:
    spans: list[list[date]] = []
    for day in sorted(days):
        if spans and (day - _REDATED_WITHIN <= spans[-1][1] or len(spans) == _MOST_SPANS):
            spans[-1][1] = day + _REDATED_WITHIN
        else:
            spans.append([day - _REDATED_WITHIN, day + _REDATED_WITHIN])
    return or_(*(entries.c.date.between(start, end) for start, end in spans))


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


def _sorted(
    rows: Sequence[Entry], sides: Sequence[_Side], corrected: set[str], purses: Collection[int], unwanted: _Marks
) -> Sorted:
    unseen = _unseen(rows, sides, purses)
    # Whoever deleted all of a file's rows, and sends it again, wants them back.
    wanted = _without(unwanted, unseen) or (unseen if len(unseen) == len(rows) else [])
    withdrawn = [side for side in sides if not side.taken and _is_corrected(side, corrected)]
    for side in withdrawn:
        side.taken = True
    alike = defaultdict(list)
    for side in sides:
        if not side.taken:
            alike[side.account_id, side.minor, side.entry.date].append(side)
    new, matched = wanted, []
    for drift in DRIFTS if alike else ():
        waiting, new = new, []
        for row in waiting:
            if found := _take(row, alike.get((row.account_id or 0, _signed(row), row.date + drift), [])):
                matched.append((found.id, row.fingerprint or ""))
            else:
                new.append(row)
    new, estimates = _over_estimates(new, [side for side in sides if side.entry.estimated and not side.taken])
    withdrawn += estimates
    left = [side for side in sides if not side.taken]
    moves = _own_moves(new, left)
    differences = _differences(rows, new, [side for side in left if not side.fingerprints], set(moves.values()))
    seen, deleted = len(rows) - len(unseen), len(unseen) - len(wanted)
    gone = [side.entry.id for side in withdrawn]
    return Sorted(new, matched, seen, deleted, gone, [*moves.items(), *differences][:_MOST_DIFFERENCES])


def _without(unwanted: _Marks, rows: Sequence[Entry]) -> list[Entry]:
    kept = []
    for row in rows:
        unwanted[row.fingerprint] -= 1
        if unwanted[row.fingerprint] < 0:
            kept.append(row)
    return kept


def _own_moves(new: Sequence[Entry], left: Sequence[_Side]) -> dict[int, int]:
    """Entries of other statements, each with the place of a row that may be its other side, though neither says so."""
    unexplained = defaultdict(list)
    for side in left:
        if side.entry.origin == "statement" and side.entry.category == "other":
            unexplained[side.entry.date, side.minor, side.entry.amount.currency].append(side)
    moves: dict[int, int] = {}
    for at, row in enumerate(new if unexplained else ()):
        days = (row.date + timedelta(days) for days in _CLEARING if row.category == "other")
        near = (side for day in days for side in unexplained[day, -_signed(row), row.amount.currency][:_MOST_COMPARED])
        if far := next((one for one in near if one.account_id != row.account_id and one.entry.id not in moves), None):
            moves[far.entry.id] = at
    return moves


def _over_estimates(rows: Sequence[Entry], estimates: Sequence[_Side]) -> tuple[list[Entry], list[_Side]]:
    """A row that tells an estimate's real sum takes its place, and keeps the user's words for it."""
    new = list(rows)
    for side in estimates:
        entry = side.entry
        near = (
            at for at, row in enumerate(new) if row.source_id == side.account_id and entry.date - row.date in DRIFTS
        )
        fitting = [at for at in near if not new[at].foreign and replaces_estimate(new[at], entry)]
        if fitting:
            at = min(fitting, key=lambda at: abs(new[at].amount.minor - entry.amount.minor))
            kept = {name: getattr(entry, name) for name in ("kind", "category", "note", "tags", "foreign")}
            new[at], side.taken = replace(new[at], **kept), True
    return new, [side for side in estimates if side.taken]


def _is_corrected(side: _Side, bank_ids: set[str]) -> bool:
    day, currency = side.entry.date, side.entry.amount.currency
    return any(fingerprint(day, Money(side.minor, currency), "", one) in side.fingerprints for one in bank_ids)


def _unseen(rows: Sequence[Entry], sides: Sequence[_Side], purses: Collection[int]) -> list[Entry]:
    marked: dict[tuple[int | None, str | None], list[_Side]] = defaultdict(list)
    for side in sides:
        for mark in side.fingerprints:
            marked[side.account_id, mark].append(side)
    unseen = []
    for row in rows:
        places = (marked.get((account_id, row.fingerprint)) for account_id in (row.account_id, *purses))
        if same := next(filter(None, places), None):
            same.pop().taken = True
        else:
            unseen.append(row)
    return unseen


def _take(row: Entry, sides: list[_Side]) -> Entry | None:
    places = range(max(0, len(sides) - _MOST_COMPARED), len(sides))
    likeness, at = max(((_likeness(row, sides[at]), at) for at in places), default=(0, 0))
    if not likeness:
        return None
    sides[at].taken = True
    return sides.pop(at).entry


def _likeness(row: Entry, side: _Side) -> int:
    """Zero when they are two things."""
    entry = side.entry
    if side.fingerprints:  # the same row in another of the bank's formats, or another row
        words, noted = set(stems(row.note)), set(stems(entry.note))
        has_other_id = _BY_BANK_ID in (row.fingerprint or "") and _BY_BANK_ID in "".join(side.fingerprints)
        return int(not has_other_id and entry.date == row.date and (words <= noted or noted <= words))
    return resemblance(row, entry)


def _differences(
    rows: Sequence[Entry], new: Sequence[Entry], left: list[_Side], paired: set[int]
) -> list[tuple[int, int | None]]:
    """Near misses first. Others count only within the statement's own days and accounts."""
    homes, days = {row.account_id for row in rows}, [row.date for row in rows]
    first, last = min(days, default=date.max), max(days, default=date.min)
    by_day: dict[date, list[int]] = defaultdict(list)
    for at, row in enumerate(new if left else ()):
        if at not in paired:
            by_day[row.date].append(at)
    near: list[tuple[int, int | None]] = []
    lacking: dict[int, None] = {}
    for side in sorted(left, key=lambda side: side.account_id not in homes):
        places = [at for drift in DRIFTS for at in by_day.get(side.entry.date - drift, ())[:_MOST_COMPARED]]
        found = [at for at in places if _is_a_near_miss(new[at], side)]
        if found and len(near) < _MOST_DIFFERENCES:
            best = min(found, key=lambda at: abs(_signed(new[at]) - side.minor))
            by_day[new[best].date].remove(best)
            near.append((side.entry.id, best))
        elif side.account_id in homes and first <= side.entry.date <= last:
            lacking[side.entry.id] = None
    return [*near, *lacking.items()]


def _is_a_near_miss(row: Entry, side: _Side) -> bool:
    """A sum that is mistyped, rounded, or booked in another account. The further off, the closer its words must be."""
    entry, ours, theirs = side.entry, side.entry.amount.minor, row.amount.minor
    if (entry.kind_paid_as, entry.amount.currency) != (row.kind, row.amount.currency) or entry.kind == "transfer":
        return False
    is_swapped = sorted(str(ours)) == sorted(str(theirs)) and OSA.distance(str(ours), str(theirs)) == 1
    if side.account_id != row.account_id:
        return (ours == theirs or is_swapped) and resemblance(row, entry) > is_swapped
    return (is_swapped or abs(ours - theirs) <= _CLOSE * theirs) and resemblance(row, entry) > (not is_swapped)


def _signed(row: Entry) -> int:
    return -row.amount.minor if row.source_id else row.amount.minor


def _way(minor: int) -> str:
    return "out" if minor < 0 else "in"
