"""Changes to any number of transactions, in a few statements."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from storage.books.actions import Action, Values, among
from storage.books.balances import Moves
from storage.books.categories import category_id, kinds_filed_under
from storage.books.errors import BooksError
from storage.books.rows import tags_column, wording
from storage.books.tags import as_tags, retagged
from storage.records import Account
from storage.schema.books import assertions, entries

Which = Collection[int] | ColumnElement[bool]
"""Entries by their ids, or by a condition. Those of other books, and deleted ones, are passed over."""


@dataclass(frozen=True, slots=True)
class Change:
    """The category and the note are for the entries named. All else is for their whole transactions."""

    date: datetime.date | None = None
    category: str | None = None  # passes over entries that cannot be filed under it
    account_id: int | None = None  # passes over transfers, loans and what a friend paid
    payee: str | None = None
    note: str | None = None
    add_tags: Collection[str] = ()
    drop_tags: Collection[str] = ()


@dataclass(frozen=True, slots=True)
class Found:
    named: list[int]
    whole: list[int]  # with the other entries of their transactions


async def find(action: Action, which: Which) -> Found:
    connection = action.connection
    if isinstance(which, ColumnElement):
        which &= entries.c.book_id == action.book_id
    else:  # + 0, or SQLite would go through the whole book
        which = among(connection, entries.c.id, which) & (entries.c.book_id + 0 == action.book_id)
    named = (await connection.execute(select(entries.c.id, entries.c.part_of).where(which, entries.c.live))).all()
    mains = {part_of or entry_id for entry_id, part_of in named}
    parts = await connection.scalars(
        select(entries.c.id).where(among(connection, entries.c.part_of, mains), entries.c.live)
    )
    return Found([row[0] for row in named], sorted({*mains, *parts}))


async def delete_all(action: Action, found: Found) -> Moves:
    these, moves = among(action.connection, entries.c.id, found.whole), Moves()
    await moves.add_stored(action.connection, these, -1)
    await release_corrections(action, found.whole)
    await action.update_all(entries, these, live=False)
    return moves


async def change_all(
    action: Action, found: Found, change: Change, accounts: Mapping[int, Account]
) -> tuple[list[int], Moves]:
    """Returns the entries that differ now."""
    connection, moves, changed = action.connection, Moves(), []
    these = among(connection, entries.c.id, found.whole)
    if moves_money := change.date or change.account_id:
        await moves.add_stored(connection, these, -1)
    if change.account_id:
        changed += await _move(action, these, change.account_id, accounts)
    if change.date:
        changed += (redated := await action.update_all(entries, these, date=change.date))
        await release_corrections(action, redated)
    if moves_money:
        await moves.add_stored(connection, these)
    if change.category:
        fits = among(connection, entries.c.id, found.named) & entries.c.kind.in_(kinds_filed_under(change.category))
        changed += await action.update_all(entries, fits, category_id=await category_id(action, change.category))
    changed += await _reword(action, found, change)
    return sorted(set(changed)), moves


async def release_corrections(action: Action, entry_ids: Collection[int]) -> None:
    """To change a balance's correction by hand is to withdraw the statement that it was derived from."""
    stated = (assertions.c.book_id == action.book_id) & among(action.connection, assertions.c.entry_id, entry_ids)
    await action.update_all(assertions, stated, live=False)


async def _move(
    action: Action, these: ColumnElement[bool], account_id: int, accounts: Mapping[int, Account]
) -> list[int]:
    connection, account = action.connection, accounts.get(account_id)
    if account is None or not account.is_open:
        raise BooksError("account.gone")
    own = [one.id for one in accounts.values() if one.holds_money]
    is_movable = entries.c.part_of.is_(None) & entries.c.category_id.is_not(None)
    is_movable &= entries.c.source_id.in_(own) | entries.c.target_id.in_(own)
    mains = (await connection.execute(select(entries.c.id, entries.c.currency).where(these, is_movable))).all()
    if any(currency != account.currency for _, currency in mains):
        raise BooksError("account.other_currency", account=account, code=account.currency)
    ids = [row[0] for row in mains]
    moving = these & (among(connection, entries.c.id, ids) | among(connection, entries.c.part_of, ids))

    def moved(old: Values) -> Values:
        return {**old, "source_id" if old["source_id"] else "target_id": account_id}

    return await action.rewrite_all(entries, moving, ("source_id", "target_id"), moved)


async def _reword(action: Action, found: Found, change: Change) -> list[int]:
    connection, changed = action.connection, []
    these, words = among(connection, entries.c.id, found.whole), tuple(wording("", None))
    if (note := change.note) is not None:
        is_a_share = among(connection, entries.c.part_of, found.named) & (entries.c.role == "share")
        noted = these & (among(connection, entries.c.id, found.named) | is_a_share)
        changed += await action.rewrite_all(entries, noted, words, lambda old: wording(note, old["payee"]))
    if (payee := change.payee) is not None:
        changed += await action.rewrite_all(entries, these, words, lambda old: wording(old["note"], payee or None))
    added, dropped = retagged(change.add_tags, "", note or ""), as_tags(change.drop_tags)

    def tagged(old: Values) -> Values:
        return {"tags": tags_column(tag for tag in as_tags([*old["tags"].split(), *added]) if tag not in dropped)}

    if added or dropped:
        changed += await action.rewrite_all(entries, these, ["tags"], tagged)
    return changed
