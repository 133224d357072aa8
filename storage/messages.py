"""What was said."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.records import Message
from storage.schema.talk import messages
from storage.threads import Thread

RECENT = (
    select(*messages.c["role", "text", "at", "id"])
    .where(
        messages.c.user_id == bindparam("user"),
        messages.c.thread_id == bindparam("thread"),
        (messages.c.role == "user") | (messages.c.role == "assistant"),
    )
    .order_by(messages.c.at.desc(), messages.c.id.desc())
    .limit(bindparam("limit"))
)
_ADD = insert(messages)


async def recent_messages(connection: AsyncConnection, thread: Thread, limit: int) -> list[Message]:
    """The last user and assistant messages, oldest first."""
    rows = await connection.execute(RECENT, {"user": thread.user.id, "thread": thread.id, "limit": limit})
    return [Message(*row) for row in reversed(rows.all()) if row.id > thread.history_after]


async def add_messages(
    connection: AsyncConnection,
    thread: Thread,
    said: Sequence[Message],
    arrived_at: datetime,
    details: Mapping[str, Any],
) -> None:
    """One turn's messages. `details` of how it was answered are kept with the answer."""
    place = {"user_id": thread.user.id, "thread_id": thread.id, "session_id": thread.session_id}
    rows = [
        {
            **place,
            "role": message.role,
            "text": message.text,
            "at": message.at,
            "arrived_at": arrived_at,
            "details": details if message.role == "assistant" else None,
        }
        for message in said
    ]
    await connection.execute(_ADD, rows)
