"""Stages the file's transactions that the book lacks, and what else its balances need to come out as stated."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from storage.books.actions import Values, live_rows, overwrite
from storage.books.rows import ENTRIES, as_entry
from storage.books.tags import as_tags
from storage.money import Money
from storage.records import Account, Entry, EntryKind
from storage.restore.accounts import Accounts
from storage.restore.format import Transaction
from storage.restore.history import replaced_entries
from storage.restore.known import CATEGORISED, Booked, sort_out
from storage.schema.books import assertions, entries
from storage.staging import CHUNK, Staging


@dataclass(frozen=True)
class Sorted:
    new: list[Entry]  # with the file's ids
    known: int
    ids: dict[int, int]  # from the file's to the book's
    gaps: dict[Account, Entry]  # for each stated balance that the file's transactions do not explain


async def sort_entries(
    listed: Sequence[Transaction], accounts: Accounts, staging: Staging, today: date, *, is_own: bool
) -> Sorted:
    given = []
    for number, transaction in enumerate(listed):
        given.append(await _entry(transaction, accounts))
        if number % CHUNK == 0:
            await asyncio.sleep(0)  # other users' turns run meanwhile
    book_id = staging.thread.book.id
    async with staging.database.read() as connection:
        rows = await connection.execute(
            ENTRIES.where(entries.c.book_id == book_id, entries.c.live).order_by(entries.c.id)
        )
        stated = {(row.account_id, row.date) for row in await connection.execute(live_rows(assertions, book_id))}
        replaced = await replaced_entries(connection, book_id)
    booked = await asyncio.to_thread(list, map(as_entry, rows))
    new, ids = await asyncio.to_thread(sort_out, given, Booked(booked, stated, is_own, replaced))
    gaps = await asyncio.to_thread(dict, _gaps(accounts, given, new, booked, today))
    return Sorted(new, len(given) - len(new), ids, gaps)


async def stage_entries(found: Sorted, staging: Staging) -> dict[int, int]:
    """Returns the book's ids for all of the file's entries."""
    apart = await asyncio.to_thread(
        list, (replace(one, part_of=None, role=None) if one.part_of else one for one in found.new)
    )
    await staging.add_entries([*apart, *found.gaps.values()])
    staged = await staging.ids(entries)
    links = await asyncio.to_thread(list, _links(found.new, staged))
    for done in range(0, len(links), CHUNK):
        async with staging.database.write() as connection:
            await overwrite(connection, entries, links[done : done + CHUNK])
    return found.ids | dict(zip((entry.id for entry in found.new), staged, strict=False))


def _links(new: Sequence[Entry], staged: Sequence[int]) -> Iterator[tuple[list[int], Values]]:
    """A part whose main entry does not come with it, or in its currency, stands alone."""
    pairs = list(zip(new, staged, strict=False))
    mains = {(entry.id, entry.amount.currency): row_id for entry, row_id in pairs if not entry.part_of}
    for entry, row_id in pairs:
        if entry.part_of and (main_id := mains.get((entry.part_of, entry.amount.currency))):
            yield [row_id], {"part_of": main_id, "role": entry.role or "item"}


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
        category=(listed.category or "other") if kind in CATEGORISED else None,
        note=listed.note or "",
        fingerprint=listed.fingerprint,
        id=listed.id or 0,
        payee=listed.payee or None,
        tags=as_tags(listed.tags),
        origin=listed.origin,
        foreign=listed.foreign,
        estimated=listed.estimated,
        part_of=listed.transaction_id if listed.transaction_id != listed.id else None,
        role=listed.role if listed.transaction_id not in (None, listed.id) else None,
        bill=listed.whole_bill,
    )


def _is_outgoing(listed: Transaction, account: Account) -> bool:
    if listed.kind in CATEGORISED:
        return listed.kind in ("expense", "sent")
    if listed.direction:
        return listed.direction == "out"
    return listed.kind in ("transfer", "exchange") or account.type == "card"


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
            amount = Money(abs(gap), account.currency)
            yield account, Entry(kind, amount, day, source_id, target_id, fingerprint=mark, origin="restored")


def _flows(given: Iterable[Entry]) -> Mapping[int | None, int]:
    moved: Counter[int | None] = Counter()
    for entry in given:
        for posting in entry.postings:
            moved[posting.account_id] += posting.amount.minor
    return moved
