"""What a user put in the books during a stretch of talk, whatever days the entries are for."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.categories import category_name
from storage.money import Money
from storage.records import EntryKind, Origin
from storage.schema.books import accounts, actions, entries
from storage.talk.threads import Thread


@dataclass(frozen=True, slots=True)
class Booked:
    """Entries that are alike, added up."""

    kind: EntryKind
    origin: Origin
    category: str | None
    sides: tuple[int | None, int | None]
    amount: Money
    count: int


@dataclass(frozen=True, slots=True)
class Deeds:
    opened: int  # accounts, but for those that were started because an entry needed one
    booked: list[Booked]


async def read_deeds(connection: AsyncConnection, thread: Thread, start: datetime, end: datetime) -> Deeds:
    """As they stand now: corrected, and without what was undone."""
    own = actions.c.book_id == thread.book.id, actions.c.user_id == thread.user.id
    then = select(actions.c.id).where(*own, actions.c.at.between(start, end))
    made = entries.c.action_id.in_(then), entries.c.live
    alike = entries.c["kind", "origin", "category_id", "source_id", "target_id", "currency"]
    sums = select(*alike, category_name(entries).label("name"), func.sum(entries.c.amount).label("minor"), func.count())
    booked = [
        Booked(r.kind, r.origin, r.name, (r.source_id, r.target_id), Money(int(r.minor), r.currency), r[-1])
        for r in await connection.execute(sums.where(*made).group_by(*alike))
    ]
    needing = select(entries.c.action_id).where(entries.c.action_id.in_(then), entries.c.kind != "opening")
    is_opened = accounts.c.action_id.in_(then), accounts.c.action_id.not_in(needing), accounts.c.live
    opened = await connection.scalar(select(func.count()).where(*is_opened, accounts.c.type.not_in(("debt", "gold"))))
    return Deeds(opened or 0, booked)
