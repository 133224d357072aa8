"""Takes an action back: its new rows go, and what it overwrote returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Date, Row, Table, exists, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.balances import flows, shift_balances
from storage.schema import UNDOABLE, metadata
from storage.schema.base import Moment
from storage.schema.books import accounts, actions, books, changes, entries, terms
from storage.staging import drop_restored_sessions


class SupersededError(Exception):
    """What the action changed has been changed again since."""


@dataclass(frozen=True, slots=True)
class Done:
    """An action that still stands."""

    id: int
    book_id: int
    said: str


async def standing(connection: AsyncConnection, book_id: int, user_id: int, action_id: int | None) -> Done | None:
    """That action of this user's, or their latest, unless it is undone.

    It locks the book, which every new action refers to. So on PostgreSQL too, no other chat writes there meanwhile.
    """
    query = select(actions.c.id, actions.c.book_id, actions.c.said).where(
        actions.c.book_id == book_id, actions.c.user_id == user_id, ~actions.c.undone
    )
    if action_id is not None:
        query = query.where(actions.c.id == action_id)
    row = (await connection.execute(query.join(books).order_by(actions.c.id.desc()).limit(1).with_for_update())).first()
    return Done(*row) if row else None


async def changed_entries(connection: AsyncConnection, action: Done) -> list[int]:
    """The ids of the older entries that it corrected or deleted."""
    return [change.row_id for change in await _changes(connection, action.id) if change.table_name == entries.name]


async def undo(connection: AsyncConnection, action: Done) -> None:
    """Later corrections of what it made go with it."""
    later = (
        await connection.execute(
            select(changes)
            .join(actions)
            .where(actions.c.book_id == action.book_id, actions.c.id > action.id, ~actions.c.undone)
        )
    ).all()
    overwritten = {cell for change in await _changes(connection, action.id) for cell in _cells(change)}
    if any(overwritten & _cells(change) for change in later):
        raise SupersededError
    corrections = {change.action_id for change in later if await _corrects(connection, change, action.id)}
    corrections -= {change.action_id for change in later if await _drops_a_category(connection, change)}
    for action_id in sorted({action.id, *corrections}, reverse=True):
        await _revert(connection, action.book_id, action_id)


async def _changes(connection: AsyncConnection, action_id: int) -> Sequence[Row[Any]]:
    query = select(changes).where(changes.c.action_id == action_id).order_by(changes.c.id.desc())
    return (await connection.execute(query)).all()


def _cells(change: Row[Any]) -> set[tuple[str, int, str]]:
    return {(change.table_name, change.row_id, column) for column in change.before}


async def _corrects(connection: AsyncConnection, change: Row[Any], action_id: int) -> bool:
    table = metadata.tables[change.table_name]
    if table is accounts or table not in UNDOABLE:
        return False
    return bool(await connection.scalar(select(table.c.action_id == action_id).where(table.c.id == change.row_id)))


async def _drops_a_category(connection: AsyncConnection, change: Row[Any]) -> bool:
    """Renaming or removing one refiles its entries, but corrects none of them."""
    is_a_category = select(terms.c.kind == "category").where(terms.c.id == change.row_id)
    return change.table_name == terms.name and bool(await connection.scalar(is_a_category))


async def _revert(connection: AsyncConnection, book_id: int, action_id: int) -> None:
    made = await _changes(connection, action_id)
    changed = [change.row_id for change in made if change.table_name == entries.name]
    touched = or_(entries.c.action_id == action_id, entries.c.id.in_(changed))
    before = await flows(connection, touched)
    for change in made:
        table = metadata.tables[change.table_name]
        await connection.execute(update(table).where(table.c.id == change.row_id), _restored(table, change.before))
    for table in UNDOABLE:
        await connection.execute(update(table).where(table.c.action_id == action_id).values(live=False))
    await drop_restored_sessions(connection, [action_id])
    after = await flows(connection, touched)
    after.subtract(before)
    await shift_balances(connection, after)
    await _keep_accounts_in_use(connection, book_id)
    await connection.execute(update(actions).where(actions.c.id == action_id).values(undone=True))


def _restored(table: Table, before: dict[str, Any]) -> dict[str, Any]:
    """JSON holds dates as text."""

    def restore(column: str, value: Any) -> Any:
        kind = table.c[column].type
        if value is not None and isinstance(kind, Date | Moment):
            return (date if isinstance(kind, Date) else datetime).fromisoformat(value)
        return value

    return {column: restore(column, value) for column, value in before.items()}


async def _keep_accounts_in_use(connection: AsyncConnection, book_id: int) -> None:
    in_use = or_(
        *(exists().where(side == accounts.c.id, entries.c.live) for side in entries.c["source_id", "target_id"])
    )
    await connection.execute(
        update(accounts).where(accounts.c.book_id == book_id, ~accounts.c.live, in_use).values(live=True)
    )
