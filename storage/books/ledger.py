"""The operations on a book's accounts and transactions. They take ids, return records and keep balances in step."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books import bulk, undo
from storage.books.actions import Action, live_rows, lock_book
from storage.books.assertions import PLACE, add_assertion, correction_of, place_of_statement, place_taken_by
from storage.books.balances import Moves, post
from storage.books.categories import category_id
from storage.books.errors import BooksError
from storage.books.rows import ENTRIES, as_entry, as_row
from storage.books.tags import as_tags, retagged, tags_in
from storage.books.transactions import carried, rebilled, restated
from storage.money import Money
from storage.records import Account, AccountKind, Entry, Transaction
from storage.schema.books import accounts, assertions, entries

_DETAILS = ("digits", "preference", "closed", "statement_day", "due_day", "lender")
_ACCOUNTS = live_rows(accounts, bindparam("book"))
_named = entries.alias()
_MAIN_ID = (
    select(func.coalesce(_named.c.part_of, _named.c.id))
    .where(_named.c.id == bindparam("entry"), _named.c.book_id == bindparam("book"), _named.c.live)
    .scalar_subquery()
)
_WHOLE = ENTRIES.where((entries.c.id == _MAIN_ID) | (entries.c.part_of == _MAIN_ID), entries.c.live)


async def read_accounts(connection: AsyncConnection, book_id: int) -> list[Account]:
    """In the order they were opened, debts and closed ones too."""
    return [
        Account(
            row.id,
            row.name,
            row.type,
            Money(row.balance, row.currency),
            row.digits,
            row.preference,
            row.closed,
            Money(row.credit_limit, row.currency) if row.credit_limit else None,
            row.statement_day,
            row.due_day,
            row.lender,
        )
        for row in await connection.execute(_ACCOUNTS, {"book": book_id})
    ]


def account_row(account: Account) -> dict[str, Any]:
    """Without its balance, which only postings move."""
    limit = account.credit_limit.minor if account.credit_limit else None
    return {name: getattr(account, name) for name in ("name", "type", "currency", *_DETAILS)} | {"credit_limit": limit}


async def read_transaction(connection: AsyncConnection, book_id: int, entry_id: int) -> Transaction | None:
    """By the id of any of its entries."""
    found = map(as_entry, await connection.execute(_WHOLE, {"entry": entry_id, "book": book_id}))
    ordered = sorted(found, key=lambda entry: (entry.part_of is not None, entry.id))
    return Transaction(tuple(ordered)) if ordered else None


def _touching(account_id: int) -> ColumnElement[bool]:
    return (entries.c.source_id == account_id) | (entries.c.target_id == account_id)


class Ledger:
    def __init__(self, action: Action, known: Iterable[Account] = ()) -> None:
        self._action = action
        self.accounts = {account.id: account for account in known}
        self.written: list[Entry] = []  # added or amended, in order; a transaction's main entry after its parts
        self.removed: set[int] = set()
        self.reopened: list[int] = []  # closed accounts whose balance moved

    @property
    def open_accounts(self) -> list[Account]:
        return [account for account in self.accounts.values() if account.is_open]

    @property
    def debts(self) -> list[Account]:
        return [account for account in self.accounts.values() if account.type == "debt"]

    @property
    def holdings(self) -> list[Account]:
        return [account for account in self.accounts.values() if account.type == "gold"]

    async def lock(self) -> None:
        """First in a transaction that may write: until it ends, the book is as read here."""
        await lock_book(self._action.connection, self._action.book_id)
        await self.reload()

    async def reload(self) -> None:
        known = await read_accounts(self._action.connection, self._action.book_id)
        self.accounts = {account.id: account for account in known}

    async def open_account(
        self, name: str, kind: AccountKind, currency: str, digits: str | None = None, preference: int = 0
    ) -> Account:
        account = Account(0, name, kind, Money(0, currency), digits, preference)
        account = replace(account, id=await self._action.insert(accounts, **account_row(account), balance=0))
        self.accounts[account.id] = account
        return account

    async def change_account(self, account_id: int, **values: Any) -> Account:
        """The values are fields of `Account`."""
        account = replace(self._account(account_id), **values)
        await self._action.update(accounts, account_id, **{name: account_row(account)[name] for name in values})
        self.accounts[account_id] = account
        return account

    async def discard_account(self, account_id: int) -> None:
        """With the balances that were stated for it. It is refused if anything else is in it, or is to be."""
        account = self._account(account_id)
        await self._action.update_all(assertions, assertions.c.account_id == account_id, live=False)
        await self.delete(_touching(account_id) & entries.c.kind.in_(("opening", "adjustment")))
        is_idle = (accounts.c.id == account_id) & ~undo.is_used(accounts)
        if not await self._action.update_all(accounts, is_idle, live=False):
            raise BooksError("account.in_use", account=account, code=account.currency)
        del self.accounts[account_id]

    async def set_opening(self, account_id: int, balance: Money, day: date) -> None:
        self._check_currency(account_id, balance)
        openings = select(entries.c.id).where(_touching(account_id), entries.c.kind == "opening")
        old = await self._action.connection.scalars(openings)
        if ids := old.all():
            await self.delete(ids)
        if balance:
            sides = (None, account_id) if balance.minor > 0 else (account_id, None)
            await self.add(Entry("opening", abs(balance), day, *sides))

    async def state_balance(self, account_id: int, balance: Money, day: date, after_id: int | None = None) -> Money:
        """It holds as of that day, after the entries so far or those up to `after_id`. Returns the correction."""
        self._check_currency(account_id, balance)
        connection = self._action.connection
        after_id = await place_of_statement(self._action, account_id) if after_id is None else after_id
        assertion_id = await add_assertion(self._action, account_id, balance, day, after_id)
        await self._post(Moves(since={account_id: day}))
        return Money(await correction_of(connection, assertion_id, account_id), balance.currency)

    async def transaction(self, entry_id: int) -> Transaction:
        if found := await read_transaction(self._action.connection, self._action.book_id, entry_id):
            return found
        raise BooksError("entry.gone")

    async def add(self, entry: Entry) -> Entry:
        return (await self.record(entry)).main

    async def record(self, main: Entry, *parts: Entry) -> Transaction:
        """The parts take their day, payee, tags, origin and maker from the main entry."""
        tags = as_tags([*main.tags, *(tag for entry in (main, *parts) for tag in tags_in(entry.note))])
        return await self._write((), [replace(main, tags=tags, user_id=main.user_id or self._action.user_id), *parts])

    async def rewrite(self, entry_id: int, main: Entry, *parts: Entry) -> Transaction:
        """In place of all of that transaction's entries. A part that has the id of an old one stands for it."""
        old = await self.transaction(entry_id)
        kept = {"id": old.id, "user_id": old.main.user_id, "origin": old.main.origin}
        return await self._write(old.entries, [replace(main, **kept), *parts])  # type: ignore[arg-type]

    async def amend(self, old: Entry, new: Entry) -> Entry:
        """The rest of its transaction follows it to another day, payee, account or currency."""
        whole = await self.transaction(old.id)
        old = next(entry for entry in whole.entries if entry.id == old.id)
        new = replace(new, id=old.id, role=old.role, tags=retagged(new.tags, old.note, new.note))
        if whole.is_split and new.kind != old.kind:
            raise BooksError("split.stays_an_expense")
        if new.kind != old.kind and any(part.role == "settlement" for part in whole.parts):
            raise BooksError("invoice.stays_income")
        if new.amount != old.amount:
            bill = new.bill and restated(new.bill, new.amount.currency)
            new = replace(new, bill=bill if bill and bill.minor > new.amount.minor else None, estimated=False)
        amended = [new if entry is old else carried(entry, old, new) for entry in whole.entries]
        amended = [entry if entry is new else await self._with_debt_in_its_currency(entry) for entry in amended]
        return next(entry for entry in (await self._write(whole.entries, amended)).entries if entry.id == old.id)

    async def rebill(self, entry_id: int, bill: Money) -> Transaction:
        """A split bill came to another amount, and is divided again."""
        old = await self.transaction(entry_id)
        if bill.currency != old.total.currency:
            raise ValueError("a bill changes its currency by `amend`")
        return await self._write(old.entries, rebilled(old, bill))

    async def change(self, which: bulk.Which, change: bulk.Change) -> list[int]:
        """Returns the ids of the entries that differ now."""
        changed, moves = await bulk.change_all(
            self._action, await bulk.find(self._action, which), change, self.accounts
        )
        await self._post(moves)
        return changed

    async def delete(self, which: bulk.Which) -> list[int]:
        """Whole transactions. Returns the ids of all their entries."""
        found = await bulk.find(self._action, which)
        await self._post(await bulk.delete_all(self._action, found))
        self.removed.update(found.whole)
        return found.whole

    async def take_back(self, action_id: int) -> None:
        """As a part of this action, which stands in its place. Undoing this one brings the other back."""
        removed, moves = await undo.take_back(self._action, action_id)
        self.removed.update(removed)
        await self.reload()
        await self._post(moves)

    async def _write(self, old: Sequence[Entry], new: Sequence[Entry]) -> Transaction:
        for entry in new:
            self._check(entry)
        left = {entry.id for entry in old}
        if old and old[0].kind == "adjustment":
            await bulk.release_corrections(self._action, left)
        place = await self._place(old, new)
        main = await self._save(replace(new[0], part_of=None, role=None), left, place)
        shared = {name: getattr(main, name) for name in ("date", "payee", "tags", "origin", "user_id")}
        parts = [
            await self._save(replace(part, **shared, part_of=main.id, role=part.role or "item"), left, place)
            for part in new[1:]
        ]
        for entry_id in left:
            await self._action.remove(entries, entry_id)
        moves = Moves()
        moves.add_entries(old, -1)
        moves.add_entries([main, *parts])
        await self._post(moves)
        self.written += [*parts, main]
        self.removed |= left
        return Transaction((main, *parts))

    async def _place(self, old: Sequence[Entry], new: Sequence[Entry]) -> int | None:
        """Where the entries that are added stand in their day, if not at its end."""
        if not old:
            return await place_taken_by(new[0], self.removed, self._action) if self.removed else None
        if all(entry.id for entry in new):
            return None
        place: int | None = await self._action.connection.scalar(select(PLACE).where(entries.c.id == old[0].id))
        return place

    async def _save(self, entry: Entry, left: set[int], place: int | None) -> Entry:
        """Over the old entry with its id, which is then no longer among those `left`."""
        row = as_row(entry, await category_id(self._action, entry.category))
        if entry.id not in left:
            return replace(entry, id=await self._action.insert(entries, **row, place=place))
        left.remove(entry.id)
        await self._action.update(entries, entry.id, **row)
        return entry

    async def _post(self, moves: Moves) -> None:
        """A closed account counts for nothing, so one that money comes to or leaves is open again."""
        for account_id, minor in (await post(self._action.connection, moves)).items():
            if account := self.accounts.get(account_id):
                self.accounts[account_id] = replace(account, balance=Money(minor, account.currency))
                if account.closed and minor not in (0, account.balance.minor):
                    await self.change_account(account_id, closed=False)
                    self.reopened.append(account_id)

    async def _with_debt_in_its_currency(self, entry: Entry) -> Entry:
        """A person has a debt account for each currency."""
        debt, currency = self.accounts.get(entry.target_id or 0), entry.amount.currency
        if debt is None or debt.type != "debt" or debt.currency == currency:
            return entry
        theirs = next((one for one in self.debts if (one.name, one.currency) == (debt.name, currency)), None)
        return replace(entry, target_id=(theirs or await self.open_account(debt.name, "debt", currency)).id)

    def _check(self, entry: Entry) -> None:
        if entry.amount.minor <= 0 or not entry.account_id:
            raise ValueError("an entry moves an amount above zero, to or from an account")
        if entry.source_id == entry.target_id:
            raise BooksError("transfer.same_account")
        for posting in entry.postings:
            if posting.account_id:
                self._check_currency(posting.account_id, posting.amount)

    def _check_currency(self, account_id: int, amount: Money) -> None:
        if (account := self._account(account_id)).currency != amount.currency:
            raise BooksError("account.other_currency", account=account, code=account.currency)

    def _account(self, account_id: int) -> Account:
        if account_id not in self.accounts:
            raise BooksError("account.gone")
        return self.accounts[account_id]
