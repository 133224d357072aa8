"""The conversations that a restore brought."""

from collections.abc import Sequence

from sqlalchemy import delete, exists
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.talk import sessions, threads


async def drop_restored_sessions(connection: AsyncConnection, action_ids: Sequence[int]) -> None:
    """Messages cannot be switched off, so those that a restore brought are deleted. A resumed session stays."""
    resumed = exists().where(threads.c.id == sessions.c.thread_id, threads.c.session_id == sessions.c.id)
    await connection.execute(delete(sessions).where(sessions.c.action_id.in_(action_ids), ~resumed))
