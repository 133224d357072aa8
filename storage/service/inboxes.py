"""Where a user's phone posts its messages. The address's secret is stored only as a digest."""

import secrets
from collections.abc import Callable

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.people import inboxes, users
from storage.service.hashing import digest


async def open_inbox(connection: AsyncConnection, user_id: int, seal: Callable[[str], str], *, anew: bool) -> str:
    """Its secret. `seal` makes that of a stored seed with a key that the database lacks, so it can be shown again."""
    theirs = inboxes.c.user_id == user_id
    old = None if anew else await connection.scalar(select(inboxes.c.seed).where(theirs))
    secret = seal(seed := old or secrets.token_hex())
    await close_inbox(connection, user_id)
    await connection.execute(insert(inboxes), {"user_id": user_id, "seed": seed, "digest": digest(secret)})
    return secret


async def close_inbox(connection: AsyncConnection, user_id: int) -> None:
    await connection.execute(delete(inboxes).where(inboxes.c.user_id == user_id))


async def inbox_owner(connection: AsyncConnection, secret: str) -> str | None:
    """As a sender's address."""
    query = select(users.c.sender).join(inboxes).where(inboxes.c.digest == digest(secret))
    sender: str | None = await connection.scalar(query)
    return sender
