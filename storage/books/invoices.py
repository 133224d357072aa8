"""An invoice is a debt on paper. Its payment is income, with a part that settles that much of the debt."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, live_rows
from storage.books.filters import Filter, Subject
from storage.books.queries import entries_by_id, find_entries
from storage.money import Money
from storage.records import Account, Entry
from storage.schema.books import invoices


@dataclass(slots=True)
class Invoice:
    entry: Entry
    client: Account
    due: date | None
    left: Money

    def is_late(self, today: date) -> bool:
        return bool(self.left and self.due and self.due < today)


async def add_invoice(action: Action, entry: Entry, due: date | None) -> None:
    await action.insert(invoices, entry_id=entry.id, due=due)


async def move_due_day(action: Action, entry: Entry, due: date) -> None:
    its_own = (invoices.c.book_id == action.book_id) & (invoices.c.entry_id == entry.id)
    await action.update_all(invoices, its_own, due=due)


async def read_invoices(connection: AsyncConnection, book_id: int, accounts: Mapping[int, Account]) -> list[Invoice]:
    """Oldest first, paid ones too."""
    dues = {row.entry_id: row.due for row in await connection.execute(live_rows(invoices, book_id))}
    found = [
        Invoice(entry, client, dues[entry.id], entry.amount)
        for entry in sorted(await entries_by_id(connection, book_id, list(dues)), key=lambda one: one.date)
        if (client := accounts.get(entry.target_id or 0)) and client.type == "debt"
    ]
    if not (clients := {invoice.client for invoice in found}):
        return []
    theirs = Filter(book_id, ["loan"], about=[Subject(accounts=[client.id for client in clients])])
    for loan in await find_entries(connection, theirs, "oldest"):
        if loan.role == "settlement":
            _pay(loan.amount.minor, [one for one in found if one.client.id == loan.source_id])
    for client in clients:  # what was forgiven, or repaid as a loan, is not awaited either
        own = [one for one in found if one.client == client]
        _pay(max(sum(one.left.minor for one in own) - max(client.balance.minor, 0), 0), own)
    return found


def _pay(minor: int, owed: list[Invoice]) -> None:
    """One of just that sum, or else the oldest."""
    for invoice in sorted(owed, key=lambda one: one.left.minor != minor):
        part = min(minor, invoice.left.minor)
        invoice.left, minor = invoice.left - Money(part, invoice.left.currency), minor - part
