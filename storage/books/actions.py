"""Every change to a book belongs to an action, which can be undone whole."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import (
    ARRAY,
    JSON,
    BigInteger,
    BindParameter,
    ColumnElement,
    Insert,
    Select,
    Table,
    any_,
    bindparam,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.books import actions, books, changes, entries

Values = Mapping[str, Any]

_LOCK = select(books.c.id).where(books.c.id == bindparam("book")).with_for_update(key_share=True)


async def lock_book(connection: AsyncConnection, book_id: int) -> None:
    """Until the transaction ends. SQLite has one writer anyway."""
    if connection.dialect.name != "sqlite":
        await connection.execute(_LOCK, {"book": book_id})


def live_rows(table: Table, book_id: int | BindParameter[int]) -> Select[*tuple[Any, ...]]:
    """A book's rows in an undoable table, oldest first."""
    return select(table).where(table.c.book_id == book_id, table.c.live).order_by(table.c.id)


def among(
    connection: AsyncConnection, column: ColumnElement[int], ids: Iterable[int], name: str | None = None
) -> ColumnElement[bool]:
    """As `in_`, but with any number of ids in one parameter."""
    if connection.dialect.name == "sqlite":
        return column.in_(select(func.json_each(bindparam(name, list(ids), JSON)).table_valued("value")))
    return column == any_(bindparam(name, list(ids), ARRAY(BigInteger)))


async def overwrite(connection: AsyncConnection, table: Table, groups: Sequence[tuple[Sequence[int], Values]]) -> None:
    """Gives each group of rows its values, which are for the same columns in all."""
    if groups:
        statement = update(table).where(among(connection, table.c.id, (), "ids"))
        await connection.execute(statement, [{"ids": ids, **values} for ids, values in groups])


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
    replaced: list[int] = field(default_factory=list)  # the earlier actions that it took back
    sent_by: int | None = None

    async def begin(self) -> int:
        if self.id is None:
            row = {"book_id": self.book_id, "user_id": self.user_id, "said": self.said, "at": self.at, "undone": False}
            row["sent_by"] = self.sent_by
            self.id = (await self.connection.execute(_insert_into(actions), row)).scalar_one()
        return self.id

    async def sent_to(self, book_id: int) -> "Action":
        """Its part in a group's book, which is undone with it. What was said in private stays there."""
        return Action(self.connection, book_id, self.user_id, "", self.at, sent_by=await self.begin())

    async def insert(self, table: Table, **values: Any) -> int:
        row = {"book_id": self.book_id, "action_id": await self.begin(), "live": True, **values}
        return int((await self.connection.execute(_insert_into(table), row)).scalar_one())

    async def update(self, table: Table, row_id: int, **values: Any) -> None:
        """Every column given counts as changed, so an earlier change to any of them is superseded."""
        this_row = table.c.id == row_id
        row = (await self.connection.execute(select(*table.c[tuple(values)]).where(this_row))).one()
        await self._keep(table, [([row_id], row._asdict())], taking_back=False)
        await self.connection.execute(update(table).where(this_row), values)

    async def remove(self, table: Table, row_id: int) -> None:
        await self.update(table, row_id, live=False)

    async def update_all(
        self, table: Table, which: ColumnElement[bool], *, taking_back: bool = False, **values: Any
    ) -> list[int]:
        """Returns the ids of the rows that differed."""
        return await self.rewrite_all(table, which, values, lambda _: values, taking_back=taking_back)

    async def rewrite_all(
        self,
        table: Table,
        which: ColumnElement[bool],
        columns: Collection[str],
        anew: Callable[[Values], Values],
        *,
        taking_back: bool = False,
    ) -> list[int]:
        """Rows that are alike in these columns share one record of the change, and one statement."""
        alike = defaultdict(list)
        for row in await self.connection.execute(select(table.c.id, *table.c[tuple(columns)]).where(which)):
            alike[row[1:]].append(row[0])
        groups = ((ids, dict(zip(columns, old, strict=True))) for old, ids in alike.items())
        differing = [(ids, old, new) for ids, old in groups if (new := anew(old)) != old]
        if differing:
            await self._keep(table, [(ids, old) for ids, old, _ in differing], taking_back=taking_back)
            await overwrite(self.connection, table, [(ids, new) for ids, _, new in differing])
        return [row_id for ids, _, _ in differing for row_id in ids]

    async def _keep(self, table: Table, groups: Iterable[tuple[list[int], Values]], *, taking_back: bool) -> None:
        change = {"action_id": await self.begin(), "table_name": table.name, "taking_back": taking_back}
        rows = [
            {**change, "row_id": ids[0], "other_ids": ids[1:] or None, "before": to_jsonable_python(before)}
            for ids, before in groups
        ]
        await self.connection.execute(insert(changes), rows)


async def said_for(connection: AsyncConnection, entry_id: int) -> str | None:
    """The start of the message that made the entry, or the name of its file."""
    made_by = select(entries.c.action_id).where(entries.c.id == entry_id).scalar_subquery()
    said: str | None = await connection.scalar(select(actions.c.said).where(actions.c.id == made_by))
    return said
