"""A group that becomes a supergroup gets a new address. Its book, threads and waiting turns keep the first."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.database import upsert
from storage.schema.books import books
from storage.schema.queue import moved_chats


async def move_chat(connection: AsyncConnection, first: str, current: str) -> None:
    """Unless the news comes so late that a book was started at the new address."""
    if await connection.scalar(select(books.c.id).where(books.c.chat == current)) is None:
        await connection.execute(
            upsert(connection, moved_chats).on_conflict_do_nothing(), {"first": first, "current": current}
        )


async def first_address(connection: AsyncConnection, chat: str) -> str:
    return await connection.scalar(select(moved_chats.c.first).where(moved_chats.c.current == chat)) or chat


async def current_address(connection: AsyncConnection, chat: str) -> str:
    return await connection.scalar(select(moved_chats.c.current).where(moved_chats.c.first == chat)) or chat
