"""Copies a whole SQLite database into an empty PostgreSQL one."""

from sqlalchemy import Table, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.database import Database
from storage.schema import metadata

_CHUNK = 2000


class NotEmptyError(Exception):
    """The target holds data of its own."""


async def move(source: Database, target: Database) -> int:
    """The number of rows. All arrive or none, and the source is left as it was. The search index fills by itself."""
    # The source's write lock keeps it still.
    async with source.write() as old, target.write() as new:
        for table in metadata.sorted_tables:
            if await new.scalar(select(select(table).exists())):
                raise NotEmptyError(table.name)
        rows = sum([await _copy(table, old, new) for table in metadata.sorted_tables])
        await _continue_ids(old, new)
        await new.execute(text("ANALYZE"))
    return rows


async def _copy(table: Table, old: AsyncConnection, new: AsyncConnection) -> int:
    chunk = select(table).order_by(table.c.id).limit(_CHUNK)
    copied, last_id = 0, 0
    while rows := (await old.execute(chunk.where(table.c.id > last_id))).mappings().all():
        await new.execute(insert(table), [dict(row) for row in rows])
        copied, last_id = copied + len(rows), rows[-1]["id"]
    return copied


async def _continue_ids(old: AsyncConnection, new: AsyncConnection) -> None:
    """From the highest ever given, not the highest left: an old button must not find a new row."""
    for name, last_id in await old.execute(text("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")):
        if name in metadata.tables:
            await new.execute(select(func.setval(func.pg_get_serial_sequence(name, "id"), last_id)))
