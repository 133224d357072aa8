"""What Telegram would hold for a chat, held for a web visit: its recent replies and the files that it sent."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.database import upsert
from storage.schema.people import users
from storage.schema.queue import turns
from storage.schema.web import visits, web_replies, web_uploads

_REPLIES_KEPT, _UPLOADS_KEPT = timedelta(hours=24), timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Letter:
    turn_id: int
    frame: dict[str, Any]
    file_key: str | None = None
    file: bytes | None = None


def new_key() -> str:
    return secrets.token_urlsafe(24)


async def request_of(connection: AsyncConnection, turn_id: int) -> str | None:
    """It is there until the turn's reply is delivered."""
    request: str | None = await connection.scalar(select(turns.c.request).where(turns.c.id == turn_id))
    return request


async def post(connection: AsyncConnection, visit: int, letter: Letter) -> None:
    """Once, however often it is delivered. It belongs to the turn's user, so that erasing them erases it."""
    if await connection.scalar(select(visits.c.id).where(visits.c.id == visit)):
        user = select(users.c.id).join(turns, turns.c.sender == users.c.sender).where(turns.c.id == letter.turn_id)
        row = {name: getattr(letter, name) for name in ("turn_id", "frame", "file_key", "file")}
        row |= {"visit_id": visit, "user_id": user.scalar_subquery(), "at": datetime.now(UTC)}
        await connection.execute(upsert(connection, web_replies).values(row).on_conflict_do_nothing())


async def letters_after(connection: AsyncConnection, visit: int, turn_id: int) -> list[Letter]:
    query = select(*web_replies.c["turn_id", "frame"]).where(
        web_replies.c.visit_id == visit, web_replies.c.turn_id > turn_id
    )
    return [Letter(*row) for row in await connection.execute(query.order_by(web_replies.c.turn_id))]


async def latest_turns(connection: AsyncConnection, visit_ids: Collection[int]) -> dict[int, int]:
    query = select(web_replies.c.visit_id, func.max(web_replies.c.turn_id)).group_by(web_replies.c.visit_id)
    return dict((await connection.execute(query.where(web_replies.c.visit_id.in_(visit_ids)))).all())


async def find_file(connection: AsyncConnection, key: str) -> Letter | None:
    query = (
        select(*web_replies.c["turn_id", "frame", "file_key", "file"])
        .join(visits)
        .where(web_replies.c.file_key == key, visits.c.expires_at > datetime.now(UTC))
    )
    row = (await connection.execute(query)).first()
    return Letter(*row) if row else None


async def keep_upload(connection: AsyncConnection, visit: int, content: bytes) -> str:
    row = {"visit_id": visit, "key": (key := new_key()), "content": content, "at": datetime.now(UTC)}
    await connection.execute(insert(web_uploads), row)
    return key


async def read_upload(connection: AsyncConnection, key: str) -> bytes | None:
    content: bytes | None = await connection.scalar(select(web_uploads.c.content).where(web_uploads.c.key == key))
    return content


async def upload_size(connection: AsyncConnection, visit: int, key: str) -> int | None:
    mine = web_uploads.c.visit_id == visit, web_uploads.c.key == key
    size: int | None = await connection.scalar(select(func.length(web_uploads.c.content)).where(*mine))
    return size


async def forget_old(connection: AsyncConnection, now: datetime) -> None:
    await connection.execute(delete(web_replies).where(web_replies.c.at < now - _REPLIES_KEPT))
    await connection.execute(delete(web_uploads).where(web_uploads.c.at < now - _UPLOADS_KEPT))
