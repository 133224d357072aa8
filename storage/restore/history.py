"""What the book's past says of an older export: the names that things had, and the entries that were replaced."""

from collections import defaultdict
from datetime import date

from sqlalchemy import Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.books import actions, changes, entries


async def former_names(connection: AsyncConnection, book_id: int, table: Table) -> list[tuple[str, int]]:
    """Each with its row's id, the latest first."""
    name = changes.c.before["name"].as_string()
    query = select(name, changes.c.row_id).join(actions).where(actions.c.book_id == book_id, ~actions.c.undone)
    query = query.where(changes.c.table_name == table.name, name.is_not(None)).order_by(changes.c.id.desc())
    return [(old, row_id) for old, row_id in await connection.execute(query)]


async def replaced_entries(connection: AsyncConnection, book_id: int) -> dict[int, set[date]]:
    """Those that were deleted by an action that made others, with the days of those others."""
    query = select(changes.c.row_id, changes.c.other_ids, entries.c.date).select_from(changes).join(actions)
    query = query.join(entries, entries.c.action_id == actions.c.id).where(actions.c.book_id == book_id)
    deleted = changes.c.table_name == entries.name, changes.c.before["live"].as_boolean(), ~actions.c.undone
    replaced = defaultdict(set)
    for first, others, day in await connection.execute(query.where(*deleted)):
        for entry_id in (first, *(others or ())):
            replaced[entry_id].add(day)
    return dict(replaced)
