"""Who shares a book."""

from collections import Counter

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.people import users
from storage.schema.talk import threads


async def member_names(connection: AsyncConnection, book_id: int) -> dict[int, str]:
    """Those who have written in it, by user id. Namesakes are numbered."""
    query = select(users.c.id, users.c.name).join(threads).where(threads.c.book_id == book_id).order_by(threads.c.id)
    seen: Counter[str] = Counter()
    names = {}
    for user_id, name in await connection.execute(query):
        seen[name] += 1
        names[user_id] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return names
