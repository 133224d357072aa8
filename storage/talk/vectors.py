"""Messages' embeddings, as bytes. They are compared in memory, one user's at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.talk import messages
from storage.talk.messages import within_reach
from storage.talk.threads import Thread

_NEWEST = 5000
_UNEMBEDDED = messages.c.vector.is_(None), messages.c.terms.is_not(None)


@dataclass(frozen=True, slots=True)
class Unembedded:
    id: int
    text: str
    aside: bool


@dataclass(frozen=True, slots=True)
class Embedded:
    id: int
    session_id: int
    at: datetime
    vector: bytes


async def find_unembedded(connection: AsyncConnection, user_id: int, limit: int) -> list[Unembedded]:
    query = select(*messages.c["id", "text", "aside"]).where(messages.c.user_id == user_id, *_UNEMBEDDED)
    return [Unembedded(*row) for row in await connection.execute(query.limit(limit))]


async def save_vectors(connection: AsyncConnection, embedded: Sequence[tuple[Unembedded, bytes]]) -> None:
    """But not for a message whose words were forgotten meanwhile."""
    await connection.execute(
        update(messages).where(messages.c.id == bindparam("message"), messages.c.text == bindparam("words")),
        [{"message": message.id, "words": message.text, "vector": vector} for message, vector in embedded],
    )


async def read_vectors(connection: AsyncConnection, thread: Thread) -> list[Embedded]:
    query = select(*messages.c["id", "session_id", "at", "vector"]).where(
        within_reach(thread), messages.c.vector.is_not(None), ~messages.c.aside
    )
    return [Embedded(*row) for row in await connection.execute(query.order_by(messages.c.at.desc()).limit(_NEWEST))]
