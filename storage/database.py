"""Connections to SQLite or PostgreSQL, behind one small face."""

import asyncio
import contextlib
import json
import secrets
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Table, func, make_url, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.group_commit import GroupCommit
from storage.migrations import upgrade
from storage.outages import OutageError, telling_outages
from storage.sqlite import Connection

__all__ = ["DRIVERS", "Database", "OutageError", "upsert"]

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
# PostgreSQL frees the locks of a process that is frozen or cut off for this long.
_SILENCE = "30s"
_HEARTBEAT = 1
_READING: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "pool_reset_on_return": None}


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.url = address.set(drivername=DRIVERS[address.get_backend_name()])
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # This process among the workers that share a PostgreSQL. It holds the advisory lock of that number.
        self.worker_id = None if self.is_sqlite else secrets.randbits(63)
        self._reader = _engine(self.url, **_READING)
        self._glancer = _engine(self.url, prompt=True, **_READING) if self.is_sqlite else self._reader
        # While SQLite's writer is busy, no turn can end: its statements gain nothing from a thread.
        self._writer = _engine(self.url, prompt=True)
        self._group = GroupCommit(self._writer)
        if self.is_sqlite:
            Path(self.url.database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, url: str) -> AsyncIterator[Self]:
        """Migrated to the current schema."""
        database = cls(url)
        presence = asyncio.create_task(database._stay_present())
        try:
            async with database.write() as connection:
                await connection.run_sync(upgrade)
            yield database
        finally:
            presence.cancel()
            await asyncio.wait([presence])
            await database._group.finish()
            for engine in {database._reader, database._glancer, database._writer}:
                await engine.dispose()

    def read(self) -> contextlib.AbstractAsyncContextManager[AsyncConnection]:
        """It holds no transaction."""
        return _connected(self._reader)

    def glance(self) -> contextlib.AbstractAsyncContextManager[AsyncConnection]:
        """For a few rows found by an index. On SQLite they are read on the event loop, which is quicker."""
        return _connected(self._glancer)

    def write(self) -> contextlib.AbstractAsyncContextManager[AsyncConnection]:
        """One transaction. Keep it short: on SQLite, all else waits."""
        return self._group.transaction() if self.is_sqlite else _transaction(self._writer)

    async def _stay_present(self) -> None:
        """The lock goes with its connection, so the other workers know at once when this one dies."""
        while self.worker_id:
            with contextlib.suppress(OutageError):
                async with self.read() as connection:
                    await connection.execute(text(f"SET idle_session_timeout = '{_SILENCE}'"))
                    await connection.execute(select(func.pg_advisory_lock(self.worker_id)))
                    while True:
                        await asyncio.sleep(_HEARTBEAT)
                        await connection.execute(select(1))
            await asyncio.sleep(_HEARTBEAT)


def upsert(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that takes an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


@contextlib.asynccontextmanager
async def _transaction(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    async with _connected(engine) as connection:
        yield connection
        await connection.commit()


@contextlib.asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    with telling_outages(OSError):
        connection = await engine.connect()
    # From here on, any other OSError is the caller's own, and would not pass with time.
    with telling_outages(ConnectionError):
        try:
            yield connection
        finally:
            await connection.close()


def _engine(url: URL, *, prompt: bool = False, **options: Any) -> AsyncEngine:
    if url.get_backend_name() == "sqlite":
        options["async_creator"] = partial(Connection, url.database or "", prompt=prompt)
    else:
        # asyncpg knows options such as `sslmode` only as a part of the address.
        address, url = url.set(drivername="postgresql").render_as_string(hide_password=False), url.set(query={})
        patience = {"idle_in_transaction_session_timeout": _SILENCE}
        options["connect_args"] = {"dsn": address, "timeout": 10, "server_settings": patience}
    return create_async_engine(
        url,
        hide_parameters=True,  # they are users' text, which must not reach the log by way of an error
        json_serializer=partial(json.dumps, ensure_ascii=False),
        max_overflow=0,
        pool_timeout=None,
        **options,
    )
