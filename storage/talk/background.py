"""What is known beyond the last messages."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.talk import messages, sessions
from storage.talk.facts import read_facts
from storage.talk.messages import SPOKEN
from storage.talk.sessions import ARCHIVED_AFTER, read_note
from storage.talk.threads import Thread

_SESSIONS = 3
_LOOKED_BACK = 24  # messages before the window
_QUOTED = 100


@dataclass(frozen=True, slots=True)
class Background:
    facts: Sequence[str] = ()
    summary: str = ""  # of what came before the last messages
    note: str = ""  # pinned for this session


async def read_background(connection: AsyncConnection, thread: Thread, window: int) -> Background:
    """`window` messages are given whole. All comes from this thread and its book, so a group gets nothing private."""
    return Background(
        facts=[fact.text for fact in await read_facts(connection, thread.book.id)],
        summary="\n".join(
            [*await _summaries(connection, thread), *await _not_yet_summarised(connection, thread, window)]
        ),
        note=await read_note(connection, thread.session_id) or "",
    )


async def _summaries(connection: AsyncConnection, thread: Thread) -> list[str]:
    """Of this session and the few before it, unless they are archived or a fresh start came since."""
    if thread.active_at is None:
        return []
    is_this = sessions.c.id == thread.session_id
    is_recent = (sessions.c.summarised_until > thread.history_after) & (
        sessions.c.started_at > thread.active_at - ARCHIVED_AFTER
    )
    rows = await connection.execute(
        select(sessions.c.started_at, sessions.c.summary)
        .where(sessions.c.thread_id == thread.id, sessions.c.summary.is_not(None), is_this | is_recent)
        .order_by(is_this.desc(), sessions.c.started_at.desc())
        .limit(_SESSIONS)
    )
    return [f"{row.started_at.date()}: {row.summary}" for row in reversed(rows.all())]


async def _not_yet_summarised(connection: AsyncConnection, thread: Thread, window: int) -> list[str]:
    """The user's own words bridge the gap between the summaries and the window."""
    is_new = (messages.c.id > sessions.c.summarised_until) & (messages.c.id > thread.history_after)
    rows = await connection.execute(
        select(messages.c.text, (is_new & (messages.c.role == "user") & ~messages.c.aside).label("is_wanted"))
        .join(sessions, sessions.c.id == messages.c.session_id)
        .where(messages.c.user_id == thread.user.id, messages.c.thread_id == thread.id, SPOKEN)
        .order_by(messages.c.at.desc(), messages.c.id.desc())
        .offset(window)
        .limit(_LOOKED_BACK)
    )
    return [f"> {shorten(row.text, _QUOTED, placeholder='…')}" for row in reversed(rows.all()) if row.is_wanted]
