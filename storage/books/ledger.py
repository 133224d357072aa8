"""Writes a book's accounts and entries, and keeps the balances in step."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, live_rows
from storage.books.balances import shift_balances
from storage.books.entries import as_entry, as_row
from storage.money import Money
from storage.records import Account, AccountKind, Entry, Posting
from storage.schema.books import accounts, entries

_ACCOUNTS = live_rows(accounts, bindparam("book"))


async def read_accounts(connection: AsyncConnection, book_id: int) -> list[Account]:
    """In the order they were opened, debts and closed ones too."""
    return [
        Account(row.id, row.name, row.type, Money(row.balance, row.currency), row.digits, row.preference, row.closed)
        for row in await connection.execute(_ACCOUNTS, {"book": book_id})
    ]


class Ledger:
    def __init__(self, action: Action, known: Iterable[Account]) -> None:
        self._action = action
        self.accounts = {account.id: account for account in known}
        self.written: list[Entry] = []  # added or amended, in order
        self.removed: set[int] = set()

    @property
    def open_accounts(self) -> list[Account]:
        return [account for account in self.accounts.values() if not account.closed and account.type != "debt"]

    @property
    def debts(self) -> list[Account]:
        return [account for account in self.accounts.values() if account.type == "debt"]

    async def reload(self) -> None:
        known = await read_accounts(self._action.connection, self._action.book_id)
        self.accounts = {account.id: account for account in known}

    async def open_account(self, name: str, kind: AccountKind, currency: str, digits: str | None = None) -> Account:
        account_id = await self._action.insert(
            accounts, name=name, type=kind, currency=currency, balance=0, digits=digits, preference=0, closed=False
        )
        self.accounts[account_id] = Account(account_id, name, kind, Money(0, currency), digits)
        return self.accounts[account_id]

    async def change_account(self, account: Account, **values: Any) -> Account:
        await self._action.update(accounts, account.id, **values)
        self.accounts[account.id] = replace(self.accounts[account.id], **values)
        return self.accounts[account.id]

    async def add(self, entry: Entry) -> Entry:
        entry = replace(entry, user_id=entry.user_id or self._action.user_id)
        await self._post(entry.postings)
        self.written.append(replace(entry, id=await self._action.insert(entries, **as_row(entry))))
        return self.written[-1]

    async def amend(self, old: Entry, new: Entry) -> Entry:
        stored = await self._action.update(entries, old.id, **as_row(new))
        if stored.live:
            await self._post(new.postings, taken_back=as_entry(stored).postings)
        self.written.append(replace(new, id=old.id))
        return self.written[-1]

    async def remove(self, entry: Entry) -> None:
        stored = await self._action.remove(entries, entry.id)
        if stored.live:
            await self._post((), taken_back=as_entry(stored).postings)
        self.removed.add(entry.id)

    async def _post(self, postings: Iterable[Posting], taken_back: Iterable[Posting] = ()) -> None:
        moved: Counter[int] = Counter()
        for sign, group in ((1, postings), (-1, taken_back)):
            for posting in group:
                if posting.account_id is not None:
                    if posting.amount.currency != self.accounts[posting.account_id].currency:
                        raise ValueError("a posting must be in its account's currency")
                    moved[posting.account_id] += sign * posting.amount.minor
        for account_id, minor in (await shift_balances(self._action.connection, moved)).items():
            account = self.accounts[account_id]
            self.accounts[account_id] = replace(account, balance=Money(minor, account.currency))
