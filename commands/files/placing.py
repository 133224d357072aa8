"""From a statement's rows to the entries that the book lacks, each in its account."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ai.intents.files import Difference
from ai.masking import mask_cards
from ai.statements import Choices, Row, Statement
from ai.statements.moves import Move, MoveReader
from commands.books.lookup import preferred
from commands.files.homes import Homes, named_type
from commands.turn import Errand
from locales.stemming import stems
from storage.books.matching import Sorted, fingerprint, sort_out
from storage.records import Account, AccountType, Entry
from storage.schema.books import entries
from storage.schema.files import matches
from storage.staging import Staging

# By the name that the rows give it, if they do, and its currency.
Accounts = dict[tuple[str, str], Account]


@dataclass(frozen=True)
class Placed:
    rows: Sorted
    homes: list[Account]  # the statement's own
    opened: list[Account]
    differences: list[Difference]


class _Read(NamedTuple):
    row: Row
    home: Account
    move: Move
    other: Account | None = None  # the far end of a transfer, where the file shows which account that is


async def stage_statement(
    statement: Statement, caption: str, choices: Choices, staging: Staging, errand: Errand
) -> Placed:
    accounts, homes = Homes(staging, errand), Accounts()
    for name, currency in dict.fromkeys((row.account, row.amount.currency) for row in statement.rows):
        homes[name, currency] = await (
            accounts.called(name, currency, statement.kinds.get(name))
            if name
            else accounts.for_statement(statement, currency, caption, choices)
        )
    known = [*errand.context.accounts, *accounts.opened]
    rows, transfers = await asyncio.to_thread(_entries, statement.rows, homes, known, MoveReader(errand.context.terms))
    corrections = [(row.date, row.bank_id or "") for row in statement.withdrawn]
    purses = [account.id for account in errand.accounts if account.type == "cash"]
    found = await sort_out(errand.database, errand.context.book.id, rows, corrections, purses)
    new = [await _routed(entry, transfers.get((entry.account_id, entry.fingerprint)), accounts) for entry in found.new]
    await staging.add_entries(new)
    await staging.add(matches, ({"entry_id": entry_id, "fingerprint": mark} for entry_id, mark in found.matched))
    ids = await staging.ids(entries) if found.differences else []
    differences = [Difference(entry_id=one, row_id=None if at is None else ids[at]) for one, at in found.differences]
    return Placed(found, list(dict.fromkeys(homes.values())), accounts.opened, differences)


def _entries(
    rows: Sequence[Row], homes: Accounts, known: Sequence[Account], reader: MoveReader
) -> tuple[list[Entry], dict[tuple[int | None, str | None], _Read]]:
    """Oldest first, each with the statement's account as its only side; and the transfers among them."""
    read = []
    for row in sorted(rows, key=lambda row: row.date):
        home = homes[row.account, row.amount.currency]
        move = reader.read(row, on_card=home.type == "card")
        read.append(_Read(row, home, move, _other_account(row, home, known) if move.may_be_own else None))
    read = _paired(read) if any(name for name, _ in homes) else read
    made = [(_entry(one), one) for one in read]
    transfers = {(entry.account_id, entry.fingerprint): one for entry, one in made if entry.kind == "transfer"}
    return [entry for entry, _ in made], transfers


def _other_account(row: Row, home: Account, known: Sequence[Account]) -> Account | None:
    """By its last digits, or by all of its name. Any transfer may hold the word "bank", or the bank's own name."""
    text = f"{row.description} {row.category}"
    endings, words = {number[-4:] for number in re.findall(r"\d{4,}", text)}, set(stems(text))

    def is_named(account: Account) -> bool:
        is_distinct = len(account.name.split()) > 1 and not all(map(named_type, account.name.split()))
        return row.category == f"[{account.name}]" or (is_distinct and set(stems(account.name)) <= words)

    others = [account for account in known if account.currency == home.currency and account.id != home.id]
    return preferred(account for account in others if account.digits in endings or is_named(account))


def _paired(read: list[_Read]) -> list[_Read]:
    """In a table of several accounts, a sum that leaves one and reaches another that day is one transfer."""
    arrivals = defaultdict(list)
    for at, one in enumerate(read):
        if one.row.amount.minor > 0 and one.move.category in (None, "other"):
            arrivals[one.row.date, one.row.amount].append(at)
    dropped = set()
    for at, one in enumerate(read):
        waiting = arrivals.get((one.row.date, -one.row.amount), []) if one.move.category in (None, "other") else []
        if (arrival := next((other for other in waiting if read[other].home != one.home), None)) is not None:
            waiting.remove(arrival)
            dropped.add(arrival)
            read[at] = one._replace(other=read[arrival].home)
    return [one for at, one in enumerate(read) if at not in dropped]


def _entry(read: _Read) -> Entry:
    row, home, move, other = read
    incoming = row.amount.minor > 0
    return Entry(
        kind="transfer" if other else move.kind,
        amount=abs(row.amount),
        date=row.date,
        source_id=None if incoming else home.id,
        target_id=home.id if incoming else None,
        category=None if other else move.category,
        note=mask_cards(row.description),
        payee=None if other else move.shop,
        origin="statement",
        fingerprint=fingerprint(row.date, row.amount, row.description, row.bank_id),
    )


async def _routed(entry: Entry, transfer: _Read | None, accounts: Homes) -> Entry:
    """A transfer with its other side, which is opened if the book lacks it."""
    if transfer is None:
        return entry
    home, far_end = transfer.home, transfer.move.far_end or "bank"
    kind: AccountType = "bank" if far_end == home.type else far_end
    fitting = (account for account in accounts.of(home.currency, kind) if account.id != home.id)
    other = transfer.other or preferred(fitting) or await accounts.open(kind, home.currency)
    return replace(entry, source_id=entry.source_id or other.id, target_id=entry.target_id or other.id)
