"""Stages the file's transactions that the book lacks, and what else its balances need to come out as stated."""

import asyncio
import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from storage.books.actions import live_rows
from storage.books.entries import as_entry
from storage.money import Money
from storage.records import Account, Entry, EntryKind
from storage.restore.accounts import Accounts
from storage.restore.format import Transaction
from storage.schema.books import entries
from storage.staging import CHUNK, Staging

_CATEGORISED = ("expense", "income", "refund")


@dataclass(frozen=True)
class StagedEntries:
    added: int
    known: int
    balanced: list[Account]  # whose stated balance the file's transactions do not explain
    ids: dict[int, int]  # from the file's to the book's
    categories: set[str | None]  # of those added


async def stage_entries(
    listed: Sequence[Transaction], accounts: Accounts, staging: Staging, today: date, *, is_own: bool
) -> StagedEntries:
    given = []
    for number, transaction in enumerate(listed):
        given.append(await _entry(transaction, accounts))
        if number % CHUNK == 0:
            await asyncio.sleep(0)  # other users' turns run meanwhile
    async with staging.database.read() as connection:
        rows = await connection.execute(live_rows(entries, staging.thread.book.id))
    booked = await asyncio.to_thread(list, map(as_entry, rows))
    new, ids = await asyncio.to_thread(_sort_out, given, booked, is_own)
    gaps = await asyncio.to_thread(dict, _gaps(accounts, given, new, booked, today))
    await staging.add_entries([*new, *gaps.values()])
    ids |= zip((entry.id for entry in new), await staging.ids(entries), strict=False)
    return StagedEntries(len(new), len(given) - len(new), list(gaps), ids, {entry.category for entry in new})


async def _entry(listed: Transaction, accounts: Accounts) -> Entry:
    """With the file's id."""
    kind: EntryKind = listed.kind
    if kind == "exchange" and not (listed.bought and listed.to_account):
        kind = "adjustment"  # what it bought is not told; the other account's balance makes up for it
    received = listed.bought if kind == "exchange" else None
    first = await accounts.find(listed.account, listed.currency, listed.account_type)
    source_id, target_id = (first.id, None) if _is_outgoing(listed, first) else (None, first.id)
    if listed.to_account and kind in ("transfer", "exchange", "loan"):
        currency = received.currency if received else listed.currency
        second = await accounts.find(listed.to_account, currency, listed.to_account_type)
        source_id, target_id = first.id, second.id
    return Entry(
        kind=kind,
        amount=Money.of(listed.amount, listed.currency),
        date=listed.date,
        source_id=source_id,
        target_id=target_id,
        received=received,
        category=(listed.category or "other") if kind in _CATEGORISED else None,
        note=listed.note or "",
        fingerprint=listed.fingerprint,
        id=listed.id or 0,
    )


def _is_outgoing(listed: Transaction, account: Account) -> bool:
    if listed.kind in _CATEGORISED:
        return listed.kind == "expense"
    if listed.direction:
        return listed.direction == "out"
    return listed.kind in ("transfer", "exchange") or account.type == "card"


def _sort_out(given: Sequence[Entry], booked: Sequence[Entry], is_own: bool) -> tuple[list[Entry], dict[int, int]]:
    """The new entries, and the ids of the rest. In the user's own export, an id finds an entry corrected since."""
    same = {entry.id for entry in given} & {entry.id for entry in booked} if is_own else set()
    alike = defaultdict(list)
    for entry in reversed(booked):
        if entry.id not in same:
            alike[_identity(entry)].append(entry.id)
    new, ids = [], {entry_id: entry_id for entry_id in same}
    for entry in given:
        if entry.id not in same:
            if found := alike.get(_identity(entry)):
                ids[entry.id] = found.pop()
            else:
                new.append(entry)
    return new, ids


def _identity(entry: Entry) -> Hashable:
    """Only what every export tells: not the direction of a correction, nor a category, which may have changed."""
    kind = entry.kind if entry.kind in _CATEGORISED else None
    note = " ".join(entry.note.lstrip("'").split())  # as a spreadsheet may have left it
    return kind, entry.amount, entry.date, entry.account_id, note


def _gaps(
    accounts: Accounts, given: Sequence[Entry], new: Sequence[Entry], booked: Sequence[Entry], today: date
) -> Iterator[tuple[Account, Entry]]:
    """A whole history adds to what an account holds. A balance that comes without one replaces it, once."""
    explained, added = _flows(given), _flows(new)
    marks = {entry.fingerprint for entry in booked}
    first_day = min((entry.date for entry in given), default=today)
    for account, stated in accounts.stated.items():
        told = f"{account.name} {stated} {explained[account.id]}"
        mark = f"balance:{hashlib.sha256(told.encode()).hexdigest()[:16]}"
        gap = stated.minor - account.balance.minor - added[account.id]
        if gap and explained[account.id] != stated.minor and mark not in marks:
            source_id, target_id = (None, account.id) if gap > 0 else (account.id, None)
            kind: EntryKind = "opening" if account in accounts.opened else "adjustment"
            day = first_day if kind == "opening" else today
            yield account, Entry(kind, Money(abs(gap), account.currency), day, source_id, target_id, fingerprint=mark)


def _flows(given: Iterable[Entry]) -> Mapping[int | None, int]:
    moved: Counter[int | None] = Counter()
    for entry in given:
        for posting in entry.postings:
            moved[posting.account_id] += posting.amount.minor
    return moved
