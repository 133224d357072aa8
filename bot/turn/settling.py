"""Marks delivered turns as done. To save a commit, that waits a moment for a write that it can ride in."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.patience import until_database_answers
from storage.database import Database
from storage.service import queue
from storage.service.queue import Job

_LINGER = 0.05  # seconds


class Settler:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._delivered: dict[str, tuple[int, str | None]] = {}  # each chat's last turn, and its reply's id
        self._one_at_a_time = asyncio.Lock()
        self._lingering: asyncio.Task[None] | None = None

    def add(self, job: Job, reply_ref: str | None) -> None:
        self._delivered[job.chat] = job.id, reply_ref
        if self._lingering is None or self._lingering.done():
            self._lingering = asyncio.create_task(self._linger())

    @contextlib.asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that also settles what has been delivered."""
        async with self._database.write() as connection:
            if settled := dict(self._delivered):
                await queue.settle(connection, dict(settled.values()))
            yield connection
        for chat, turn in settled.items():
            if self._delivered.get(chat) == turn:
                del self._delivered[chat]

    async def clear(self, chat: str) -> None:
        """Before the chat's next turn, so that a kill repeats one reply at most."""
        if chat in self._delivered:
            await self._flush()

    async def finish(self) -> None:
        await self._flush()
        if not self._delivered:
            self.stop()

    def stop(self) -> None:
        if self._lingering:
            self._lingering.cancel()
            self._lingering = None

    @until_database_answers
    async def _flush(self) -> None:
        async with self._one_at_a_time:
            if self._delivered:
                async with self.write():
                    pass

    async def _linger(self) -> None:
        while self._delivered:
            await asyncio.sleep(_LINGER)
            await self._flush()
