"""Runs a channel's stored turns: those of one chat in order, and chats side by side."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.assistant import Assistant
from bot.channel import Answer, Channel
from bot.incoming import Incoming
from bot.log import log_failure
from bot.patience import until_database_answers
from storage import queue, workers
from storage.queue import AlreadyAnsweredError, Arrival, Job

_LINGER = 0.05  # seconds


class Worker:
    """Alone on SQLite, or one of many on PostgreSQL, where it runs a chat only while it holds the lease."""

    def __init__(self, assistant: Assistant, channel: Channel) -> None:
        self._assistant, self._database, self._channel = assistant, assistant.database, channel
        self._id = assistant.database.worker_id
        self._running: dict[str, asyncio.Task[None]] = {}
        self._behind: set[str] = set()  # chats whose next turns must be read from the database
        self._at_hand: dict[str, list[Job]] = {}  # with no lease to take, new turns need not be read back
        self._delivered: dict[str, tuple[int, str | None]] = {}  # a chat's last turn and its reply, until settled
        self._settling = asyncio.Lock()
        self._lingering: asyncio.Task[None] | None = None

    async def accept(self, batch: Sequence[Incoming]) -> None:
        """Once this returns, the batch is stored, and may be confirmed to its source."""
        if batch:
            async with self._writing() as connection:
                jobs = await queue.enqueue(connection, [arrival(incoming) for incoming in batch])
            for job in jobs:
                if self._id:
                    self._behind.add(job.chat)
                else:
                    self._at_hand.setdefault(job.chat, []).append(job)
                self._wake(job.chat)

    async def resume(self) -> None:
        """Takes up what an earlier run or a dead worker left."""
        async with self._database.read() as connection:
            chats = await queue.waiting_chats(connection, self._channel.name)
            taken = await workers.held_by_others(connection, self._id) if self._id and chats else set()
        for chat in chats:
            if chat not in taken:
                self._behind.add(chat)
                self._wake(chat)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running.values())
        await self._settle()
        if self._lingering and not self._delivered:
            self._lingering.cancel()
            self._lingering = None

    async def stop(self, grace: float) -> None:
        """What is not done by then stays stored for the next run."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), grace)
        tasks = [*self._running.values(), *filter(None, [self._lingering])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _wake(self, chat: str) -> None:
        if chat not in self._running:
            self._running[chat] = asyncio.create_task(self._run_chat(chat))

    async def _run_chat(self, chat: str) -> None:
        try:
            while chat in self._at_hand or chat in self._behind:
                jobs = self._at_hand.pop(chat, [])
                if chat in self._behind:
                    self._behind.remove(chat)
                    if jobs := await self._next_jobs(chat):
                        self._behind.add(chat)
                await self._run(jobs)
        except Exception as error:
            log_failure("running a chat", error)
        finally:
            del self._running[chat]

    @until_database_answers
    async def _next_jobs(self, chat: str) -> list[Job]:
        if chat in self._delivered:
            await self._settle()
        if self._id:
            async with self._database.write() as connection:
                return await workers.claim(connection, self._channel.name, chat, self._id)
        async with self._database.read() as connection:
            return await queue.next_jobs(connection, self._channel.name, chat)

    async def _run(self, jobs: Sequence[Job]) -> None:
        for job in jobs:
            if job.chat in self._delivered:  # so that a kill repeats one reply at most
                await self._settle()
            ref = None
            try:
                ref = await self._channel.deliver(job.chat, job.id, await self._answer(job))
            except AlreadyAnsweredError:  # the lease is lost, or a commit succeeded and then lost its connection
                self._behind.add(job.chat)
                return
            except Exception as error:
                log_failure(f"delivering turn {job.id}", error)
            self._delivered[job.chat] = job.id, ref
            if self._lingering is None or self._lingering.done():
                self._lingering = asyncio.create_task(self._settle_soon())

    @until_database_answers
    async def _answer(self, job: Job) -> Answer:
        if job.reply is None:
            return await self._assistant.answer(job, self._channel)
        answer = Answer.model_validate_json(job.reply)
        if answer.file:
            answer.file.content = job.file or b""
        return answer

    @until_database_answers
    async def _settle(self) -> None:
        async with self._settling:
            if self._delivered:
                async with self._writing():
                    pass

    async def _settle_soon(self) -> None:
        """If another update comes first, its commit serves for both."""
        while self._delivered:
            await asyncio.sleep(_LINGER)
            await self._settle()

    @contextlib.asynccontextmanager
    async def _writing(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that also settles what has been delivered."""
        async with self._database.write() as connection:
            if settled := dict(self._delivered):
                await queue.settle(connection, dict(settled.values()))
            yield connection
        for chat, turn in settled.items():
            if self._delivered.get(chat) == turn:
                del self._delivered[chat]


def arrival(incoming: Incoming) -> Arrival:
    request = incoming.masked().model_dump_json(exclude_defaults=True)
    return Arrival(
        incoming.key, incoming.channel, incoming.chat, incoming.sender, datetime.now(UTC), request, incoming.ref
    )
