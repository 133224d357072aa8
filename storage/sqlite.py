"""aiosqlite with few trips to its thread. As it comes it makes four for each statement, and each outweighs it."""

import sqlite3
from collections.abc import Callable
from typing import Any, Self

import aiosqlite

_PATIENCE = 30_000  # milliseconds
_PRAGMAS = (
    f"busy_timeout = {_PATIENCE}",
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = FAST",
)


class Connection(aiosqlite.Connection):
    """A statement takes one trip, or if the connection is `prompt`, none. A commit always waits in the thread."""

    def __init__(self, path: str, *, prompt: bool) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)
        self._prompt = prompt
        self._thread.daemon = True

    def cursor(self) -> Any:
        return _Cursor(self)

    def do(self, sql: str) -> None:
        """At once: for what never waits."""
        self._conn.execute(sql).close()

    async def lock(self) -> None:
        """Begins a write transaction. Only a wait for another process goes to the thread."""
        try:
            self._begin(patience=0)
        except sqlite3.OperationalError:
            await self._execute(self._begin, _PATIENCE)  # type: ignore[no-untyped-call]

    def _begin(self, patience: int) -> None:
        self.do(f"PRAGMA busy_timeout = {patience}")
        self.do("BEGIN IMMEDIATE")

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def run(self, statement: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> tuple[sqlite3.Cursor, list[Any]]:
        def whole() -> tuple[sqlite3.Cursor, list[Any]]:
            cursor = statement(self._conn)
            rows = cursor.fetchall()
            cursor.close()
            return cursor, rows

        return whole() if self._prompt else await self._execute(whole)  # type: ignore[no-untyped-call]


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
