"""Keeps sending within Telegram's limits."""

import asyncio
from functools import lru_cache
from typing import NamedTuple

from aiolimiter import AsyncLimiter

from bot.patience import until_database_answers
from bot.telegram.updates import is_group
from storage.database import Database
from storage.service.workers import take_slot

_EACH_SECOND = 30


class Limit(NamedTuple):
    name: str
    every: float  # seconds
    burst: int = 1


class Pacer:
    def __init__(self, rate: float | None, database: Database) -> None:
        """A rate of 0 turns pacing off."""
        self._database = database
        self._overall = None if rate == 0 else Limit("all", 1 / (rate or _EACH_SECOND))
        self._limiter = lru_cache(maxsize=10_000)(lambda limit: AsyncLimiter(limit.burst, limit.burst * limit.every))

    async def wait(self, chat_id: int) -> None:
        if self._overall:
            await self._keep_to(_chat_limit(chat_id))
            await self._keep_to(self._overall)

    @until_database_answers
    async def _keep_to(self, limit: Limit) -> None:
        if self._database.is_sqlite:  # this is the only worker
            await self._limiter(limit).acquire()
            return
        async with self._database.write() as connection:
            due = await take_slot(connection, limit.name, limit.every)
        await asyncio.sleep(due - (limit.burst - 1) * limit.every)


def _chat_limit(chat_id: int) -> Limit:
    """Under 20 a minute in a group and one a second in private, each after a short burst."""
    return Limit(str(chat_id), 3.5, burst=3) if is_group(chat_id) else Limit(str(chat_id), 1, burst=2)
