"""A stated balance holds as of its day. Its correction is derived, as a balance is, and kept in step here.

An assertion covers opening balances, all that is dated before it, and its own day's entries up to `after_id`.
"""

from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, case, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action
from storage.books.rows import as_row
from storage.money import Money
from storage.records import Entry
from storage.schema.books import accounts, actions, assertions, entries

_ACCOUNT = bindparam("account", type_=accounts.c.id.type)
_SINCE = (
    select(assertions)
    .where(assertions.c.account_id == _ACCOUNT, assertions.c.live, assertions.c.date >= bindparam("since"))
    .order_by(*assertions.c["date", "after_id", "id"])
)
_ADDED = case(
    (entries.c.source_id == _ACCOUNT, -entries.c.amount), else_=func.coalesce(entries.c.received, entries.c.amount)
)


async def latest_entry_id(connection: AsyncConnection) -> int:
    """Every entry made from now on has a higher one."""
    return await connection.scalar(select(func.max(entries.c.id))) or 0


async def place_of_statement(action: Action, account_id: int) -> int:
    """After all entries so far, but in an edited message, where the statement that it replaces stood."""
    replaced = assertions.c.action_id.in_(action.replaced), assertions.c.account_id == account_id
    place = action.replaced and await action.connection.scalar(select(func.min(assertions.c.after_id)).where(*replaced))
    return place if isinstance(place, int) else await latest_entry_id(action.connection)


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
    return sum(minor for at, minor in rows if at > (day, after_id) and at[1] not in corrections)


async def settle(connection: AsyncConnection, account_id: int, balance: int, since: date) -> int:
    """Makes the account's assertions from that day on true again. Returns what that adds to its balance."""
    stated = (await connection.execute(_SINCE, {"account": account_id, "since": since})).all()
    if not stated:
        return 0
    moves = await _moves_from(connection, stated[0].book_id, account_id, stated[0].date, [one.date for one in stated])
    corrections = {one.entry_id for one in stated}
    was = {entry_id: minor for (_, entry_id), minor in moves if entry_id in corrections}
    ahead = [(at, minor) for at, minor in reversed(moves) if at[1] not in corrections]
    running, added = balance - sum(minor for _, minor in moves), 0
    for assertion in stated:
        while ahead and ahead[-1][0] <= (assertion.date, assertion.after_id):
            running += ahead.pop()[1]
        needed, running = assertion.amount - running, assertion.amount
        if by := needed - was.get(assertion.entry_id, 0):
            await _correct(connection, assertion, needed)
            added += by
    return added


async def _moves_from(
    connection: AsyncConnection, book_id: int, account_id: int, first: date, apart: list[date]
) -> list[tuple[tuple[date, int], int]]:
    """By day and id, in order. Only on the days that are `apart` do entries need telling apart; others have id 0."""
    day = entries.c.date
    its_own = (entries.c.source_id + 0 == _ACCOUNT) | (entries.c.target_id + 0 == _ACCOUNT)  # + 0: go by the day
    query = select(day, case((day.in_(set(apart)), entries.c.id), else_=0).label("entry"), func.sum(_ADDED))
    query = query.where(
        entries.c.book_id == book_id, day >= first, its_own, entries.c.live, entries.c.kind != "opening"
    )
    rows = await connection.execute(query.group_by(day, "entry"), {"account": account_id})
    return sorted(((on, entry_id), int(minor)) for on, entry_id, minor in rows)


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
