"""A stated balance holds as of its day. Its correction is derived, as a balance is, and kept in step here.

An assertion covers opening balances, all that is dated before it, and its own day's entries up to `after_id`.
An entry that takes another's place is covered as that one was.
"""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, bindparam, case, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, among
from storage.books.rows import as_row
from storage.money import Money
from storage.records import Entry
from storage.schema.books import accounts, actions, assertions, entries

PLACE = func.coalesce(entries.c.place, entries.c.id)
_ACCOUNT = bindparam("account", type_=accounts.c.id.type)
_SINCE = (
    select(assertions)
    .where(assertions.c.account_id == _ACCOUNT, assertions.c.live, assertions.c.date >= bindparam("since"))
    .order_by(*assertions.c["date", "after_id", "id"])
)
_ADDED = case(
    (entries.c.source_id == _ACCOUNT, -entries.c.amount), else_=func.coalesce(entries.c.received, entries.c.amount)
)


class _Move(NamedTuple):
    at: tuple[date, int]  # its day, and its place in it
    entry_id: int
    minor: int


async def latest_entry_id(connection: AsyncConnection) -> int:
    """Every entry made from now on has a higher one."""
    return await connection.scalar(select(func.max(entries.c.id))) or 0


async def place_of_statement(action: Action, account_id: int) -> int:
    """After all entries so far, but in an edited message, where the statement that it replaces stood."""
    replaced = assertions.c.action_id.in_(action.replaced), assertions.c.account_id == account_id
    place = action.replaced and await action.connection.scalar(select(func.min(assertions.c.after_id)).where(*replaced))
    return place if isinstance(place, int) else await latest_entry_id(action.connection)


async def place_taken_by(new: Entry, removed: Collection[int], action: Action) -> int | None:
    """That of a covered entry which this action removed, if `new` is the same event told anew."""
    connection = action.connection
    stated = assertions.c.book_id == action.book_id, assertions.c.date == new.date, assertions.c.live
    query = select(func.min(PLACE)).where(among(connection, entries.c.id, removed), entries.c.date == new.date)
    query = query.where(exists().where(*stated, assertions.c.after_id >= PLACE))
    is_alike = (entries.c.note == new.note) | (entries.c.amount == new.amount.minor)
    place: int | None = await connection.scalar(query if action.replaced else query.where(is_alike))
    return place


async def add_assertion(action: Action, account_id: int, balance: Money, day: date, after_id: int) -> int:
    row = {"amount": balance.minor, "currency": balance.currency, "date": day, "after_id": after_id}
    assertion_id = await action.insert(assertions, account_id=account_id, **row)
    await note_stated_days(action.connection, accounts.c.id == account_id)
    return assertion_id


async def note_stated_days(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Undone assertions count too, so that an undo never has to raise the mark."""
    latest = select(func.max(assertions.c.date)).where(assertions.c.account_id == accounts.c.id)
    await connection.execute(update(accounts).where(which).values(stated_on=latest.scalar_subquery()))


async def correction_of(connection: AsyncConnection, assertion_id: int, account_id: int) -> int:
    """The minor units that it adds to its account."""
    query = select(_ADDED).join_from(assertions, entries, entries.c.id == assertions.c.entry_id)
    query = query.where(assertions.c.id == assertion_id, entries.c.live)
    return await connection.scalar(query, {"account": account_id}) or 0


async def moved_after(
    connection: AsyncConnection, book_id: int, account_id: int, day: date, after_id: int
) -> int | None:
    """What the account gained since that point, or None if its balance was stated again since."""
    stated = (await connection.execute(_SINCE, {"account": account_id, "since": day})).all()
    if any((one.date, one.after_id) > (day, after_id) for one in stated):
        return None
    rows = await _moves_from(connection, book_id, account_id, day, [day])
    corrections = {one.entry_id for one in stated}
    return sum(move.minor for move in rows if move.at > (day, after_id) and move.entry_id not in corrections)


async def settle(connection: AsyncConnection, account_id: int, balance: int, since: date) -> int:
    """Makes the account's assertions from that day on true again. Returns what that adds to its balance."""
    stated = (await connection.execute(_SINCE, {"account": account_id, "since": since})).all()
    if not stated:
        return 0
    moves = await _moves_from(connection, stated[0].book_id, account_id, stated[0].date, [one.date for one in stated])
    corrections = {one.entry_id for one in stated}
    was = {move.entry_id: move.minor for move in moves if move.entry_id in corrections}
    ahead = [move for move in reversed(moves) if move.entry_id not in corrections]
    running, added = balance - sum(move.minor for move in moves), 0
    for assertion in stated:
        while ahead and ahead[-1].at <= (assertion.date, assertion.after_id):
            running += ahead.pop().minor
        needed, running = assertion.amount - running, assertion.amount
        if by := needed - was.get(assertion.entry_id, 0):
            await _correct(connection, assertion, needed)
            added += by
    return added


async def _moves_from(
    connection: AsyncConnection, book_id: int, account_id: int, first: date, apart: list[date]
) -> list[_Move]:
    """In order. Only on the days that are `apart` do entries need telling apart; each other day's are one move."""
    day = entries.c.date
    its_own = (entries.c.source_id + 0 == _ACCOUNT) | (entries.c.target_id + 0 == _ACCOUNT)  # + 0: go by the day
    entry = case((day.in_(set(apart)), entries.c.id), else_=0).label("entry")
    query = select(day, func.min(PLACE), entry, func.sum(_ADDED)).where(entries.c.book_id == book_id, day >= first)
    query = query.where(its_own, entries.c.live, entries.c.kind != "opening").group_by(day, "entry")
    rows = await connection.execute(query, {"account": account_id})
    return sorted(_Move((on, place), entry_id, int(minor)) for on, place, entry_id, minor in rows)


async def _correct(connection: AsyncConnection, assertion: Row[Any], minor: int) -> None:
    """The entry belongs to the assertion's action, and is live only while there is something to correct."""
    source_id, target_id = (None, assertion.account_id) if minor > 0 else (assertion.account_id, None)
    if assertion.entry_id:
        moved = {"amount": abs(minor), "source_id": source_id, "target_id": target_id} if minor else {}
        await connection.execute(
            update(entries).where(entries.c.id == assertion.entry_id), {**moved, "live": bool(minor)}
        )
        return
    user_id = await connection.scalar(select(actions.c.user_id).where(actions.c.id == assertion.action_id))
    amount = Money(abs(minor), assertion.currency)
    row = as_row(Entry("adjustment", amount, assertion.date, source_id, target_id, user_id=user_id), None)
    row |= {"book_id": assertion.book_id, "action_id": assertion.action_id, "live": True}
    entry_id = await connection.scalar(insert(entries).returning(entries.c.id), row)
    await connection.execute(update(assertions).where(assertions.c.id == assertion.id), {"entry_id": entry_id})
