"""The durable queue of turns: stored before they are confirmed, answered in one transaction, then delivered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, case, func, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.queue import leases, turns

READ_AT_ONCE = 100

_JOB = turns.c["id", "chat", "arrived_at", "request", "reply", "file", "attempts"]
_ENQUEUE = {
    "sqlite": sqlite.insert(turns).on_conflict_do_nothing().returning(turns.c.chat),
    "postgresql": postgresql.insert(turns).on_conflict_do_nothing().returning(turns.c.chat),
}
_THIS = turns.c.id == bindparam("turn")
_ANSWER = update(turns).where(_THIS, turns.c.request.is_not(None), turns.c.reply.is_(None))
# The lock keeps the lease from changing hands until the commit.
_LEASE = select(leases.c.id).where(leases.c.chat == turns.c.chat, leases.c.worker_id == bindparam("worker"))
_ANSWER_ON_LEASE = _ANSWER.where(_LEASE.with_for_update(read=True).exists())
_UNFINISHED = select(*_JOB).where(turns.c.channel == bindparam("channel"), turns.c.request.is_not(None))
_NEXT = _UNFINISHED.where(turns.c.chat == bindparam("chat")).order_by(turns.c.id).limit(READ_AT_ONCE)
_SETTLE = update(turns).where(_THIS).values(request=None, reply=None, file=None)


class AlreadyAnsweredError(Exception):
    """The turn has its answer already, or another worker has taken over its chat."""


@dataclass(frozen=True)
class Arrival:
    key: str  # the same for a repeat of the same update
    channel: str
    chat: str
    sender: str
    arrived_at: datetime
    request: str
    message_ref: str | None
    topic: int | None = None


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    chat: str
    arrived_at: datetime
    request: str
    reply: str | None = None
    file: bytes | None = None
    attempts: int = 0
    worker_id: int | None = None  # whose lease it runs under


@dataclass(frozen=True)
class Link:
    """What a turn did, kept so that an edit, a reply or a button can find it however late."""

    checksum: int | None = None  # of the text
    action_id: int | None = None
    entry_ids: Sequence[int] | None = None
    buttons: Sequence[Any] | None = None
    trace: Mapping[str, Any] | None = None  # all else that it did or referred to


_LINK = select(*turns.c["checksum", "action_id", "entry_ids", "buttons", "trace"]).where(turns.c.checksum.is_not(None))


async def enqueue(connection: AsyncConnection, arrivals: Sequence[Arrival]) -> Sequence[str]:
    """The chats of those not seen before."""
    return (await connection.scalars(_ENQUEUE[connection.dialect.name], [vars(one) for one in arrivals])).all()


async def waiting_chats(connection: AsyncConnection, channel: str) -> dict[str, bool]:
    """For each, whether one of its turns has an attempt that never ended."""
    attempts = func.max(case((turns.c.reply.is_(None), turns.c.attempts), else_=0))
    query = _UNFINISHED.with_only_columns(turns.c.chat, attempts).group_by(turns.c.chat)
    return {chat: count > 0 for chat, count in await connection.execute(query, {"channel": channel})}


async def count_waiting(connection: AsyncConnection) -> int:
    """Turns that are stored and not yet delivered."""
    return await connection.scalar(select(func.count()).where(turns.c.request.is_not(None))) or 0


async def next_jobs(connection: AsyncConnection, channel: str, chat: str, worker_id: int | None = None) -> list[Job]:
    """The chat's oldest unfinished turns."""
    rows = await connection.execute(_NEXT, {"channel": channel, "chat": chat})
    return [Job(**row, worker_id=worker_id) for row in rows.mappings()]


async def rewrite(connection: AsyncConnection, job: Job, request: str) -> None:
    await connection.execute(_ANSWER, {"turn": job.id, "request": request})


async def note_attempts(connection: AsyncConnection, job: Job, attempts: int) -> None:
    await connection.execute(_ANSWER, {"turn": job.id, "attempts": attempts})


async def answer(connection: AsyncConnection, job: Job, reply: str, file: bytes | None, link: Link) -> None:
    statement, lease = (_ANSWER_ON_LEASE, {"worker": job.worker_id}) if job.worker_id else (_ANSWER, {})
    result = await connection.execute(statement, {"turn": job.id, "reply": reply, "file": file, **vars(link), **lease})
    if not result.rowcount:
        raise AlreadyAnsweredError


async def keep_receipt(connection: AsyncConnection, job: Job, receipt: Mapping[str, Any]) -> None:
    await connection.execute(update(turns).where(turns.c.id == job.id), {"receipt": receipt})


async def find_receipt(connection: AsyncConnection, key: str) -> dict[str, Any] | None:
    receipt: dict[str, Any] | None = await connection.scalar(select(turns.c.receipt).where(turns.c.key == key))
    return receipt


async def is_known(connection: AsyncConnection, key: str) -> bool:
    return await connection.scalar(select(turns.c.id).where(turns.c.key == key)) is not None


async def first_arrival(connection: AsyncConnection, chat: str, ref: str) -> datetime | None:
    """Of that message, before any edit of it."""
    query = select(turns.c.arrived_at).where(turns.c.chat == chat, turns.c.message_ref == ref)
    at: datetime | None = await connection.scalar(query.order_by(turns.c.id).limit(1))
    return at


async def settle(connection: AsyncConnection, reply_refs: Mapping[int, str | None]) -> None:
    """These turns are delivered, each as the chat's message with that id."""
    await connection.execute(_SETTLE, [{"turn": turn, "reply_ref": ref} for turn, ref in reply_refs.items()])


async def find_link(connection: AsyncConnection, chat: str, ref: str) -> Link | None:
    """Of the latest answered turn that this message of the chat began or ended."""
    query = _LINK.where(turns.c.chat == chat, (turns.c.message_ref == ref) | (turns.c.reply_ref == ref))
    row = (await connection.execute(query.order_by(turns.c.id.desc()).limit(1))).first()
    return Link(*row) if row else None


async def read_links(connection: AsyncConnection, turn_ids: Sequence[int]) -> dict[int, Link]:
    rows = await connection.execute(_LINK.add_columns(turns.c.id).where(turns.c.id.in_(turn_ids)))
    return {row.id: Link(*row[:-1]) for row in rows}


async def relink(connection: AsyncConnection, turn_id: int, link: Link) -> None:
    """Its text and its buttons stay as they were."""
    work = {"action_id": link.action_id, "entry_ids": link.entry_ids, "trace": link.trace}
    await connection.execute(update(turns).where(turns.c.id == turn_id), work)


async def find_buttons(connection: AsyncConnection, chat: str, sender: str, turn_id: int) -> Sequence[Any]:
    """Those still unused under that reply, if it was a reply to this sender."""
    query = select(turns.c.buttons).where(turns.c.id == turn_id, turns.c.chat == chat, turns.c.sender == sender)
    return await connection.scalar(query) or ()


async def sender_of(connection: AsyncConnection, turn_id: int) -> str | None:
    sender: str | None = await connection.scalar(select(turns.c.sender).where(turns.c.id == turn_id))
    return sender


async def use_buttons(connection: AsyncConnection, turn_id: int) -> None:
    await connection.execute(update(turns).where(turns.c.id == turn_id).values(buttons=None))


async def forget_keys(connection: AsyncConnection, before: datetime) -> None:
    """Telegram may use an update id again after an idle week."""
    old = turns.c.key.is_not(None), turns.c.request.is_(None), turns.c.arrived_at < before
    await connection.execute(update(turns).where(*old).values(key=None, receipt=None))
