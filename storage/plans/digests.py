"""Who has asked for a weekly or monthly summary."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, live_rows
from storage.plans.alarms import alarm_row, move_on
from storage.schema.plans import digests


@dataclass(frozen=True, slots=True)
class Digest:
    every: Literal["week", "month"]
    next_due: date
    id: int = 0


async def read_digests(connection: AsyncConnection, book_id: int) -> list[Digest]:
    return [Digest(row.every, row.next_due, row.id) for row in await connection.execute(live_rows(digests, book_id))]


async def add_digest(action: Action, digest: Digest, thread_id: int) -> None:
    await action.insert(digests, every=digest.every, **alarm_row(thread_id, digest.next_due))


async def drop_digest(action: Action, digest: Digest) -> None:
    await action.remove(digests, digest.id)


async def mark_sent(connection: AsyncConnection, digest: Digest, next_due: date) -> None:
    await move_on(connection, digests, digest.id, next_due)
