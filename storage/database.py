"""Connections to SQLite or PostgreSQL, behind one small face."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.migrations import upgrade

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
_SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
# The SQLSTATE classes of a lost connection, a deadlock, a lack of resources and a shutdown.
_POSTGRESQL_OUTAGES = ("08", "40", "53", "57")
_PRAGMAS = ("busy_timeout = 30000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")


class OutageError(Exception):
    """The database is away, busy or full: the same work may succeed later."""


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.url = address.set(drivername=DRIVERS[address.get_backend_name()])
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # SQLite takes one writer at a time; waiting here is fair, where its own busy handler sleeps and polls.
        self._writing = asyncio.Lock() if self.is_sqlite else contextlib.nullcontext()
        self._reader = _engine(self.url, isolation_level="AUTOCOMMIT", pool_reset_on_return=None)
        self._writer = _engine(self.url)
        if self.is_sqlite:
            Path(self.url.database or "").parent.mkdir(parents=True, exist_ok=True)
            event.listen(self._writer.sync_engine, "begin", _begin_immediately)

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, url: str) -> AsyncIterator[Self]:
        """Migrated to the current schema."""
        database = cls(url)
        try:
            async with database.write() as connection:
                await connection.run_sync(upgrade)
            yield database
        finally:
            await database._reader.dispose()
            await database._writer.dispose()

    @contextlib.asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """It holds no transaction."""
        with _telling_outages():
            async with self._reader.connect() as connection:
                yield connection

    @contextlib.asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction. Keep it short: on SQLite, all other writers wait."""
        with _telling_outages():
            async with self._writing, self._writer.begin() as connection:
                yield connection


def upsert(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that takes an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


@contextlib.contextmanager
def _telling_outages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)
        if (
            isinstance(cause, OSError)
            or getattr(error, "connection_invalidated", False)
            or getattr(cause, "sqlite_errorname", "").startswith(_SQLITE_OUTAGES)
            or (getattr(cause, "sqlstate", None) or "").startswith(_POSTGRESQL_OUTAGES)
        ):
            raise OutageError(str(cause)) from error
        raise


def _engine(url: URL, **options: Any) -> AsyncEngine:
    serializer = partial(json.dumps, ensure_ascii=False)
    # Parameters are users' text, which must not reach the log by way of an error.
    engine = create_async_engine(
        url, hide_parameters=True, json_serializer=serializer, max_overflow=0, pool_timeout=None, **options
    )
    if url.get_backend_name() == "sqlite":
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # the driver would begin late, and not at all for a migration
    for pragma in _PRAGMAS:
        with contextlib.closing(connection.cursor()) as cursor:
            cursor.execute(f"PRAGMA {pragma}")


def _begin_immediately(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")
