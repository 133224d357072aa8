"""From a statement's rows to the entries that the book lacks, each in its account."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ai.masking import mask_cards
from ai.statements import Row, Statement
from ai.statements.moves import Move, MoveReader
from commands.books.lookup import preferred
from commands.files.homes import Homes, named_account, named_type
from commands.turn import Errand
from storage.books.matching import Sorted, fingerprint, sort_out
from storage.records import Account, AccountType, Entry
from storage.schema.files import matches
from storage.staging import Staging


@dataclass(frozen=True)
class Placed:
    rows: Sorted
    homes: list[Account]  # the statement's own account, for each of its currencies
    opened: list[Account]


async def stage_statement(statement: Statement, caption: str, staging: Staging, errand: Errand) -> Placed:
    accounts, reader = Homes(staging, errand), MoveReader(errand.context.terms)
    named = named_account(caption, errand.context)
    homes = {}
    for currency in dict.fromkeys(row.amount.currency for row in statement.rows):
        kind = None if named else named_type(caption)
        home = named if named and named.currency == currency else _home(statement, accounts.of(currency, kind))
        homes[currency] = home or await accounts.open(
            kind or await asyncio.to_thread(_likely_type, statement, reader), currency, statement.last_digits
        )
    rows, far_ends = await asyncio.to_thread(_entries, statement.rows, homes, reader)
    found = await sort_out(errand.database, errand.context.book.id, rows)
    new = [
        await _routed(entry, homes[entry.amount.currency], far_ends.get(entry.fingerprint), accounts)
        for entry in found.new
    ]
    await staging.add_entries(new)
    await staging.add(matches, ({"entry_id": entry_id, "fingerprint": mark} for entry_id, mark in found.matched))
    return Placed(found, list(homes.values()), accounts.opened)


def _home(statement: Statement, accounts: Sequence[Account]) -> Account | None:
    digits = statement.last_digits
    numbered = [account for account in accounts if digits and (account.digits or account.name).endswith(digits)]
    return preferred(numbered or accounts)


def _likely_type(statement: Statement, reader: MoveReader) -> AccountType:
    """Cash, as for any first entry, unless the file can only be a bank's."""
    paid = (reader.read(row, on_card=False) for row in statement.rows if row.amount.minor < 0)
    is_banks = statement.last_digits or any(move.kind != "expense" for move in paid)
    return statement.account_type or ("bank" if is_banks else "cash")


def _entries(
    rows: Sequence[Row], homes: dict[str, Account], reader: MoveReader
) -> tuple[list[Entry], dict[str | None, AccountType]]:
    """Oldest first, each with the statement's account as its only side; and, by fingerprint, where transfers lead."""
    entries, far_ends = [], {}
    for row in sorted(rows, key=lambda row: row.date):
        home = homes[row.amount.currency]
        move = reader.read(row, on_card=home.type == "card")
        entries.append(_entry(row, move, home))
        if move.far_end:
            far_ends[entries[-1].fingerprint] = move.far_end
    return entries, far_ends


def _entry(row: Row, move: Move, home: Account) -> Entry:
    incoming = row.amount.minor > 0
    return Entry(
        kind=move.kind,
        amount=abs(row.amount),
        date=row.date,
        source_id=None if incoming else home.id,
        target_id=home.id if incoming else None,
        category=move.category,
        note=mask_cards(row.description),
        origin="statement",
        fingerprint=fingerprint(row.date, row.amount, row.description, row.bank_id),
    )


async def _routed(entry: Entry, home: Account, far_end: AccountType | None, accounts: Homes) -> Entry:
    """A transfer with its other side, unless that is of the statement's own type: cash drawn from cash."""
    if far_end is None or far_end == home.type:
        return entry
    fitting = accounts.of(home.currency, far_end)
    by_digits = [account for account in fitting if account.digits and account.digits in entry.note]
    other = preferred(by_digits or fitting) or await accounts.open(far_end, home.currency)
    return replace(entry, source_id=entry.source_id or other.id, target_id=entry.target_id or other.id)
