"""What the user asked to have remembered, or mentioned in passing, in their own words."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action
from storage.schema.books import books
from storage.schema.memory import facts


@dataclass(frozen=True, slots=True)
class Fact:
    id: int
    text: str
    passing: bool = False  # a model picked it out


async def read_facts(connection: AsyncConnection, book_id: int, *, live: bool = True) -> list[Fact]:
    """Oldest first. Those that are not live were retired, forgotten or undone."""
    query = select(*facts.c["id", "text", "passing"]).filter_by(book_id=book_id, live=live).order_by(facts.c.id)
    return [Fact(*row) for row in await connection.execute(query)]


async def is_noticing(connection: AsyncConnection, book_id: int) -> bool:
    """Whether facts that are mentioned in passing are kept. Never in a group's book."""
    return bool(await connection.scalar(select(books.c.noticing).where(books.c.id == book_id, books.c.chat.is_(None))))


async def add_fact(action: Action, text: str, *, passing: bool = False) -> None:
    await action.insert(facts, text=text, passing=passing)


async def retire_fact(action: Action, fact: Fact) -> None:
    await action.remove(facts, fact.id)


async def blank_fact(action: Action, fact: Fact) -> None:
    """Its words are then only in the action's record."""
    await action.update(facts, fact.id, text="", live=False)
