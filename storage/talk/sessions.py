"""A session is a run of messages with no long pause. Its summary is written after the turn."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import Any

from sqlalchemy import ColumnElement, Row, exists, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from locales import Language
from storage.books.actions import Action
from storage.records import Role
from storage.schema.people import users
from storage.schema.talk import messages, sessions, threads
from storage.talk.messages import SPOKEN
from storage.talk.threads import Thread

ARCHIVED_AFTER = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Line:
    id: int
    role: Role
    text: str
    at: datetime
    intent: str | None = None  # what the message of its turn was taken for
    pressed: bool = False  # a button's label, and not the user's own words

    @property
    def is_free_talk(self) -> bool:
        return self.intent in (None, "not_understood", "doubt")


@dataclass(frozen=True, slots=True)
class Summary:
    title: str
    topics: Sequence[str]
    text: str


@dataclass(frozen=True, slots=True)
class Session:
    id: int
    lines: Sequence[Line]  # oldest first, without asides
    count: int  # of all its messages
    summary: Summary | None  # only if it covers all the lines

    def is_archived(self, now: datetime) -> bool:
        return now - self.lines[-1].at > ARCHIVED_AFTER


@dataclass(frozen=True, slots=True)
class Due:
    """A session whose summary is behind."""

    id: int
    changed_at: datetime
    revision: int
    user_id: int
    sender: str
    language: Language
    book_id: int
    summarised_until: int


async def latest_sessions(
    connection: AsyncConnection,
    thread: Thread,
    limit: int,
    offset: int = 0,
    between: tuple[datetime, datetime] | None = None,
) -> list[Session]:
    """Those in which the user said something, newest first."""
    spoke = exists().where(messages.c.session_id == sessions.c.id, messages.c.role == "user", ~messages.c.aside)
    query = (
        select(sessions.c.id)
        .where(sessions.c.thread_id == thread.id, spoke.where(messages.c.at.between(*between)) if between else spoke)
        .order_by(sessions.c.started_at.desc(), sessions.c.id.desc())
    )
    return await read_sessions(connection, (await connection.scalars(query.limit(limit).offset(offset))).all())


async def read_sessions(connection: AsyncConnection, ids: Sequence[int]) -> list[Session]:
    """In that order, but for those with nothing to show."""
    said = defaultdict(list)
    for row in await connection.execute(
        select(*messages.c["id", "session_id", "role", "text", "at", "details", "aside"])
        .where(messages.c.session_id.in_(ids), SPOKEN)
        .order_by(messages.c.id)
    ):
        said[row.session_id].append(row)
    rows = {row.id: row for row in await connection.execute(select(sessions).where(sessions.c.id.in_(ids)))}
    found = (_session(rows[session_id], said[session_id]) for session_id in ids if session_id in rows)
    return [session for session in found if session.lines]


def _session(row: Row[Any], said: Sequence[Row[Any]]) -> Session:
    lines = [
        as_line(message, following if message.role == "user" else message)
        for message, following in zip_longest(said, said[1:])
        if not message.aside
    ]
    is_current = row.summary and lines and not row.changed_at and row.summarised_until >= lines[-1].id
    return Session(row.id, lines, len(said), Summary(row.title, row.topics, row.summary) if is_current else None)


def as_line(message: Row[*tuple[Any, ...]], answer: Row[*tuple[Any, ...]] | None) -> Line:
    details = (answer and answer.details) or {}
    intent = next(iter(details.get("intents", ())), None)
    return Line(message.id, message.role, message.text, message.at, intent, details.get("route") == "button")


async def read_note(connection: AsyncConnection, session_id: int | None) -> str | None:
    note: str | None = await connection.scalar(select(sessions.c.note).where(sessions.c.id == session_id))
    return note


async def set_note(action: Action, session_id: int, note: str | None) -> None:
    await action.update(sessions, session_id, note=note)


async def due_sessions(
    connection: AsyncConnection, idle_since: datetime, behind_by: int | None, limit: int
) -> list[Due]:
    """Those that have ended, by when their messages arrived, and those that have run on by so many messages."""
    unsummarised = select(func.count()).where(
        messages.c.session_id == sessions.c.id, messages.c.id > sessions.c.summarised_until
    )
    reasons: list[ColumnElement[bool]] = [unsummarised.scalar_subquery() >= behind_by] if behind_by else []
    query = (
        select(
            sessions.c.id,
            sessions.c.changed_at,
            sessions.c.revision,
            threads.c.user_id,
            threads.c.sender,
            users.c.language,
            threads.c.book_id,
            sessions.c.summarised_until,
        )
        .select_from(sessions.join(threads).join(users))
        .where(sessions.c.changed_at.is_not(None), or_(sessions.c.changed_at <= idle_since, *reasons))
    )
    return [Due(*row) for row in await connection.execute(query.order_by(sessions.c.changed_at).limit(limit))]


async def claim_session(connection: AsyncConnection, due: Due) -> bool:
    """False if another worker has taken it, or it has changed again."""
    same = sessions.c.id == due.id, sessions.c.changed_at == due.changed_at, sessions.c.revision == due.revision
    return bool((await connection.execute(update(sessions).where(*same).values(changed_at=None))).rowcount)


async def is_as_it_was(connection: AsyncConnection, due: Due) -> bool:
    """False once words were forgotten, or the session was deleted."""
    revision = select(sessions.c.revision).where(sessions.c.id == due.id).with_for_update()
    return bool(await connection.scalar(revision) == due.revision)


async def save_summary(connection: AsyncConnection, due: Due, session: Session, summary: Summary) -> None:
    """Dropped if words were forgotten while it was being written."""
    await connection.execute(
        update(sessions)
        .where(sessions.c.id == due.id, sessions.c.revision == due.revision)
        .values(title=summary.title, topics=summary.topics, summary=summary.text, summarised_until=session.lines[-1].id)
    )


async def drop_summaries(connection: AsyncConnection, ids: Collection[int]) -> None:
    """They are written again from the messages that are left."""
    blank = {"title": None, "topics": None, "summary": None, "summarised_until": 0}
    await connection.execute(
        update(sessions)
        .where(sessions.c.id.in_(ids))
        .values(**blank, changed_at=sessions.c.started_at, revision=sessions.c.revision + 1)
    )


async def last_route(connection: AsyncConnection, session_id: int | None) -> str | None:
    """How the session's latest answer came about."""
    answers = select(messages.c.details).where(messages.c.session_id == session_id, messages.c.role == "assistant")
    details = await connection.scalar(answers.order_by(messages.c.id.desc()).limit(1))
    return details.get("route") if details else None
