"""A turn that kills the process would kill each one that takes it up. So a risky turn is counted before it is tried."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from bot.patience import until_database_answers
from storage.database import Database, OutageError
from storage.service import queue, workers
from storage.service.queue import AlreadyAnsweredError, Job

MOST_ATTEMPTS = 2


@contextlib.asynccontextmanager
async def counted(database: Database, job: Job) -> AsyncIterator[None]:
    """An attempt that is stopped in good order does not count."""
    try:
        await until_database_answers(_note)(database, job, job.attempts + 1)
        yield
    except asyncio.CancelledError:
        with contextlib.suppress(OutageError, AlreadyAnsweredError):
            await _note(database, job, job.attempts)
        raise


async def _note(database: Database, job: Job, attempts: int) -> None:
    async with database.write() as connection:
        if job.worker_id:  # or each that took the chat over would count as a death
            await workers.hold_fast(connection, job.chat, job.worker_id)
        await queue.note_attempts(connection, job, attempts)
