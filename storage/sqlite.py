"""aiosqlite with one trip to its thread for each statement. As it comes it makes four, which outweigh the statement."""

import sqlite3
from collections.abc import Callable
from typing import Any, Self

import aiosqlite

_PRAGMAS = (
    "busy_timeout = 30000",
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = FAST",
)


class Connection(aiosqlite.Connection):
    """A writer's first statement begins a transaction, and takes the write lock at once."""

    def __init__(self, path: str, *, writes: bool) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)
        self._writes = writes
        self._thread.daemon = True

    def cursor(self) -> Any:
        return _Cursor(self)

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def run(self, statement: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> tuple[sqlite3.Cursor, list[Any]]:
        def in_thread() -> tuple[sqlite3.Cursor, list[Any]]:
            if self._writes and not self.in_transaction:
                self._conn.execute("BEGIN IMMEDIATE")
            cursor = statement(self._conn)
            rows = cursor.fetchall()
            cursor.close()
            return cursor, rows

        return await self._execute(in_thread)  # type: ignore[no-any-return, no-untyped-call]


class _Cursor:
    """As much of a cursor as SQLAlchemy uses. It only holds what the statement brought back."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.description: Any = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        self._keep(*await self._connection.run(lambda sqlite: sqlite.execute(sql, parameters)))

    async def executemany(self, sql: str, parameters: Any) -> None:
        self._keep(*await self._connection.run(lambda sqlite: sqlite.executemany(sql, parameters)))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """The real one is closed already."""

    def _keep(self, cursor: sqlite3.Cursor, rows: list[Any]) -> None:
        self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
        self._rows = rows


def _connect(path: str) -> sqlite3.Connection:
    # Left to itself, the driver would begin a transaction late, and not at all for a migration.
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}").close()
    return connection
