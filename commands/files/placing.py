"""From a statement's rows to the entries that the book lacks, each in its account."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ai.context import Context
from ai.parser.sentence import Sentence
from ai.statements import Row, Statement
from ai.statements.moves import MoveReader
from commands.lookup import account_type, distinct_name, preferred
from commands.turn import Errand
from locales.stemming import stems
from storage.ledger import Ledger
from storage.matching import Sorted, fingerprint, sort_out
from storage.records import Account, AccountType, Entry
from storage.schema.files import matches
from storage.staging import Staging

_SHORT_WORD = 2  # letters: "my" in an account's name tells nothing


@dataclass(frozen=True)
class Placed:
    rows: Sorted
    homes: list[Account]  # the statement's own account, for each of its currencies
    opened: list[Account]


class _Accounts:
    """The book's open accounts, and those that the import stages."""

    def __init__(self, staging: Staging, errand: Errand) -> None:
        self._staging, self._errand = staging, errand
        self.opened: list[Account] = []

    def of(self, currency: str, kind: AccountType | None = None) -> list[Account]:
        known = (*self._errand.context.accounts, *self.opened)
        return [account for account in known if account.currency == currency and kind in (None, account.type)]

    async def open(self, kind: AccountType, currency: str, digits: str | None = None) -> Account:
        async with self._staging.write() as action:
            turn = self._errand.turn(action.connection, "")
            turn.ledger = Ledger(action, [*self._errand.accounts, *self.opened])
            name = distinct_name(None, kind, currency, turn)
            self.opened.append(await turn.ledger.open_account(name, kind, currency, digits))
        return self.opened[-1]


def named_account(caption: str, context: Context) -> Account | None:
    """The one whose name the caption holds most of, else one of the type that it names."""
    words = set(stems(caption))

    def fit(account: Account) -> tuple[int, bool]:
        name = set(stems(account.name))
        own = [word for word in account.name.split() if len(word) > _SHORT_WORD and not _named_type(word)]
        return len(words.intersection(stems(" ".join(own)))), bool(name) and name <= words

    best = max(map(fit, context.accounts), default=(0, False))
    found = [account for account in context.accounts if any(best) and fit(account) == best]
    found = found or [account for account in context.accounts if account.type == _named_type(caption)]
    return preferred(account for account in found if account.currency == context.book.currency) or preferred(found)


async def stage_statement(statement: Statement, caption: str, staging: Staging, errand: Errand) -> Placed:
    accounts, moves = _Accounts(staging, errand), MoveReader(errand.context.terms)
    named = named_account(caption, errand.context)
    homes = {}
    for currency in dict.fromkeys(row.amount.currency for row in statement.rows):
        kind = None if named else _named_type(caption)
        home = named if named and named.currency == currency else _home(statement, accounts.of(currency, kind))
        homes[currency] = home or await accounts.open(
            kind or await asyncio.to_thread(_likely_type, statement, moves), currency, statement.last_digits
        )
    rows = await asyncio.to_thread(_entries, statement.rows, homes, moves)
    found = await sort_out(errand.database, errand.context.book.id, rows)
    new = [await _routed(entry, homes[entry.amount.currency], moves, accounts) for entry in found.new]
    await staging.add_entries(new)
    await staging.add(matches, ({"entry_id": entry_id, "fingerprint": mark} for entry_id, mark in found.matched))
    return Placed(found, list(homes.values()), accounts.opened)


def _named_type(text: str) -> AccountType | None:
    kinds = [kind for span in Sentence(text).find("type") if (kind := account_type(span.value))]
    return kinds[-1] if kinds else None


def _home(statement: Statement, accounts: Sequence[Account]) -> Account | None:
    digits = statement.last_digits
    return preferred(one for one in accounts if digits and (one.digits or one.name).endswith(digits)) or preferred(
        accounts
    )


def _likely_type(statement: Statement, moves: MoveReader) -> AccountType:
    """Cash, as for any first entry, unless the file can only be a bank's."""
    paid = (
        moves.read(row.description, incoming=False, on_card=False) for row in statement.rows if row.amount.minor < 0
    )
    is_banks = statement.last_digits or any(move.kind != "expense" for move in paid)
    return statement.account_type or ("bank" if is_banks else "cash")


def _entries(rows: Sequence[Row], homes: Mapping[str, Account], moves: MoveReader) -> list[Entry]:
    """Oldest first, each with the statement's account as its only side."""
    return [_entry(row, homes[row.amount.currency], moves) for row in sorted(rows, key=lambda row: row.date)]


def _entry(row: Row, home: Account, moves: MoveReader) -> Entry:
    incoming = row.amount.minor > 0
    move = moves.read(row.description, incoming=incoming, on_card=home.type == "card")
    return Entry(
        kind=move.kind,
        amount=abs(row.amount),
        date=row.date,
        source_id=None if incoming else home.id,
        target_id=home.id if incoming else None,
        category=move.category,
        note=row.description,
        fingerprint=fingerprint(row.date, row.amount, row.description, row.bank_id),
    )


async def _routed(entry: Entry, home: Account, moves: MoveReader, accounts: _Accounts) -> Entry:
    """A transfer with its other side, unless that is of the statement's own type: cash drawn from cash."""
    if entry.kind != "transfer":
        return entry
    kind = moves.read(entry.note, incoming=entry.source_id is None, on_card=home.type == "card").far_end
    if kind is None or kind == home.type:
        return entry
    fitting = accounts.of(home.currency, kind)
    by_digits = [account for account in fitting if account.digits and account.digits in entry.note]
    other = preferred(by_digits or fitting) or await accounts.open(kind, home.currency)
    return replace(entry, source_id=entry.source_id or other.id, target_id=entry.target_id or other.id)
