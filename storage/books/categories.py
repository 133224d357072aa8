"""A book's categories. Rows refer to one by its id, so a new name is one write; records carry the name."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Label, Select, Table, bindparam, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, live_rows
from storage.books.errors import BooksError
from storage.records import BUILT_IN_CATEGORIES, EXPENSE_CATEGORIES, INCOME_CATEGORIES, Category, EntryKind
from storage.schema.books import categories, entries, terms
from storage.schema.plans import budgets, schedules, shortcuts

_CATEGORIES = live_rows(categories, bindparam("book"))
_ID = _CATEGORIES.with_only_columns(categories.c.id).where(categories.c.name == bindparam("name"))


def category_name(table: Table) -> Label[str]:
    return select(categories.c.name).where(categories.c.id == table.c.category_id).scalar_subquery().label("category")


def live_rows_with_category(table: Table, book_id: Any) -> Select[*tuple[Any, ...]]:
    return live_rows(table, book_id).add_columns(category_name(table))


def filed_under(table: Table, book_id: Any, names: Any) -> ColumnElement[bool]:
    """In a category with one of those names, or in a sub-category of one."""
    own, parent = categories.alias(), categories.alias()
    named = select(own.c.id).outerjoin(parent, parent.c.id == own.c.parent_id).where(own.c.book_id == book_id)
    return table.c.category_id.in_(named.where(own.c.name.in_(names) | parent.c.name.in_(names)))


def kinds_filed_under(name: str) -> Collection[EntryKind]:
    """Most built-in categories are for one side of the books."""
    spent: list[EntryKind] = [] if name in {*INCOME_CATEGORIES} - {*EXPENSE_CATEGORIES} else ["expense", "refund"]
    return spent if name in {*EXPENSE_CATEGORIES} - {*INCOME_CATEGORIES} else [*spent, "income"]


async def add_built_in_categories(connection: AsyncConnection, book_id: int) -> None:
    rows = [{"book_id": book_id, "name": name, "live": True} for name in sorted(BUILT_IN_CATEGORIES)]
    await connection.execute(insert(categories), rows)


async def read_categories(connection: AsyncConnection, book_id: int) -> list[Category]:
    rows = await connection.execute(_CATEGORIES, {"book": book_id})
    return [Category(row.id, row.name, row.parent_id) for row in rows]


async def category_id(action: Action, name: str | None) -> int | None:
    """It is added if the book lacks it."""
    return (await add_category(action, name)).id if name else None


async def add_category(action: Action, name: str, parent_id: int | None = None) -> Category:
    """Or the one that has this name already. A sub-category has none of its own."""
    if parent_id and (await _category(action, parent_id)).parent_id:
        raise BooksError("category.too_deep")
    known = (await action.connection.execute(_ID, {"book": action.book_id, "name": name})).scalar()
    return Category(known or await action.insert(categories, name=name, parent_id=parent_id), name, parent_id)


async def rename_category(action: Action, own_id: int, name: str) -> None:
    await _check_own(action, own_id)
    if await action.connection.scalar(_ID, {"book": action.book_id, "name": name}) not in (None, own_id):
        raise BooksError("category.exists", name=name)
    await action.update(categories, own_id, name=name)


async def remove_category(action: Action, own_id: int) -> None:
    """Its budget and its taught words go with it. The rest is filed under "other"."""
    await _check_own(action, own_id)
    other = await category_id(action, "other")
    await action.remove(categories, own_id)
    children = (categories.c.book_id == action.book_id) & (categories.c.parent_id == own_id)
    await action.update_all(categories, children, parent_id=None)
    for table in (budgets, terms):
        await action.update_all(table, table.c.category_id == own_id, live=False)
    for table in (entries, schedules, shortcuts):
        await action.update_all(table, table.c.category_id == own_id, category_id=other)


async def _category(action: Action, wanted_id: int) -> Category:
    for category in await read_categories(action.connection, action.book_id):
        if category.id == wanted_id:
            return category
    raise BooksError("category.only_own")


async def _check_own(action: Action, own_id: int) -> None:
    if (await _category(action, own_id)).name in BUILT_IN_CATEGORIES:
        raise BooksError("category.only_own")
