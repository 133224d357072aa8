"""A user's one key to the API. It is stored only as a digest."""

import secrets

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.people import users
from storage.schema.web import api_keys
from storage.service.hashing import digest

PREFIX = "daftar_key_"


async def issue_key(connection: AsyncConnection, sender: str) -> str:
    await revoke_key(connection, sender)
    key, user = PREFIX + secrets.token_hex(20), select(users.c.id).where(users.c.sender == sender)
    await connection.execute(insert(api_keys).values(user_id=user.scalar_subquery(), digest=digest(key)))
    return key


async def revoke_key(connection: AsyncConnection, sender: str) -> None:
    user = select(users.c.id).where(users.c.sender == sender)
    await connection.execute(delete(api_keys).where(api_keys.c.user_id.in_(user)))


async def has_key(connection: AsyncConnection, user_id: int) -> bool:
    return await connection.scalar(select(api_keys.c.id).where(api_keys.c.user_id == user_id)) is not None


async def key_owner(connection: AsyncConnection, key: str) -> str | None:
    """As a sender's address."""
    query = select(users.c.sender).join(api_keys).where(api_keys.c.digest == digest(key))
    sender: str | None = await connection.scalar(query)
    return sender
