"""Every change to a book belongs to an action, which can be undone whole."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import BindParameter, Insert, Row, Select, Table, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.books import actions, changes


def live_rows(table: Table, book_id: int | BindParameter[int]) -> Select[*tuple[Any, ...]]:
    """A book's rows in an undoable table, oldest first."""
    return select(table).where(table.c.book_id == book_id, table.c.live).order_by(table.c.id)


@cache
def _insert_into(table: Table) -> Insert:
    return insert(table).returning(table.c.id)


@dataclass
class Action:
    """Stored with its first write: until then, it has no id."""

    connection: AsyncConnection
    book_id: int
    user_id: int
    said: str
    at: datetime
    id: int | None = None

    async def begin(self) -> int:
        if self.id is None:
            row = {"book_id": self.book_id, "user_id": self.user_id, "said": self.said, "at": self.at, "undone": False}
            self.id = (await self.connection.execute(_insert_into(actions), row)).scalar_one()
        return self.id

    async def insert(self, table: Table, **values: Any) -> int:
        row = {"book_id": self.book_id, "action_id": await self.begin(), "live": True, **values}
        return int((await self.connection.execute(_insert_into(table), row)).scalar_one())

    async def update(self, table: Table, row_id: int, **values: Any) -> Row[Any]:
        """Returns the row that it overwrote, which another chat may have changed since the caller read it."""
        change = {"action_id": await self.begin(), "table_name": table.name, "row_id": row_id}
        this_row = table.c.id == row_id
        row = (await self.connection.execute(select(table).where(this_row).with_for_update(key_share=True))).one()
        before = to_jsonable_python({name: row._mapping[name] for name in values})
        await self.connection.execute(insert(changes), {**change, "before": before})
        await self.connection.execute(update(table).where(this_row), values)
        return row

    async def remove(self, table: Table, row_id: int) -> Row[Any]:
        return await self.update(table, row_id, live=False)
