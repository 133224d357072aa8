"""What workers agree on through PostgreSQL: who runs a chat, and when each may send."""

from sqlalchemy import BigInteger, Boolean, Double, bindparam, cast, delete, extract, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.connections.outages import OutageError
from storage.schema.queue import leases, send_slots
from storage.service import queue
from storage.service.queue import AlreadyAnsweredError, Job

# A living worker holds the advisory lock of its id, so a lease needs no renewal and ends with its holder.
_IS_DEAD = func.pg_try_advisory_xact_lock_shared(leases.c.worker_id, type_=Boolean)
_IS_OPEN = (leases.c.worker_id == bindparam("worker")) | _IS_DEAD
_LEASE = (
    insert(leases)
    .values(worker_id=bindparam("worker"))
    .on_conflict_do_update(index_elements=["chat"], set_={"worker_id": bindparam("worker")}, where=_IS_OPEN)
    .returning(leases.c.id)
)
_RELEASE = delete(leases).where(leases.c.chat == bindparam("chat"))
_HELD_BY_OTHERS = select(leases.c.chat).where(~_IS_OPEN)

_NOW, _EVERY = cast(extract("epoch", func.clock_timestamp()), Double), bindparam("every", type_=Double)
_TAKE_SLOT = (
    insert(send_slots)
    .values(taken_until=_NOW + _EVERY)
    .on_conflict_do_update(
        index_elements=["name"], set_={"taken_until": func.greatest(send_slots.c.taken_until, _NOW) + _EVERY}
    )
    .returning(send_slots.c.taken_until - _EVERY - _NOW)
)


async def lease(connection: AsyncConnection, chat: str, worker_id: int) -> bool:
    """False while another worker holds it."""
    return await connection.scalar(_LEASE, {"chat": chat, "worker": worker_id}) is not None


async def hold_fast(connection: AsyncConnection, chat: str, worker_id: int) -> None:
    """Makes sure of a lease that no other can take. Just after an outage, every worker seems dead for a moment."""
    if await connection.scalar(select(func.pg_try_advisory_xact_lock_shared(cast(worker_id, BigInteger)))):
        raise OutageError("this worker is not yet known to live")
    if not await lease(connection, chat, worker_id):
        raise AlreadyAnsweredError


async def claim(connection: AsyncConnection, channel: str, chat: str, worker_id: int) -> list[Job]:
    """The chat's next turns, unless another worker runs it. With none left, the lease is given up.

    The lease's row is locked before the turns are read. So a worker that stores a turn and then fails
    to claim its chat can be sure that the holder will see it.
    """
    if not await lease(connection, chat, worker_id):
        return []
    jobs = await queue.next_jobs(connection, channel, chat, worker_id)
    if not jobs:
        await connection.execute(_RELEASE, {"chat": chat})
    return jobs


async def held_by_others(connection: AsyncConnection, worker_id: int) -> set[str]:
    return set(await connection.scalars(_HELD_BY_OTHERS, {"worker": worker_id}))


async def take_slot(connection: AsyncConnection, name: str, every: float) -> float:
    """Seconds until the next free slot of a limit that has one `every` so many seconds."""
    return float((await connection.execute(_TAKE_SLOT, {"name": name, "every": every})).scalar_one())


async def sweep(connection: AsyncConnection) -> None:
    """Drops the leases of the dead and the slots that have passed, which would otherwise name a chat for good."""
    await connection.execute(delete(leases).where(_IS_DEAD))
    await connection.execute(delete(send_slots).where(send_slots.c.taken_until < _NOW))
