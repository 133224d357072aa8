"""The full-text index: FTS5 or a GIN index, filled after the turn, over words that were stemmed in Python.

Each stem is hashed together with its user and book. So a lookup reads no one else's postings, both databases
see the same plain tokens, and the index holds no readable word once its message is gone.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b

from sqlalchemy import ColumnElement, bindparam, func, or_, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from locales.stemming import stems
from storage.database import Database
from storage.schema.talk import messages, sessions, threads
from storage.talk.messages import within_reach
from storage.talk.threads import Thread

_BATCH = 250
_NEWEST_HITS = 2000  # of one word: one that is said more often tells little
_HOLDS = {
    "sqlite": (" OR ", "messages.id IN (SELECT rowid FROM message_search WHERE message_search MATCH :terms)"),
    "postgresql": (
        " | ",
        "terms IS NOT NULL AND array_to_tsvector(string_to_array(terms, ' ')) @@ CAST(CAST(:terms AS text) AS tsquery)",
    ),
}
_UNINDEXED = (
    select(*messages.c["id", "user_id", "session_id", "text", "arrived_at"], threads.c.book_id)
    .join(threads, threads.c.id == messages.c.thread_id)
    .where(messages.c.terms.is_(None))
    .order_by(messages.c.user_id, messages.c.id)
    .limit(_BATCH)
    .with_for_update(of=messages)
)


@dataclass(frozen=True, slots=True)
class Hit:
    """A message that holds a word."""

    message_id: int
    session_id: int
    at: datetime
    strength: float  # how many times
    length: int  # in words


async def index_some(database: Database, user_id: int | None = None) -> bool:
    """One short transaction's worth of that user's new messages, or anyone's. Returns whether more are left."""
    query = _UNINDEXED.where(messages.c.user_id == user_id) if user_id else _UNINDEXED
    async with database.write() as connection:
        rows = (await connection.execute(query)).all()
        if rows:
            indexed = [
                {"message": row.id, "terms": " ".join(_term(row.user_id, row.book_id, one) for one in stems(row.text))}
                for row in rows
            ]
            await connection.execute(update(messages).where(messages.c.id == bindparam("message")), indexed)
            changed = [
                {"session": key, "changed_at": at} for key, at in {r.session_id: r.arrived_at for r in rows}.items()
            ]
            await connection.execute(update(sessions).where(sessions.c.id == bindparam("session")), changed)
    return len(rows) == _BATCH


async def find_hits(
    connection: AsyncConnection, thread: Thread, forms: Mapping[str, float], between: tuple[datetime, datetime] | None
) -> list[Hit]:
    """Of one word, in any of these stems, each of which counts so much."""
    # Hashes can collide. Unlike `within_reach`, a join does not tempt SQLite to walk all of the user's messages.
    own = threads.c.user_id == thread.user.id, threads.c.book_id == thread.book.id
    query = (
        select(*messages.c["id", "session_id", "at", "terms"])
        .join(threads, threads.c.id == messages.c.thread_id)
        .where(_holds(connection, thread, forms), *own, ~messages.c.aside)
    )
    if between:
        query = query.where(messages.c.at.between(*between))
    rows = await connection.execute(query.order_by(messages.c.at.desc()).limit(_NEWEST_HITS))
    weights = dict(zip(_terms(thread, forms), forms.values(), strict=True))
    held = ((row, row.terms.split()) for row in rows)
    return [Hit(r.id, r.session_id, r.at, sum(weights.get(one, 0) for one in terms), len(terms)) for r, terms in held]


async def count_messages(connection: AsyncConnection, thread: Thread) -> int:
    return await connection.scalar(select(func.count()).select_from(messages).where(within_reach(thread))) or 0


def may_hold(connection: AsyncConnection, thread: Thread, forms: Collection[str]) -> ColumnElement[bool]:
    """The messages with any of these stems, and those of which the index knows nothing yet."""
    return or_(_holds(connection, thread, forms), messages.c.terms.is_(None)) & within_reach(thread)


def _holds(connection: AsyncConnection, thread: Thread, forms: Collection[str]) -> ColumnElement[bool]:
    either, condition = _HOLDS[connection.dialect.name]
    return or_(text(f"({condition})").bindparams(terms=either.join(_terms(thread, forms))))


def _terms(thread: Thread, forms: Collection[str]) -> list[str]:
    return [_term(thread.user.id, thread.book.id, form) for form in forms]


def _term(user_id: int, book_id: int, stem: str) -> str:
    return blake2b(f"{user_id} {book_id} {stem}".encode(), digest_size=6).hexdigest()
