"""A member of a group is whoever has written to Daftar there, and has not left since."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.books import books
from storage.schema.talk import threads
from storage.talk.threads import Thread


@dataclass(frozen=True, slots=True)
class Group:
    book_id: int
    title: str | None


async def groups_of(connection: AsyncConnection, user_id: int) -> list[Group]:
    """In the order that they joined."""
    query = select(*books.c["id", "title"]).join(threads).order_by(threads.c.id)
    query = query.where(threads.c.user_id == user_id, threads.c.left_at.is_(None), books.c.chat.is_not(None))
    return [Group(*row) for row in await connection.execute(query)]


async def note_presence(connection: AsyncConnection, thread: Thread, title: str, at: datetime) -> None:
    """A message that was written before its writer left may be answered after it."""
    renamed = books.c.id == thread.book.id, books.c.title.is_distinct_from(title)
    await connection.execute(update(books).where(*renamed).values(title=title))
    returned = threads.c.id == thread.id, threads.c.left_at < at
    await connection.execute(update(threads).where(*returned).values(left_at=None))


async def note_leaving(connection: AsyncConnection, chat: str, sender: str | None, at: datetime) -> None:
    """With no sender, it is Daftar that left, and so lost them all."""
    theirs = [threads.c.sender == sender] if sender else []
    await connection.execute(update(threads).where(threads.c.chat == chat, *theirs).values(left_at=at))
