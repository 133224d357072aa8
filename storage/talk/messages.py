"""What was said."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, bindparam, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.records import Message
from storage.schema.talk import messages, threads
from storage.talk.threads import Thread

SPOKEN = (messages.c.role == "user") | (messages.c.role == "assistant")
RECENT = (
    select(*messages.c["role", "text", "at", "id"])
    .where(
        messages.c.user_id == bindparam("user"),
        messages.c.thread_id == bindparam("thread"),
        SPOKEN,
    )
    .order_by(messages.c.at.desc(), messages.c.id.desc())
    .limit(bindparam("limit"))
)
_ADD = insert(messages)

# Intents and tools that only repeat what was said before. If their turns were found, they would bury the original.
LOOKING_BACK = frozenset(
    (
        "search",
        "search_past_conversations",
        "recall",
        "recap",
        "list_facts",
        "forget",
        "list_sessions",
        "resume_session",
        "show_context",
    )
)
_SEVERAL_SENTENCES = re.compile(r"\w[.!]\s+\w")


def within_reach(thread: Thread) -> ColumnElement[bool]:
    """The user's messages in the chats that share this one's book. So nothing private reaches a group."""
    alike = select(threads.c.id).where(threads.c.user_id == thread.user.id, threads.c.book_id == thread.book.id)
    return (messages.c.user_id == thread.user.id) & messages.c.thread_id.in_(alike.correlate(None))


async def recent_messages(connection: AsyncConnection, thread: Thread, limit: int) -> list[Message]:
    """The last user and assistant messages, oldest first."""
    rows = await connection.execute(RECENT, {"user": thread.user.id, "thread": thread.id, "limit": limit})
    return [Message(*row) for row in reversed(rows.all()) if row.id > thread.history_after]


async def last_message_id(connection: AsyncConnection, thread: Thread) -> int:
    own = messages.c.user_id == thread.user.id, messages.c.thread_id == thread.id
    return await connection.scalar(select(func.max(messages.c.id)).where(*own)) or 0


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
            "aside": _is_aside(message, details),
        }
        for message in said
    ]
    await connection.execute(_ADD, rows)


def _is_aside(message: Message, details: Mapping[str, Any]) -> bool:
    """A message that asks and also tells something is still worth finding."""
    if message.role not in ("user", "assistant"):
        return True
    intents = details.get("intents", ())
    if LOOKING_BACK.isdisjoint((*intents, *details.get("tools", ()))):
        return False
    tells = not LOOKING_BACK.issuperset(intents) or ("recall" in intents and _SEVERAL_SENTENCES.search(message.text))
    return message.role != "user" or not tells
