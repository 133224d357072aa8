"""Connections to SQLite or PostgreSQL, behind one small face."""

import asyncio
import contextlib
import json
import secrets
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from sqlalchemy import URL, AdaptedConnection, Table, create_engine, event, func, make_url, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.connections.group_commit import GroupCommit
from storage.connections.outages import OutageError, telling_outages
from storage.connections.postgresql import plain_address
from storage.connections.sqlite import (
    PATIENCE,
    EagerDriver,
    GlancingConnection,
    PromptConnection,
    check_version,
    file_of,
    make_private,
    set_up,
)
from storage.migrations import upgrade

__all__ = ["DRIVERS", "Database", "OutageError", "upsert"]

Connecting = contextlib.AbstractAsyncContextManager[AsyncConnection]

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
# PostgreSQL frees the locks of a process that is frozen or cut off for this long.
_SILENCE = "30s"
_HEARTBEAT = 1
_STATEMENT_TIMEOUT = 120  # seconds, by this side's clock: a server that is cut off would never say that it is
_OPTIONS: dict[str, Any] = {
    "hide_parameters": True,  # they are users' text, which must not reach the log by way of an error
    "json_serializer": partial(json.dumps, ensure_ascii=False),
    "max_overflow": 0,
    "pool_timeout": None,
}
_NO_TRANSACTIONS: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "pool_reset_on_return": None}


class Database(ABC):
    url: URL
    is_sqlite: bool
    # This process among the workers that share a PostgreSQL. It holds the advisory lock of that number.
    worker_id: int | None = None

    @staticmethod
    @contextlib.asynccontextmanager
    async def open(url: str) -> AsyncIterator["Database"]:
        """Migrated to the current schema."""
        address = make_url(url)
        address = address.set(drivername=DRIVERS[address.get_backend_name()])
        async with contextlib.AsyncExitStack() as closing:
            database = (_Sqlite if address.get_backend_name() == "sqlite" else _Postgresql)(address, closing)
            await database._prepare()
            yield database

    @abstractmethod
    def read(self) -> Connecting:
        """It holds no transaction."""

    def glance(self) -> Connecting:
        """For a few rows. On SQLite they are read on the event loop, which is quicker, unless finding them is slow."""
        return self.read()

    @abstractmethod
    def write(self) -> Connecting:
        """One transaction. Keep it short: on SQLite, all else waits."""

    @abstractmethod
    async def _prepare(self) -> None: ...


class _Sqlite(Database):
    is_sqlite = True

    def __init__(self, url: URL, closing: contextlib.AsyncExitStack) -> None:
        check_version()
        make_private(file := file_of(url))
        self.url = url = url.set(database=str(file))
        options, patience = _OPTIONS | _NO_TRANSACTIONS, {"timeout": PATIENCE}
        self._reader = create_async_engine(url, connect_args=patience, **options)
        closing.push_async_callback(self._reader.dispose)
        plain = create_engine(
            url.set(drivername="sqlite"), connect_args={**patience, "factory": EagerDriver}, **options
        )
        closing.callback(plain.dispose)
        for engine in (self._reader.sync_engine, plain):
            event.listen(engine, "connect", set_up)
        self._glancer = GlancingConnection(self._reader, closing.enter_context(plain.connect()))
        self._writer = GroupCommit(PromptConnection(self._reader, closing.enter_context(plain.connect())))
        closing.push_async_callback(self._writer.finish)

    def read(self) -> Connecting:
        return _connected(self._reader)

    @contextlib.asynccontextmanager
    async def glance(self) -> AsyncIterator[AsyncConnection]:
        with telling_outages(ConnectionError):
            yield self._glancer

    def write(self) -> Connecting:
        return self._writer.transaction()

    async def _prepare(self) -> None:
        # The file keeps this mode. When two first starts switch to it at once, SQLite fails one with no wait.
        await self._writer.when_free("PRAGMA journal_mode = WAL")
        async with self.write() as connection:
            await connection.run_sync(upgrade)


class _Postgresql(Database):
    is_sqlite = False

    def __init__(self, url: URL, closing: contextlib.AsyncExitStack) -> None:
        self.url, self.worker_id = url, secrets.randbits(63)
        self._reader = self._engine(_STATEMENT_TIMEOUT, **_NO_TRANSACTIONS)
        self._writer = self._engine(_STATEMENT_TIMEOUT)
        self._presence = asyncio.create_task(self._stay_present())
        closing.push_async_callback(self._close)

    def read(self) -> Connecting:
        return _connected(self._reader)

    @contextlib.asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        async with _connected(self._writer) as connection:
            yield connection
            await connection.commit()

    def _engine(self, statement_timeout: float | None, **options: Any) -> AsyncEngine:
        arguments = {
            # asyncpg knows options such as `sslmode` only as a part of the address.
            "dsn": plain_address(self.url).render_as_string(hide_password=False),
            "timeout": 10,
            "command_timeout": statement_timeout,
        }
        engine = create_async_engine(f"{self.url.drivername}://", connect_args=arguments, **_OPTIONS, **options)
        event.listen(engine.sync_engine, "connect", _limit_silence)
        return engine

    async def _prepare(self) -> None:
        """A migration may take any time."""
        engine = self._engine(None)
        try:
            async with _connected(engine) as connection, connection.begin():
                await connection.run_sync(upgrade)
        finally:
            await engine.dispose()

    async def _stay_present(self) -> None:
        """The lock goes with its connection, so the other workers know at once when this one dies."""
        while True:
            with contextlib.suppress(OutageError):
                async with self.read() as connection:
                    await connection.execute(text(f"SET idle_session_timeout = '{_SILENCE}'"))
                    await connection.execute(select(func.pg_advisory_lock(self.worker_id)))
                    while True:
                        await asyncio.sleep(_HEARTBEAT)
                        await connection.execute(select(1))
            await asyncio.sleep(_HEARTBEAT)

    async def _close(self) -> None:
        self._presence.cancel()
        await asyncio.wait([self._presence])
        await self._reader.dispose()
        await self._writer.dispose()


def _limit_silence(connection: AdaptedConnection, _: object) -> None:
    """Not as a startup parameter, which PgBouncer refuses."""
    connection.run_async(lambda driver: driver.execute(f"SET idle_in_transaction_session_timeout = '{_SILENCE}'"))


def upsert(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that takes an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


@contextlib.asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    with telling_outages(OSError):
        connection = await engine.connect()
    # From here on, any other OSError is the caller's own, and would not pass with time.
    with telling_outages(ConnectionError, TimeoutError):
        try:
            yield connection
        finally:
            await connection.close()
