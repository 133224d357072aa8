"""SQLite's one writer. Transactions that are ready together share a commit, each inside a savepoint."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import cast

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from storage.outages import OutageError, telling_outages
from storage.sqlite import Connection


@dataclass(frozen=True)
class _Group:
    connection: AsyncConnection
    driver: Connection

    def check(self) -> None:
        if not self.driver.in_transaction:  # on a full disk, SQLite rolls back more than the one statement
            raise OutageError("the transaction was rolled back")


class GroupCommit:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        # Waiting here is fair, where SQLite's own busy handler sleeps and polls.
        self._turn = asyncio.Lock()
        self._open: tuple[_Group, asyncio.Task[None]] | None = None

    @contextlib.asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """It ends once what it wrote is on the disk."""
        with telling_outages(ConnectionError):
            async with self._turn:
                group, committed = self._open or await self._begin()
                group.check()
                group.driver.do("SAVEPOINT member")
                try:
                    yield group.connection
                except BaseException:
                    if group.driver.in_transaction:
                        group.driver.do("ROLLBACK TO member")
                    raise
                group.check()
                group.driver.do("RELEASE member")
            await asyncio.shield(committed)

    async def finish(self) -> None:
        """Waits for the commit of a group whose members have all failed or been cancelled."""
        async with self._turn:
            pending = self._open
        if pending:
            await asyncio.wait([pending[1]])

    async def _begin(self) -> tuple[_Group, asyncio.Task[None]]:
        connection = await self._engine.connect()
        try:
            driver = cast(Connection, (await connection.get_raw_connection()).driver_connection)
            await connection.begin()
            await driver.lock()
        except BaseException:
            await connection.invalidate()  # the thread may yet get the lock
            await connection.close()
            raise
        group = _Group(connection, driver)
        self._open = group, asyncio.create_task(self._commit(group))
        return self._open

    async def _commit(self, group: _Group) -> None:
        """It queues behind those who are waiting now, and they are the group."""
        async with self._turn:
            self._open = None
            try:
                group.check()
                await group.connection.commit()
            finally:
                await group.driver.rollback()  # after a failed commit, SQLAlchemy would not
                await group.connection.close()
