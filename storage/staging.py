"""A big write is staged in short transactions, unseen, and then switched on in one."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action
from storage.books.assertions import note_stated_days
from storage.books.balances import Moves, post
from storage.books.categories import read_categories
from storage.books.rows import as_row
from storage.database import Database
from storage.money import TooLargeError
from storage.records import Entry
from storage.schema import UNDOABLE
from storage.schema.books import accounts, actions, assertions, categories, entries
from storage.schema.files import stagings
from storage.schema.talk import sessions
from storage.talk.restored import drop_restored_sessions
from storage.talk.threads import Thread

CHUNK = 500
_STALE_AFTER = timedelta(hours=1)
_LARGEST_SUM = 2**60  # minor units: the book's sums must stay within 64 bits

Progress = Callable[[int, int], Awaitable[None]]


class _Unseen(Action):
    async def insert(self, table: Table, **values: Any) -> int:
        return await super().insert(table, **values, live=False)


@dataclass(frozen=True)
class Staging:
    database: Database
    thread: Thread
    action_id: int
    progress: Progress
    category_ids: dict[str, int]  # by name: the book's, and those staged

    @contextlib.asynccontextmanager
    async def write(self) -> AsyncIterator[Action]:
        """An action whose new rows are not live."""
        async with self.database.write() as connection:
            yield _Unseen(connection, self.thread.book.id, self.thread.user.id, "", datetime.now(UTC), self.action_id)

    async def add(self, table: Table, rows: Iterable[dict[str, Any]]) -> None:
        unseen = {"book_id": self.thread.book.id, "action_id": self.action_id, "live": False}
        rest = iter(rows)
        while chunk := [row | unseen for row in islice(rest, CHUNK)]:
            async with self.database.write() as connection:
                await connection.execute(insert(table), chunk)

    async def add_categories(self, names: Iterable[str | None]) -> None:
        """Those that the book lacks."""
        if new := [name for name in dict.fromkeys(names) if name and name not in self.category_ids]:
            await self.add(categories, ({"name": name} for name in new))
            self.category_ids.update(zip(new, (await self.ids(categories))[-len(new) :], strict=True))

    async def add_entries(self, new: Sequence[Entry]) -> None:
        if sum((entry.received or entry.amount).minor + entry.amount.minor for entry in new) > _LARGEST_SUM:
            raise TooLargeError
        await self.add_categories({entry.category for entry in new})
        by = {"user_id": self.thread.user.id}
        for done in range(0, len(new), CHUNK):
            await self.progress(done, len(new))
            await self.add(
                entries,
                (as_row(entry, self.category_ids.get(entry.category or "")) | by for entry in new[done : done + CHUNK]),
            )

    async def ids(self, table: Table) -> Sequence[int]:
        """Of the rows staged there, in the order that they were added."""
        query = select(table.c.id).where(table.c.action_id == self.action_id).order_by(table.c.id)
        async with self.database.read() as connection:
            return (await connection.scalars(query)).all()


@contextlib.asynccontextmanager
async def stage(database: Database, thread: Thread, progress: Progress) -> AsyncIterator[Staging]:
    """A book has one staging at most: what a killed import left goes, and two at once cannot both add a row."""
    now = datetime.now(UTC)
    row = {"book_id": thread.book.id, "user_id": thread.user.id, "said": "", "at": now, "undone": True}
    async with database.write() as connection:
        await _discard(connection, actions.c.book_id == thread.book.id)
        action_id = (await connection.execute(insert(actions).returning(actions.c.id), row)).scalar_one()
        await connection.execute(insert(stagings), {"action_id": action_id, "started_at": now})
        known = {category.name: category.id for category in await read_categories(connection, thread.book.id)}
    try:
        yield Staging(database, thread, action_id, progress, known)
    except Exception:
        async with database.write() as connection:
            await _discard(connection, actions.c.id == action_id)
        raise


async def switch_on(action: Action, staged_id: int) -> dict[int, int] | None:
    """The staged rows become this action's. Returns the balances that moved, or None if the staging is gone."""
    connection, staged = action.connection, (actions.c.id == staged_id) & (actions.c.book_id == action.book_id)
    if not await connection.scalar(select(actions.c.id).join(stagings).where(staged).with_for_update()):
        return None
    for table in (*UNDOABLE, sessions):
        await _hand_over(table, staged_id, action)
    await _discard(connection, staged)
    moves = Moves()
    await moves.add_stored(connection, entries.c.action_id == action.id)
    stated = select(assertions.c.account_id, assertions.c.date).where(assertions.c.action_id == action.id)
    for account_id, day in await connection.execute(stated):
        moves.add(account_id, 0, day)
    await note_stated_days(connection, accounts.c.book_id == action.book_id)
    return await post(connection, moves)


async def discard_stale(connection: AsyncConnection, now: datetime) -> None:
    await _discard(connection, stagings.c.started_at < now - _STALE_AFTER)


async def _hand_over(table: Table, staged_id: int, action: Action) -> None:
    staged = table.c.action_id == staged_id
    # An import that adds nothing must leave no action to undo.
    if await action.connection.scalar(select(table.c.id).where(staged).limit(1)):
        values = {"action_id": await action.begin(), **({"live": True} if "live" in table.c else {})}
        await action.connection.execute(update(table).where(staged).values(values))


async def _discard(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    staged = select(actions.c.id).join(stagings).where(which)
    if ids := (await connection.scalars(staged.with_for_update())).all():
        await drop_restored_sessions(connection, ids)
        await connection.execute(delete(actions).where(actions.c.id.in_(ids)))
