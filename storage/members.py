"""Who may use a private bot, and the one-time links that let them in."""

import hashlib
import secrets
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.database import upsert
from storage.schema.people import invitations, members

VALID_FOR = timedelta(days=7)


async def invite(connection: AsyncConnection, inviter_id: int | None) -> str:
    """A code that works once. With no inviter, it makes its holder the owner."""
    code = secrets.token_urlsafe(18)
    row = {"digest": _digest(code), "inviter_id": inviter_id, "expires_at": datetime.now(UTC) + VALID_FOR}
    await connection.execute(insert(invitations), row)
    return code


async def redeem(connection: AsyncConnection, code: str, sender: str) -> bool:
    valid = invitations.c.digest == _digest(code), invitations.c.expires_at > datetime.now(UTC)
    used = (await connection.execute(delete(invitations).where(*valid).returning(invitations.c.inviter_id))).first()
    if used is None:
        return False
    owner = used.inviter_id is None
    if owner:  # each start of an unclaimed bot prints a link, and only one of them may work
        await connection.execute(delete(invitations).where(invitations.c.inviter_id.is_(None)))
    await connection.execute(upsert(connection, members).on_conflict_do_nothing(), {"sender": sender, "owner": owner})
    return True


async def is_member(connection: AsyncConnection, sender: str) -> bool:
    return await connection.scalar(select(members.c.id).where(members.c.sender == sender)) is not None


async def find_owner(connection: AsyncConnection) -> str | None:
    owner: str | None = await connection.scalar(select(members.c.sender).where(members.c.owner))
    return owner


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
