"""All of a user's data, as the plain values of a JSON export."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import BigInteger, Column, Row, Select, Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import live_rows
from storage.books.entries import as_entry
from storage.books.ledger import read_accounts
from storage.database import Database
from storage.money import Money
from storage.records import Account, Entry
from storage.schema import UNDOABLE
from storage.schema.books import accounts, books, entries
from storage.schema.people import users
from storage.schema.talk import messages, sessions
from storage.talk.threads import Thread

FORMAT, VERSION = "daftar", 1
Item = dict[str, Any]

# Each is a list under its own name, so a new table is exported without a word here.
LISTS = [table for table in UNDOABLE if table not in (accounts, entries)]
_BOOKKEEPING = ("book_id", "action_id", "user_id", "thread_id", "live")
_SNAPSHOT = {"sqlite": "BEGIN", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


async def export_data(database: Database, thread: Thread, *, with_messages: bool) -> Item:
    book_id = thread.book.id
    async with _snapshot(database) as connection:
        settings = await _settings(connection, thread)
        known = await read_accounts(connection, book_id)
        booked = await connection.execute(
            live_rows(entries, book_id).order_by(None).order_by(entries.c.date, entries.c.id)
        )
        lists = {table: await connection.execute(live_rows(table, book_id)) for table in LISTS}
        talk = await connection.execute(_talk(thread.user.id)) if with_messages else ()

    def written() -> Item:
        by_id = {account.id: account for account in known}
        return {
            "format": FORMAT,
            "version": VERSION,
            "settings": settings,
            **_accounts(known),
            "transactions": [_transaction(as_entry(row), by_id) for row in booked],
            **{table.name: [as_item(table, row) for row in rows] for table, rows in lists.items()},
            "messages": [_message(row) for row in talk],
        }

    return await asyncio.to_thread(written)


def own_columns(table: Table) -> list[Column[Any]]:
    return [column for column in table.c if column.name not in _BOOKKEEPING]


def holds_money(column: Column[Any]) -> bool:
    """Minor units of its row's currency."""
    return isinstance(column.type, BigInteger) and "currency" in column.table.c and not column.name.endswith("id")


def as_item(table: Table, row: Row[Any]) -> Item:
    def plain(column: Column[Any], value: Any) -> Any:
        is_money = value is not None and holds_money(column)
        return str(Money(value, row.currency).amount) if is_money else to_jsonable_python(value)

    return {column.name: plain(column, row._mapping[column]) for column in own_columns(table)}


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
    query = select(*users.c["name", "language", "timezone", "created_at"], *books.c["currency", "payday"])
    row = (await connection.execute(query.join(books).where(books.c.id == thread.book.id))).one()
    return dict(to_jsonable_python(row._asdict()))


def _accounts(known: Iterable[Account]) -> dict[str, list[Item]]:
    lists: dict[str, list[Item]] = {"accounts": [], "closed_accounts": [], "debts": []}
    for account in known:
        held = {"currency": account.currency, "balance": str(account.balance.amount)}
        if account.type == "debt":
            lists["debts"].append({"id": account.id, "person": account.name, **held})
        else:
            named = {"id": account.id, "name": account.name, "type": account.type}
            item = {**named, **held, "digits": account.digits, "preference": account.preference}
            lists["closed_accounts" if account.closed else "accounts"].append(item)
    return lists


def _transaction(entry: Entry, known: Mapping[int, Account]) -> Item:
    first, *others = (known[side] for side in (entry.source_id, entry.target_id) if side)
    second = others[0] if others else None
    seldom = {
        "to_account_type": second and second.type,
        "received": entry.received and str(entry.received.amount),
        "received_currency": entry.received and entry.received.currency,
        "fingerprint": entry.fingerprint,
    }
    return {
        "id": entry.id,
        "date": entry.date.isoformat(),
        "kind": entry.kind,
        "amount": str(entry.amount.amount),
        "currency": entry.amount.currency,
        "category": entry.category,
        "account": first.name,
        "to_account": second and second.name,
        "note": entry.note,
        "direction": "out" if entry.source_id else "in",
        "account_type": first.type,
        **{key: value for key, value in seldom.items() if value},
        "postings": [
            {"account_id": one.account_id, "amount": str(one.amount.amount), "currency": one.amount.currency}
            for one in entry.postings
        ],
    }


def _talk(user_id: int) -> Select[Any]:
    said = select(*messages.c["role", "text", "at", "session_id", "aside"], sessions.c.note).join(sessions)
    return said.where(messages.c.user_id == user_id).order_by(messages.c.at, messages.c.id)


def _message(row: Row[Any]) -> Item:
    said = {"role": row.role, "text": row.text, "at": row.at.isoformat(), "session_id": row.session_id}
    return said | {key: value for key, value in (("session_note", row.note), ("aside", row.aside)) if value}
