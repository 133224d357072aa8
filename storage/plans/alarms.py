"""When a recurring entry or a digest is next due, and who is told."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Table, func, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.books import accounts, books
from storage.schema.people import users
from storage.schema.plans import schedules
from storage.schema.queue import turns
from storage.schema.talk import threads

_MORNING = 9  # o'clock
# A message that was answered late may have more behind it, which must be answered as they would have been on time.
_QUIET = timedelta(minutes=10)
_IS_OF_A_CLOSED_ACCOUNT = select(accounts.c.id).where(accounts.c.id == schedules.c.account_id, accounts.c.closed)
# A card's or a lender's reminder rests for as long as the account is closed.
AWAKE = (schedules.c.kind != "reminder") | ~_IS_OF_A_CLOSED_ACCOUNT.exists()


@dataclass(frozen=True, slots=True)
class Alarm:
    id: int
    due: date
    chat: str
    sender: str
    shared: bool
    topic: int | None  # the one in which it was set


def alarm_row(thread_id: int, due: date | None) -> dict[str, Any]:
    return {"thread_id": thread_id, "next_due": due, "quiet_until": datetime.now(UTC) + _QUIET}


async def ringing(connection: AsyncConnection, table: Table, channel: str, now: datetime) -> list[Alarm]:
    """Those whose day has come, or passed, for a user whose morning has begun."""
    shared = books.c.chat.is_not(None).label("shared")
    set_in = turns.c.action_id == table.c.action_id, turns.c.chat == threads.c.chat, turns.c.topic.is_not(None)
    topic = select(turns.c.topic).where(*set_in).limit(1).scalar_subquery().label("topic")
    query = (
        select(*table.c["id", "next_due"], *threads.c["chat", "sender"], shared, topic, users.c.timezone)
        .select_from(table)
        .join(threads, threads.c.id == _thread_to_tell(table))
        .join(users, users.c.id == threads.c.user_id)
        .join(books, books.c.id == table.c.book_id)
        .where(table.c.live, table.c.quiet_until <= now, threads.c.chat.startswith(f"{channel}:"))
        .where(table.c.next_due <= (now + timedelta(hours=14 - _MORNING)).astimezone(UTC).date())  # in UTC+14
        .where(AWAKE if table is schedules else true())
        .order_by(table.c.id)
    )
    return [
        Alarm(row.id, row.next_due, row.chat, row.sender, bool(row.shared), row.topic)
        for row in await connection.execute(query)
        if (local := now.astimezone(ZoneInfo(row.timezone))).date() >= row.next_due and local.hour >= _MORNING
    ]


async def move_on(connection: AsyncConnection, table: Table, row_id: int, due: date | None) -> None:
    """Outside any action: Undo is for what the user did, and must not bring a reminder back."""
    await connection.execute(update(table).where(table.c.id == row_id).values(next_due=due))


def _thread_to_tell(table: Table) -> ColumnElement[int]:
    """The one in which it was set, or else the book's first. A browser's comes last, as its session ends."""
    theirs = threads.alias()
    any_thread = select(func.min(theirs.c.id)).where(theirs.c.book_id == table.c.book_id)
    lasting = any_thread.where(~theirs.c.chat.startswith("web:"))
    own = lasting.where(theirs.c.id == table.c.thread_id)
    return func.coalesce(*(choice.scalar_subquery() for choice in (own, lasting, any_thread)))
