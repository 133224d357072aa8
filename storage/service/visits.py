"""A visit is one browser's stay in the web chat: as a guest, until a one-time code joins it to a user."""

import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.people import users
from storage.schema.queue import turns
from storage.schema.web import join_codes, visits
from storage.service.hashing import digest

CHANNEL = "web"
GUEST_STAY, JOINED_STAY = timedelta(hours=24), timedelta(days=30)
CODE_LIFE = timedelta(minutes=10)

# With no look-alikes. Twelve of them hold 58 bits.
_SYMBOLS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE = re.compile("-".join([f"[{_SYMBOLS}]{{4}}"] * 3), re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Visit:
    id: int
    joined_to: str | None = None
    name: str | None = None  # of that user

    @property
    def chat(self) -> str:
        return f"{CHANNEL}:{self.id}"

    @property
    def sender(self) -> str:
        return self.joined_to or self.chat


def visit_id(chat: str) -> int:
    return int(chat.partition(":")[2])


async def start_visit(connection: AsyncConnection) -> str:
    """The secret that its browser comes back with."""
    secret = secrets.token_urlsafe(32)
    row = {"digest": digest(secret), "sent_up_to": 0, "expires_at": datetime.now(UTC) + GUEST_STAY}
    await connection.execute(insert(visits), row)
    return secret


async def find_visit(connection: AsyncConnection, secret: str) -> Visit | None:
    query = (
        select(visits.c.id, visits.c.joined_to, users.c.name)
        .outerjoin(users, users.c.sender == visits.c.joined_to)
        .where(visits.c.digest == digest(secret), visits.c.expires_at > datetime.now(UTC))
    )
    row = (await connection.execute(query)).first()
    return Visit(*row) if row else None


async def mark_sent(connection: AsyncConnection, visit: int, turn_id: int) -> None:
    behind = visits.c.id == visit, visits.c.sent_up_to < turn_id
    await connection.execute(update(visits).where(*behind).values(sent_up_to=turn_id))


async def last_sent(connection: AsyncConnection, visit: int) -> int:
    return await connection.scalar(select(visits.c.sent_up_to).where(visits.c.id == visit)) or 0


async def end_visit(connection: AsyncConnection, mark: str) -> None:
    """By its secret's digest."""
    now, named = datetime.now(UTC), visits.c.digest == mark.encode("ascii", "replace").decode()
    await connection.execute(update(visits).where(named, visits.c.expires_at > now).values(expires_at=now))


async def still_going(connection: AsyncConnection, ids: Collection[int]) -> set[int]:
    going = visits.c.id.in_(ids), visits.c.expires_at > datetime.now(UTC)
    return set(await connection.scalars(select(visits.c.id).where(*going)))


async def first_ended(connection: AsyncConnection, before: datetime) -> Visit | None:
    ended = select(visits.c.id).where(visits.c.expires_at < before).order_by(visits.c.expires_at, visits.c.id)
    found = await connection.scalar(ended.limit(1))
    return Visit(found) if found else None


async def forget_visit(connection: AsyncConnection, visit: Visit) -> None:
    await _delete_visits(connection, visits.c.id == visit.id)


async def forget_codes(connection: AsyncConnection, ended_before: datetime) -> None:
    await connection.execute(delete(join_codes).where(join_codes.c.expires_at < ended_before))


async def forget_visits_of(connection: AsyncConnection, sender: str, *, but_for_chat: str | None = None) -> None:
    joined = await connection.scalars(select(visits.c.id).where(visits.c.joined_to == sender))
    await _delete_visits(connection, visits.c.id.in_([one for one in joined if Visit(one).chat != but_for_chat]))


async def issue_code(connection: AsyncConnection, user_id: int) -> str:
    """It takes the place of the user's last one."""
    code = "-".join("".join(secrets.choice(_SYMBOLS) for _ in range(4)) for _ in range(3))
    await connection.execute(delete(join_codes).where(join_codes.c.user_id == user_id))
    row = {"digest": _code_digest(code), "user_id": user_id, "expires_at": datetime.now(UTC) + CODE_LIFE}
    await connection.execute(insert(join_codes), row)
    return code


async def join(connection: AsyncConnection, visit: Visit, code: str) -> bool:
    now = datetime.now(UTC)
    used = delete(join_codes).where(join_codes.c.digest == _code_digest(code), join_codes.c.expires_at > now)
    if (user_id := await connection.scalar(used.returning(join_codes.c.user_id))) is None:
        return False
    sender = select(users.c.sender).where(users.c.id == user_id).scalar_subquery()
    joined = update(visits).where(visits.c.id == visit.id).values(joined_to=sender, expires_at=now + JOINED_STAY)
    await connection.execute(joined)
    return True


async def _delete_visits(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """A guest's books go with the visit. What a joined user said stays theirs."""
    gone = await connection.scalars(delete(visits).where(which).returning(visits.c.id))
    for chat in [Visit(one).chat for one in gone]:
        await connection.execute(delete(users).where(users.c.sender == chat))
        await connection.execute(delete(turns).where(turns.c.chat == chat))


def _code_digest(code: str) -> str:
    return digest("".join(filter(str.isalnum, code)).upper())
