"""SQLite on the event loop. A short statement costs less than the trips that aiosqlite makes to its thread for it."""

import sqlite3
from typing import Any, cast

from sqlalchemy import Connection, CursorResult
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

PATIENCE = 30  # seconds that a connection waits for another process
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = FAST")


class PromptConnection(AsyncConnection):
    """A plain connection that is awaited like any other, so that each query is written once."""

    def __init__(self, engine: AsyncEngine, plain: Connection) -> None:
        super().__init__(engine, plain)
        self.plain = plain
        self.driver = cast(sqlite3.Connection, plain.connection.driver_connection)

    async def execute(self, *statement: Any, **options: Any) -> Any:
        return _fetched(self.plain.execute(*statement, **options))

    async def exec_driver_sql(self, *statement: Any, **options: Any) -> Any:
        return _fetched(self.plain.exec_driver_sql(*statement, **options))


def set_up(connection: DBAPIConnection, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _fetched(result: CursorResult[Any]) -> Any:
    """A statement that is half read would keep its snapshot, or hold up the commit."""
    return result.freeze()() if result.returns_rows else result
