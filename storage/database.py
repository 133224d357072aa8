"""Connections to SQLite or PostgreSQL, behind one small face."""

import asyncio
import contextlib
import json
import secrets
from collections.abc import AsyncIterator, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Table, func, make_url, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.migrations import upgrade
from storage.sqlite import Connection

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
_SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
# The SQLSTATEs of a lost connection, a standby, an idle transaction, a deadlock, a lack of resources and a shutdown.
_POSTGRESQL_OUTAGES = ("08", "25006", "25P03", "40", "53", "57")
# PostgreSQL frees the locks of a process that is frozen or cut off for this long.
_SILENCE = "30s"
_HEARTBEAT = 1


class OutageError(Exception):
    """The database is away, busy or full: the same work may succeed later."""


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.url = address.set(drivername=DRIVERS[address.get_backend_name()])
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # This process among the workers that share a PostgreSQL. It holds the advisory lock of that number.
        self.worker_id = None if self.is_sqlite else secrets.randbits(63)
        # SQLite takes one writer at a time; waiting here is fair, where its own busy handler sleeps and polls.
        self._writing = asyncio.Lock() if self.is_sqlite else contextlib.nullcontext()
        self._reader = _engine(self.url, writes=False)
        self._writer = _engine(self.url, writes=True)
        if self.is_sqlite:
            Path(self.url.database or "").parent.mkdir(parents=True, exist_ok=True)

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
            await database._reader.dispose()
            await database._writer.dispose()

    def read(self) -> contextlib.AbstractAsyncContextManager[AsyncConnection]:
        """It holds no transaction."""
        return _connected(self._reader)

    @contextlib.asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction. Keep it short: on SQLite, all other writers wait."""
        async with self._writing, _connected(self._writer) as connection:
            yield connection
            await connection.commit()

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
async def _connected(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    with _telling_outages(OSError):
        connection = await engine.connect()
    # From here on, any other OSError is the caller's own, and would not pass with time.
    with _telling_outages(ConnectionError):
        try:
            yield connection
        finally:
            await connection.close()


@contextlib.contextmanager
def _telling_outages(network_error: type[OSError]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)
        if (
            isinstance(cause, network_error)
            or getattr(error, "connection_invalidated", False)
            or getattr(cause, "sqlite_errorname", "").startswith(_SQLITE_OUTAGES)
            or (getattr(cause, "sqlstate", None) or "").startswith(_POSTGRESQL_OUTAGES)
        ):
            raise OutageError(str(cause)) from error
        raise


def _engine(url: URL, *, writes: bool) -> AsyncEngine:
    options: dict[str, Any] = {} if writes else {"isolation_level": "AUTOCOMMIT", "pool_reset_on_return": None}
    if url.get_backend_name() == "sqlite":
        options["async_creator"] = partial(Connection, url.database or "", writes=writes)
    else:
        options["connect_args"] = {"timeout": 10, "server_settings": {"idle_in_transaction_session_timeout": _SILENCE}}
    return create_async_engine(
        url,
        hide_parameters=True,  # they are users' text, which must not reach the log by way of an error
        json_serializer=partial(json.dumps, ensure_ascii=False),
        max_overflow=0,
        pool_timeout=None,
        **options,
    )
