"""Brings back the messages that the user's history lacks, in sessions of their own."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, insert, select

from storage.books.actions import Action
from storage.restore.format import Message
from storage.schema.talk import messages, sessions
from storage.staging import CHUNK, Staging

_IDLE = timedelta(minutes=30)


async def stage_messages(listed: Sequence[Message], staging: Staging) -> int:
    """Returns how many were new."""
    mine = select(*messages.c["role", "text", "at"]).where(messages.c.user_id == staging.thread.user.id)
    async with staging.database.read() as connection:
        stored = await connection.execute(mine)
    new = await asyncio.to_thread(_new, listed, stored)
    previous, session_id = None, 0
    for done in range(0, len(new), CHUNK):
        await staging.progress(done, len(new))
        async with staging.write() as action:
            rows = []
            for message in new[done : done + CHUNK]:
                if previous is None or _are_apart(previous, message):
                    session_id = await _start_session(action, staging.thread.id, message)
                rows.append(message.model_dump(exclude={"session_note"}) | {"session_id": session_id})
                previous = message
            place = {"user_id": action.user_id, "thread_id": staging.thread.id, "arrived_at": action.at}
            await action.connection.execute(insert(messages), [row | place for row in rows])
    return len(new)


def _new(listed: Sequence[Message], stored: Iterable[Row[Any]]) -> list[Message]:
    held, new = Counter(map(tuple, stored)), []
    for message in sorted(listed, key=lambda message: message.at):
        key = message.role, message.text, message.at
        held[key] -= 1
        if held[key] < 0:
            new.append(message)
    return new


def _are_apart(earlier: Message, later: Message) -> bool:
    return earlier.session_id != later.session_id or (later.session_id is None and later.at - earlier.at > _IDLE)


async def _start_session(action: Action, thread_id: int, first: Message) -> int:
    """Marked as changed, so that upkeep gives it a title and a summary."""
    row = {"thread_id": thread_id, "started_at": first.at, "note": first.session_note}
    row |= {"changed_at": action.at, "action_id": action.id}
    return int((await action.connection.execute(insert(sessions).returning(sessions.c.id), row)).scalar_one())
