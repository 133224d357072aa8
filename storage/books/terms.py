"""The phrases that mean something in one book only."""

from collections.abc import Sequence

from sqlalchemy import Executable, bindparam, func, literal, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from locales.folding import fold
from storage.books.actions import Action, live_rows
from storage.books.categories import category_id, category_name
from storage.records import Term
from storage.schema.books import categories, terms

_STORED = live_rows(terms, bindparam("book"))
_WITH_CATEGORIES: Executable = union_all(
    select(
        terms.c.id.label("place"), *terms.c["kind", "phrase"], func.coalesce(category_name(terms), terms.c.value)
    ).where(terms.c.book_id == bindparam("book"), terms.c.live),
    select(categories.c.id, literal("category"), categories.c.name, categories.c.name.label("value")).where(
        categories.c.book_id == bindparam("book"), categories.c.live, categories.c.action_id.is_not(None)
    ),
).order_by("place")


async def read_terms(connection: AsyncConnection, book_id: int) -> list[Term]:
    """The names of the user's own categories are among them."""
    return [Term(*row[1:]) for row in await connection.execute(_WITH_CATEGORIES, {"book": book_id})]


async def plans_named_by(connection: AsyncConnection, book_id: int, action_ids: Sequence[int]) -> list[Term]:
    """The names of the goals, shortcuts and recurring entries that those actions set up."""
    named = _STORED.where(terms.c.action_id.in_(action_ids), terms.c.kind != "word")
    return [Term(row.kind, row.phrase, row.value) for row in await connection.execute(named, {"book": book_id})]


async def set_term(action: Action, term: Term) -> None:
    """In place of one of the same kind and phrase."""
    await remove_term(action, term)
    value, taught = ("", await category_id(action, term.value)) if term.kind == "word" else (term.value, None)
    await action.insert(terms, kind=term.kind, phrase=term.phrase, value=value, category_id=taught)


async def remove_term(action: Action, term: Term) -> None:
    for row in await action.connection.execute(_STORED, {"book": action.book_id}):
        if row.kind == term.kind and fold(row.phrase) == fold(term.phrase):
            await action.remove(terms, row.id)
