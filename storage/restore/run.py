"""Stages all that an export holds and the book lacks. What the book holds already is left as it is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import Table, select

from storage.books.actions import live_rows
from storage.books.ledger import read_accounts
from storage.export import LISTS, holds_money, own_columns
from storage.money import AmountError, Money
from storage.records import BUILT_IN_CATEGORIES, Account
from storage.restore.accounts import Accounts
from storage.restore.entries import stage_entries
from storage.restore.format import FEW, Budget, ExportFile, InvalidExportError, Item, Template, Term
from storage.restore.messages import stage_messages
from storage.schema.people import users
from storage.staging import Staging

# For each table, from the file's ids to the book's.
Ids = dict[str, dict[int, int]]


@dataclass(frozen=True)
class Restored:
    added: dict[str, int]  # by the list's name
    known: int  # transactions that the book held already
    balanced: list[Account]
    settings: dict[str, str | int]  # those that differ


async def stage_export(file: ExportFile, staging: Staging, today: date) -> Restored:
    user, book = staging.thread.user, staging.thread.book
    async with staging.database.read() as connection:
        accounts = Accounts(await read_accounts(connection, book.id), staging)
        is_own = file.settings.created_at == await connection.scalar(select(users.c.created_at).filter_by(id=user.id))
    await accounts.take_listed(file, is_own=is_own)
    booked = await stage_entries(file.transactions, accounts, staging, today, is_own=is_own)
    debts = sum(account.type == "debt" for account in accounts.opened)
    added = {"accounts": len(accounts.opened) - debts, "transactions": booked.added, "debts": debts}
    ids = {"accounts": accounts.ids, "entries": booked.ids}
    file = _with_categories(file, booked.categories)
    for table in LISTS:
        items = getattr(file, table.name)
        added[table.name] = await _stage_list(table, items, ids, file.settings.currency or book.currency, staging)
    added["messages"] = await stage_messages(file.messages, staging)
    current = {"currency": book.currency, "payday": book.payday, "timezone": user.timezone}
    settings = {name: new for name, old in current.items() if (new := getattr(file.settings, name)) not in (None, old)}
    return Restored(added, booked.known, booked.balanced, settings)


def _with_categories(file: ExportFile, of_entries: set[str | None]) -> ExportFile:
    """A CSV, or another program's file, uses categories that it does not list."""
    plans: list[Budget | Template] = [*file.budgets, *file.shortcuts, *file.schedules]
    used = of_entries | {plan.category for plan in plans}
    listed = {*BUILT_IN_CATEGORIES, *(term.phrase for term in file.terms if term.kind == "category")}
    unlisted = sorted(name for name in used - listed if name)
    if len(unlisted) > FEW:
        raise InvalidExportError("too_many", "category", str(FEW))
    terms = [Term(kind="category", phrase=name, value=name) for name in unlisted]
    return file.model_copy(update={"terms": [*file.terms, *terms]})


async def _stage_list(table: Table, items: Sequence[Item], ids: Ids, currency: str, staging: Staging) -> int:
    """Returns how many were new, and adds the table's ids to `ids`."""
    placed = ids[table.name] = {}
    if not items:
        return 0
    identity, held = items[0].identity, defaultdict(list)
    async with staging.database.read() as connection:
        for stored in (await connection.execute(live_rows(table, staging.thread.book.id))).mappings():
            held[tuple(stored[name] for name in identity)].append(stored["id"])
    new = []
    for item in items:
        if (row := _row(table, item, ids, currency)) is None:
            continue
        if same := held.get(tuple(row[name] for name in identity)):
            placed[item.id or 0] = same.pop()
        else:
            new.append((item.id or 0, row))
    here = {"thread_id": staging.thread.id} if "thread_id" in table.c else {}
    await staging.add(table, (row | here for _, row in new))
    placed.update(zip((listed_id for listed_id, _ in new), await staging.ids(table), strict=True))
    return len(new)


def _row(table: Table, item: Item, ids: Ids, currency: str) -> dict[str, Any] | None:
    """None if it belongs to something that the file does not hold."""
    row = {column.name: getattr(item, column.name) for column in own_columns(table) if not column.primary_key}
    if "currency" in row:
        row["currency"] = row["currency"] or currency
    for name, value in row.items():
        column = table.c[name]
        for key in column.foreign_keys:
            row[name] = ids[key.column.table.name].get(value)
            if row[name] is None and not column.nullable:
                return None
        if isinstance(value, Decimal):
            row[name] = _minor(value, row, table) if holds_money(column) else str(value)
    return row


def _minor(amount: Decimal, row: Mapping[str, Any], table: Table) -> int:
    try:
        return Money.of(amount, row["currency"]).minor
    except AmountError:
        raise InvalidExportError("invalid", table.name, str(amount)) from None
