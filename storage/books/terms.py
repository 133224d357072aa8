"""The phrases that mean something in one book only."""

from sqlalchemy import bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from locales.folding import fold
from storage.books.actions import Action, live_rows
from storage.records import Term
from storage.schema.books import terms

_TERMS = live_rows(terms, bindparam("book"))


async def read_terms(connection: AsyncConnection, book_id: int) -> list[Term]:
    return [Term(row.kind, row.phrase, row.value) for row in await connection.execute(_TERMS, {"book": book_id})]


async def set_term(action: Action, term: Term) -> None:
    """In place of one of the same kind and phrase."""
    await remove_term(action, term)
    await action.insert(terms, kind=term.kind, phrase=term.phrase, value=term.value)


async def remove_term(action: Action, term: Term) -> None:
    for row in await action.connection.execute(_TERMS, {"book": action.book_id}):
        if row.kind == term.kind and fold(row.phrase) == fold(term.phrase):
            await action.remove(terms, row.id)
