"""SQLite's one writer. Transactions that are ready together share a commit, each inside a savepoint."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor

from storage.connections.outages import OutageError, telling_outages
from storage.connections.sqlite import PATIENCE, PromptConnection

_TRY_LOCK_EVERY = 0.005  # seconds


class GroupCommit:
    def __init__(self, connection: PromptConnection) -> None:
        self._connection, self._driver = connection, connection.driver
        self._driver.execute("PRAGMA busy_timeout = 0")  # SQLite's own waiting would stall the loop
        self._turn = asyncio.Lock()
        self._committed: asyncio.Task[None] | None = None  # of the group that is open
        self._members = 0  # of that group
        self._syncer = ThreadPoolExecutor(1)  # of its own, so that no commit queues behind a chart or a file

    @contextlib.asynccontextmanager
    async def transaction(self) -> AsyncIterator[PromptConnection]:
        """It ends once what it wrote is on the disk."""
        committed = None
        with telling_outages(ConnectionError):
            try:
                async with self._turn:
                    committed = self._committed or await self._begin()
                    self._members += 1
                    with self._savepoint():
                        yield self._connection
                await asyncio.shield(committed)
            except (Exception, asyncio.CancelledError):
                # So that the caller can read what the group wrote, which may be the very reason that it failed.
                await _end_of(committed)
                raise

    async def finish(self) -> None:
        """Waits for the commit of a group that its members no longer wait for."""
        with self._syncer:  # even if this is cancelled, the connection must outlast the thread's use of it
            async with self._turn:
                pending = self._committed
            await _end_of(pending)

    async def when_free(self, statement: str) -> None:
        """Runs it once no other process holds the file."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self._driver.execute(statement).fetchall()
                return
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
                await asyncio.sleep(_TRY_LOCK_EVERY)

    @contextlib.contextmanager
    def _savepoint(self) -> Iterator[None]:
        self._check()
        self._driver.execute("SAVEPOINT member")
        try:
            yield
        except BaseException:
            if self._driver.in_transaction:
                self._driver.execute("ROLLBACK TO member")
            raise
        self._check()
        self._driver.execute("RELEASE member")

    async def _begin(self) -> asyncio.Task[None]:
        await self.when_free("BEGIN IMMEDIATE")
        self._committed = asyncio.create_task(self._commit())
        return self._committed

    async def _commit(self) -> None:
        """It queues behind those who are waiting now, and they are the group."""
        async with self._turn:
            members, self._committed, self._members = self._members, None, 0
            try:
                self._check()
                if members > 1:
                    await asyncio.get_running_loop().run_in_executor(self._syncer, self._driver.commit)
                else:  # nobody else is at work, and the trips to a thread would cost as much as the sync
                    self._driver.commit()
            finally:
                self._driver.rollback()  # a failed commit may keep the lock

    def _check(self) -> None:
        if not self._driver.in_transaction:  # on a full disk, SQLite rolls back more than the one statement
            raise OutageError("the transaction was rolled back")


async def _end_of(commit: asyncio.Task[None] | None) -> None:
    if commit:
        await asyncio.wait([commit])
