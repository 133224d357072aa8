"""What happens by the clock rather than by a message."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

from bot.assistant import Assistant
from bot.log import log_failure
from bot.reminders import due_events
from bot.upkeep import tidy
from bot.worker import Worker

_PAUSE = 60


async def do_chores(assistant: Assistant, worker: Worker, channel: str) -> None:
    """For as long as the channel runs. Each chore is safe to run in several processes at once."""

    async def remind(now: datetime) -> None:
        await worker.accept(await due_events(assistant.database, channel, now))

    async with asyncio.TaskGroup() as chores:
        chores.create_task(_repeat("reminding", remind))
        chores.create_task(_repeat("tidying", lambda now: tidy(assistant, now)))


async def _repeat(name: str, chore: Callable[[datetime], Awaitable[None]]) -> None:
    while True:
        try:
            await chore(datetime.now(UTC))
        except Exception as error:
            log_failure(name, error)
        await asyncio.sleep(_PAUSE)
