"""All of a user's data, as the plain values of a JSON export."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import BigInteger, Column, Row, Select, Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import among, live_rows
from storage.books.assertions import PLACE
from storage.books.categories import live_rows_with_category, read_categories
from storage.books.filters import Filter
from storage.books.ledger import read_accounts
from storage.books.rows import ENTRIES, as_entry
from storage.database import Database
from storage.money import Money, karat_of
from storage.records import BUILT_IN_CATEGORIES, Account, Category, Posting
from storage.schema import UNDOABLE
from storage.schema.books import accounts, assertions, books, categories, entries
from storage.schema.people import users
from storage.schema.talk import messages, sessions
from storage.talk.threads import Thread

FORMAT, VERSION = "daftar", 2
Item = dict[str, Any]

# Each is a list under its own name, so a new table is exported without a word here.
LISTS = [table for table in UNDOABLE if table not in (accounts, categories, entries)]
_BOOKKEEPING = ("book_id", "action_id", "user_id", "thread_id", "live")
_SNAPSHOT = {"sqlite": "BEGIN", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
_BATCH = 1000
_SAID = select(*messages.c["role", "text", "at", "session_id", "aside"], sessions.c.note).join(sessions)


@dataclass(frozen=True)
class Streamed:
    """A list that is read a batch at a time, by a thread other than the event loop's."""

    ids: Sequence[int]
    fetch: Callable[[Sequence[int]], Iterable[Item]]

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Item]:
        for done in range(0, len(self.ids), _BATCH):
            yield from self.fetch(self.ids[done : done + _BATCH])


@contextlib.asynccontextmanager
async def export_data(
    database: Database, thread: Thread, *, with_messages: bool, only: Filter | None = None
) -> AsyncIterator[Item]:
    """Its `Streamed` lists can be read while this is open. `only` chooses among the transactions."""
    book_id = thread.book.id
    async with _snapshot(database) as connection:
        known = await read_accounts(connection, book_id)
        booked = ENTRIES.order_by(entries.c.date, PLACE, entries.c.id)
        booked = booked.where(only.condition()) if only else booked
        as_transaction = partial(_transaction, known={account.id: account for account in known})
        data = {
            "format": FORMAT,
            "version": VERSION,
            "settings": await _settings(connection, thread),
            **_accounts(known),
            "categories": _categories(await read_categories(connection, book_id)),
            "transactions": await _streamed(connection, entries, booked, book_id, as_transaction),
        }
        for table in LISTS:
            data[table.name] = await _streamed(
                connection, table, _listed(table, book_id), book_id, partial(_item, table)
            )
        talk = _SAID.order_by(messages.c.at, messages.c.id)
        data["messages"] = (
            await _streamed(connection, messages, talk, thread.user.id, _message) if with_messages else []
        )
        yield data


def own_columns(table: Table) -> dict[str, Column[Any]]:
    """By their keys in an export, which names a category instead of giving its id."""
    own = (column for column in table.c if column.name not in _BOOKKEEPING)
    return {"category" if column.name == "category_id" else column.name: column for column in own}


def holds_money(column: Column[Any]) -> bool:
    """Minor units of its row's currency."""
    return isinstance(column.type, BigInteger) and "currency" in column.table.c and not column.name.endswith("id")


async def _streamed(
    connection: AsyncConnection,
    table: Table,
    query: Select[*tuple[Any, ...]],
    owner_id: int,
    as_item: Callable[[Row[Any]], Item],
) -> Streamed:
    theirs = (table.c.book_id == owner_id) & table.c.live if table in UNDOABLE else table.c.user_id == owner_id
    found = await connection.scalars(query.with_only_columns(table.c.id).where(theirs))
    loop = asyncio.get_running_loop()

    def fetch(ids: Sequence[int]) -> Iterable[Item]:
        reading = connection.execute(query.where(among(connection, table.c.id, ids)))
        return map(as_item, asyncio.run_coroutine_threadsafe(reading, loop).result())

    return Streamed(found.all(), fetch)


def _listed(table: Table, book_id: int) -> Select[*tuple[Any, ...]]:
    if table is assertions:  # the entry that it comes after must be one that is in the file
        same_day = entries.c.book_id == book_id, entries.c.date == assertions.c.date, entries.c.live
        covered = select(entries.c.id).where(*same_day, assertions.c.after_id >= PLACE)
        last = covered.order_by(PLACE.desc(), entries.c.id.desc()).limit(1)
        others = (column for column in assertions.c if column is not assertions.c.after_id)
        in_order = live_rows(table, book_id).order_by(None).order_by(*table.c["date", "after_id", "id"])
        return in_order.with_only_columns(*others, last.scalar_subquery().label("after_id"))
    return (live_rows_with_category if "category_id" in table.c else live_rows)(table, book_id)


def _item(table: Table, row: Row[Any]) -> Item:
    def plain(column: Column[Any], value: Any) -> Any:
        is_money = value is not None and holds_money(column)
        return str(Money(value, row.currency).amount) if is_money else to_jsonable_python(value)

    return {key: plain(column, row._mapping[key]) for key, column in own_columns(table).items()}


@contextlib.asynccontextmanager
async def _snapshot(database: Database) -> AsyncIterator[AsyncConnection]:
    """All that it reads is of one moment, and no writer waits for it."""
    async with database.read() as connection:
        await connection.exec_driver_sql(_SNAPSHOT[connection.dialect.name])
        try:
            yield connection
        finally:
            await connection.exec_driver_sql("ROLLBACK")


async def _settings(connection: AsyncConnection, thread: Thread) -> Item:
    query = select(*users.c["name", "language", "timezone", "created_at"], *books.c["currency", "payday", "noticing"])
    row = (await connection.execute(query.join(books).where(books.c.id == thread.book.id))).one()
    return dict(to_jsonable_python(row._asdict()))


def _accounts(known: Iterable[Account]) -> dict[str, list[Item]]:
    lists: dict[str, list[Item]] = {"accounts": [], "closed_accounts": [], "debts": [], "holdings": []}
    for account in known:
        held = {"currency": account.currency, "balance": _figure(account.balance)}
        if account.type == "debt":
            lists["debts"].append({"id": account.id, "person": account.name, **held})
        elif account.type == "gold":
            weighed = {"karat": karat_of(account.currency), "grams": held["balance"]}
            lists["holdings"].append({"id": account.id, "name": account.name, **weighed})
        else:
            named = {"id": account.id, "name": account.name, "type": account.type}
            item = {**named, **held, "digits": account.digits, "preference": account.preference}
            days = {"statement_day": account.statement_day, "due_day": account.due_day}
            item |= _those_set({"credit_limit": _figure(account.credit_limit), **days, "lender": account.lender})
            lists["closed_accounts" if account.closed else "accounts"].append(item)
    return lists


def _categories(known: Sequence[Category]) -> list[Item]:
    names = {category.id: category.name for category in known}
    own = (category for category in known if category.name not in BUILT_IN_CATEGORIES)
    return [{"id": one.id, "name": one.name, "parent": names.get(one.parent_id or 0)} for one in own]


def _transaction(row: Row[Any], known: Mapping[int, Account]) -> Item:
    entry = as_entry(row)
    first, *others = (known[side] for side in (entry.source_id, entry.target_id) if side)
    second = others[0] if others else None
    seldom = {
        "to_account_type": second and second.type,
        "received": _figure(entry.received),
        "received_currency": entry.received and entry.received.currency,
        "foreign_amount": _figure(entry.foreign),
        "foreign_currency": entry.foreign and entry.foreign.currency,
        "estimated": entry.estimated,
        "payee": entry.payee,
        "transaction_id": entry.part_of,
        "role": entry.role,
        "bill": _figure(entry.bill),
        "fingerprint": entry.fingerprint,
    }
    return {
        "id": entry.id,
        "date": entry.date.isoformat(),
        "kind": entry.kind,
        "amount": _figure(entry.amount),
        "currency": entry.amount.currency,
        "category": entry.category,
        "account": first.name,
        "to_account": second and second.name,
        "note": entry.note,
        "tags": list(entry.tags),
        "origin": entry.origin,
        "direction": "out" if entry.source_id else "in",
        "account_type": first.type,
        **_those_set(seldom),
        "postings": [_posting(posting) for posting in entry.postings],
    }


def _posting(posting: Posting) -> Item:
    return {"account_id": posting.account_id, "amount": _figure(posting.amount), "currency": posting.amount.currency}


def _message(row: Row[Any]) -> Item:
    said = {"role": row.role, "text": row.text, "at": row.at.isoformat(), "session_id": row.session_id}
    return said | _those_set({"session_note": row.note, "aside": row.aside})


def _figure(money: Money | None) -> str | None:
    return None if money is None else str(money.amount)


def _those_set(values: Item) -> Item:
    return {key: value for key, value in values.items() if value}
