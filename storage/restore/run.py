"""Stages all that an export holds and the book lacks. What the book holds already is left as it is."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import Table, select

from storage.books.actions import live_rows
from storage.books.ledger import read_accounts
from storage.export import LISTS, holds_money, own_columns
from storage.money import AmountError, Money
from storage.records import Account
from storage.restore.accounts import Accounts
from storage.restore.categories import learn_former_names, stage_categories
from storage.restore.entries import Sorted, sort_entries, stage_entries
from storage.restore.format import Assertion, ExportFile, InvalidExportError, Item
from storage.restore.history import former_names
from storage.restore.messages import stage_messages
from storage.schema import books as tables
from storage.schema.people import users
from storage.staging import Staging
from storage.talk.facts import is_noticing

# For each table, from the file's ids to the book's.
Ids = dict[str, dict[int, int]]
_LISTED_UNDER = {"debt": "debts", "gold": "holdings"}


@dataclass(frozen=True)
class Restored:
    added: dict[str, int]  # by the list's name
    known: int  # transactions that the book held already
    balanced: list[Account]
    settings: dict[str, str | int]  # those that differ


async def stage_export(file: ExportFile, staging: Staging, today: date) -> Restored:
    user, book = staging.thread.user, staging.thread.book
    async with staging.database.read() as connection:
        former = await former_names(connection, book.id, tables.accounts)
        accounts = Accounts(await read_accounts(connection, book.id), former, staging)
        is_own = file.settings.created_at == await connection.scalar(select(users.c.created_at).filter_by(id=user.id))
        noticing = await is_noticing(connection, book.id)
    await accounts.take_listed(file, is_own=is_own)
    found = await sort_entries(file.transactions, accounts, staging, today, is_own=is_own)
    opened = Counter(_LISTED_UNDER.get(account.type, "accounts") for account in accounts.opened)
    added = {"accounts": 0, "transactions": len(found.new), **opened}
    await learn_former_names(staging)
    added["categories"] = await stage_categories(file, {entry.category for entry in found.new}, staging)
    ids: Ids = {"accounts": accounts.ids, "entries": await stage_entries(found, staging)}
    lists = _Lists(staging, ids, file.settings.currency or book.currency, is_own)
    for table in LISTS:
        added[table.name] = await lists.stage(table, _items(file, table, accounts, found))
    added["messages"] = await stage_messages(file.messages, staging)
    current = {"currency": book.currency, "payday": book.payday, "timezone": user.timezone, "noticing": noticing}
    settings = {name: new for name, old in current.items() if (new := getattr(file.settings, name)) not in (None, old)}
    return Restored(added, found.known, list(found.gaps), settings)


def _items(file: ExportFile, table: Table, accounts: Accounts, found: Sorted) -> Sequence[Item]:
    if table is tables.terms:
        return [term for term in file.terms if term.kind != "category"]  # as version 1 lists categories
    if table is tables.assertions:
        return list(_sound_assertions(file, accounts, found))
    items: Sequence[Item] = getattr(file, table.name)
    return items


def _sound_assertions(file: ExportFile, accounts: Accounts, found: Sorted) -> Iterator[Assertion]:
    """An assertion rewrites its correction, so it may have only one that comes with it, and is nothing else's."""
    free = {(one.id, one.account_id, one.date) for one in found.new if one.kind == "adjustment" and not one.part_of}
    currencies = {account.id: account.currency for account in accounts.stated}
    for stated in file.assertions:
        account_id = accounts.ids.get(stated.account_id)
        if account_id and currencies[account_id] == stated.currency:
            correction = (stated.entry_id or 0, account_id, stated.date)
            yield stated if correction in free else stated.model_copy(update={"entry_id": None})
            free.discard(correction)


@dataclass(frozen=True)
class _Lists:
    staging: Staging
    ids: Ids
    currency: str
    is_own: bool

    async def stage(self, table: Table, items: Sequence[Item]) -> int:
        """Returns how many were new, and notes the table's ids."""
        staging = self.staging
        placed = self.ids[table.name] = {}
        if not items:
            return 0
        async with staging.database.read() as connection:
            stored = (await connection.execute(live_rows(table, staging.thread.book.id))).mappings().all()
        same = {row["id"] for row in stored} & {item.id for item in items} if self.is_own else set()
        placed.update({row_id: row_id for row_id in same})
        identity, alike, new = items[0].identity, defaultdict(list), []
        for held in stored:
            if held["id"] not in same:
                alike[tuple(held[name] for name in identity)].append(held["id"])
        for item in items:
            if item.id in same or (row := self._row(table, item)) is None:
                continue
            if found := alike.get(tuple(row[name] for name in identity)):
                placed[item.id or 0] = found.pop()
            else:
                new.append((item.id or 0, row))
        here = {"thread_id": staging.thread.id} if "thread_id" in table.c else {}
        await staging.add(table, (row | here for _, row in new))
        placed.update(zip((listed_id for listed_id, _ in new), await staging.ids(table), strict=True))
        return len(new)

    def _row(self, table: Table, item: Item) -> dict[str, Any] | None:
        """None if it belongs to something that the file does not hold."""
        row = {column.name: getattr(item, key) for key, column in own_columns(table).items() if not column.primary_key}
        if "currency" in row:
            row["currency"] = row["currency"] or self.currency
        for name, value in row.items():
            column = table.c[name]
            if name == "category_id":
                row[name] = self.staging.category_ids.get(value)
            elif parent := column.info.get("refers_to"):
                row[name] = self.ids[parent].get(value, 0)
            elif column.foreign_keys:
                row[name] = self.ids[next(iter(column.foreign_keys)).column.table.name].get(value)
                if row[name] is None and not column.nullable:
                    return None
            elif isinstance(value, Decimal):
                row[name] = _minor(value, row, table) if holds_money(column) else str(value)
        return row


def _minor(amount: Decimal, row: Mapping[str, Any], table: Table) -> int:
    try:
        return Money.of(amount, row["currency"]).minor
    except AmountError:
        raise InvalidExportError("invalid", table.name, str(amount)) from None
