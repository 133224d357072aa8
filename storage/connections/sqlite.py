"""SQLite on the event loop. A short statement costs less than the trips that aiosqlite makes to its thread for it."""

import contextlib
import math
import sqlite3
import stat
import time
from itertools import islice
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from storage.connections.prepared import Statements

PATIENCE = 30  # seconds that a connection waits for another process
_LONGEST_GLANCE, _STEPS_BETWEEN_LOOKS = 0.002, 2000  # seconds, and steps of SQLite's machine
_OLDEST = (3, 35)  # the first with RETURNING
_PRAGMAS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",  # FAST would leave erased words in the pages that it frees
    "temp_store = MEMORY",  # where a savepoint keeps the pages that it may have to put back
    "wal_autocheckpoint = 4000",  # a checkpoint holds up its commit: at the default, one turn in thirty
    "journal_size_limit = 20000000",  # or the log stays as large as a long reader or a big import once made it
)


class TooOldError(Exception):
    pass


class PromptConnection(AsyncConnection):
    """A plain connection that is awaited like any other, so that each query is written once."""

    def __init__(self, engine: AsyncEngine, plain: Connection) -> None:
        super().__init__(engine, plain)
        self.plain, self._statements = plain, Statements(plain)
        self.driver = self._statements.driver

    async def execute(self, statement: Any, parameters: Any = None, **_: Any) -> Any:
        return self._statements.run(statement, parameters)

    async def exec_driver_sql(self, *statement: Any, **options: Any) -> Any:
        return self.plain.exec_driver_sql(*statement, **options)


class GlancingConnection(PromptConnection):
    """For reading. A statement that turns out to be long is broken off, and run again in a thread."""

    def __init__(self, engine: AsyncEngine, plain: Connection) -> None:
        super().__init__(engine, plain)
        self._deadline = math.inf
        self.driver.set_progress_handler(lambda: time.monotonic() > self._deadline, _STEPS_BETWEEN_LOOKS)

    async def execute(self, statement: Any, parameters: Any = None, **_: Any) -> Any:
        self._deadline = time.monotonic() + _LONGEST_GLANCE
        try:
            return self._statements.run(statement, parameters)
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorname", "") != "SQLITE_INTERRUPT":
                raise
        finally:
            self._deadline = math.inf
        async with self.engine.connect() as threaded:
            return await threaded.execute(statement, parameters)


class EagerDriver(sqlite3.Connection):
    """Reads each result whole. One that is left half read would keep its snapshot, or hold up the commit."""

    def cursor(self, factory: Any = None) -> Any:
        return super().cursor(_EagerCursor)


class _EagerCursor(sqlite3.Cursor):
    def execute(self, *statement: Any) -> Self:
        super().execute(*statement)
        self._rows = iter(super().fetchall())
        return self

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        return list(islice(self._rows, size))

    def fetchall(self) -> list[Any]:
        return list(self._rows)


def file_of(url: URL) -> Path:
    """No shell expands a `~` in an address."""
    return Path(url.database or "").expanduser()


def check_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        raise TooOldError(f"This Python has SQLite {sqlite3.sqlite_version}, and Daftar needs 3.35 or later")


def make_private(file: Path) -> None:
    """A file that everyone may read becomes its owner's alone. One that was opened only to a group stays so."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)
    for part in (file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        with contextlib.suppress(OSError):  # it is not there, or is another user's
            if part.is_file() and part.stat().st_mode & stat.S_IRWXO:
                part.chmod(part.stat().st_mode & stat.S_IRWXU)


async def is_damaged(connection: AsyncConnection) -> bool:
    """It reads the whole file."""
    try:
        return (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar() != "ok"
    except DatabaseError as error:
        if not getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
            raise
        return True


def set_up(connection: DBAPIConnection, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
