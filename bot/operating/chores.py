"""What happens by the clock rather than by a message."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

from bot.log import log_failure
from bot.operating.reminders import due_events
from bot.operating.upkeep import tidy
from bot.patience import until_database_answers
from bot.turn.assistant import Assistant
from bot.turn.channel import Channel
from bot.turn.worker import Worker
from storage.service import workers

_MINUTE = 60
_TAKE_OVER_WITHIN = 1


async def do_chores(assistant: Assistant, worker: Worker, channel: Channel) -> None:
    """For as long as the channel runs. Each chore is safe to run in several processes at once."""

    async def remind(now: datetime) -> None:
        due = await due_events(assistant.database, channel.name, now)
        await worker.accept_slowly([event for event in due if await channel.may_remind(event)])

    async def sweep(now: datetime) -> None:
        async with assistant.database.write() as connection:
            await workers.sweep(connection)

    async with asyncio.TaskGroup() as chores:
        chores.create_task(repeat("reminding", remind))
        chores.create_task(repeat("tidying", lambda now: tidy(assistant, now)))
        if assistant.database.worker_id:
            chores.create_task(repeat("taking over", lambda now: worker.resume(), _TAKE_OVER_WITHIN))
            chores.create_task(repeat("sweeping", sweep))


async def repeat(name: str, chore: Callable[[datetime], Awaitable[None]], pause: float = _MINUTE) -> None:
    """Until it is cancelled: no failure ends it."""
    while True:
        try:
            await until_database_answers(chore)(datetime.now(UTC))
        except Exception as error:
            log_failure(name, error)
        await asyncio.sleep(pause)
