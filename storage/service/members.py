"""Who may use a private bot, and the one-time links that let them in."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.database import upsert
from storage.schema.people import invitations, members, users
from storage.service.hashing import digest
from storage.service.keys import revoke_key
from storage.service.visits import forget_visits_of

VALID_FOR = timedelta(days=7)

_IS_CLAIM = invitations.c.inviter_id.is_(None)
_MEMBER = select(members.c.id).where(members.c.sender == bindparam("sender"))


@dataclass(frozen=True, slots=True)
class Member:
    sender: str
    name: str | None  # none once they have erased their data

    @property
    def number(self) -> str:
        """Their id in Telegram."""
        return self.sender.partition(":")[2]


async def invite(connection: AsyncConnection, inviter_id: int | None) -> str:
    """A code that works once. With no inviter, it makes its holder the owner."""
    code = secrets.token_urlsafe(18)
    row = {"digest": digest(code), "inviter_id": inviter_id, "expires_at": datetime.now(UTC) + VALID_FOR}
    await connection.execute(insert(invitations), row)
    return code


async def redeem(connection: AsyncConnection, code: str, sender: str, *, is_in: bool) -> None:
    """One who `is_in` already may claim the bot, but leaves an invitation for the friend that it was meant for."""
    valid = delete(invitations).where(
        invitations.c.digest == digest(code), invitations.c.expires_at > datetime.now(UTC)
    )
    taken = valid.where(_IS_CLAIM) if is_in else valid
    if (used := (await connection.execute(taken.returning(invitations.c.inviter_id))).first()) is None:
        return
    if owner := used.inviter_id is None:
        await void_claims(connection)
    member = upsert(connection, members).values(sender=sender, owner=owner)
    await connection.execute(member.on_conflict_do_update(index_elements=["sender"], set_={"owner": owner}))


async def void_claims(connection: AsyncConnection) -> None:
    """Each start of an unclaimed bot prints a link. None may work once it has an owner."""
    await connection.execute(delete(invitations).where(_IS_CLAIM))


async def is_member(connection: AsyncConnection, sender: str) -> bool:
    return await connection.scalar(_MEMBER, {"sender": sender}) is not None


async def read_members(connection: AsyncConnection) -> list[Member]:
    """In the order that they came in."""
    query = select(members.c.sender, users.c.name).outerjoin(users, users.c.sender == members.c.sender)
    return [Member(*row) for row in await connection.execute(query.order_by(members.c.id))]


async def remove(connection: AsyncConnection, member: Member) -> None:
    """Their browsers and their key go too, since a web chat that takes guests would still open their books."""
    await forget_visits_of(connection, member.sender)
    await revoke_key(connection, member.sender)
    await connection.execute(delete(members).where(members.c.sender == member.sender))


async def find_owner(connection: AsyncConnection) -> str | None:
    owner: str | None = await connection.scalar(select(members.c.sender).where(members.c.owner))
    return owner
