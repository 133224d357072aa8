"""Runs a channel's stored turns: those of one chat in order, and chats side by side."""

import asyncio
from collections import deque
from collections.abc import Sequence
from datetime import UTC, datetime

from tenacity import retry, retry_if_exception_type, wait_exponential

from bot.assistant import Assistant
from bot.channel import Answer, Channel
from bot.incoming import Incoming
from bot.log import log, log_failure
from storage import queue
from storage.database import OutageError
from storage.queue import AlreadyAnsweredError, Arrival, Job

until_database_answers = retry(
    retry=retry_if_exception_type(OutageError),
    wait=wait_exponential(multiplier=0.2, max=5),
    before_sleep=lambda attempt: log.warning("the database is away or full; trying again"),
)


class Worker:
    def __init__(self, assistant: Assistant, channel: Channel) -> None:
        self._assistant, self._database, self._channel = assistant, assistant.database, channel
        self._waiting: dict[str, deque[Job]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._delivered: dict[int, str | None] = {}
        self._settling = asyncio.Lock()

    async def accept(self, batch: Sequence[Incoming]) -> None:
        """Once this returns, the batch is stored, and may be confirmed to its source."""
        if batch:
            async with self._database.write() as connection:
                jobs = await queue.enqueue(connection, [arrival(incoming) for incoming in batch])
            self._schedule(jobs)

    async def resume(self) -> None:
        """Takes up what an earlier run left."""
        async with self._database.read() as connection:
            self._schedule(await queue.unfinished(connection, self._channel.name))

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def stop(self, grace: float) -> None:
        """What is not done by then stays stored for the next run."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=grace)
        for task in self._tasks:
            task.cancel()
        await self.idle()

    def _schedule(self, jobs: Sequence[Job]) -> None:
        for job in jobs:
            if job.chat not in self._waiting:
                self._waiting[job.chat] = deque()
                task = asyncio.create_task(self._run_chat(job.chat))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            self._waiting[job.chat].append(job)

    async def _run_chat(self, chat: str) -> None:
        waiting = self._waiting[chat]
        while waiting:
            job, ref = waiting.popleft(), None
            try:
                if answer := await self._answer(job):
                    ref = await self._channel.deliver(chat, job.id, answer)
            except Exception as error:
                log_failure(f"delivering turn {job.id}", error)
            self._delivered[job.id] = ref
            await self._settle()
        del self._waiting[chat]

    @until_database_answers
    async def _answer(self, job: Job) -> Answer | None:
        if job.reply is None:
            try:
                return await self._assistant.answer(job, self._channel)
            except AlreadyAnsweredError:  # a commit can succeed and still lose its connection
                async with self._database.read() as connection:
                    stored = await queue.refreshed(connection, job)
                return await self._answer(stored) if stored else None
        answer = Answer.model_validate_json(job.reply)
        if answer.file:
            answer.file.content = job.file or b""
        return answer

    @until_database_answers
    async def _settle(self) -> None:
        """One transaction serves all the chats that wait here."""
        async with self._settling:
            if self._delivered:
                async with self._database.write() as connection:
                    settled = dict(self._delivered)
                    await queue.settle(connection, settled)
                for turn_id in settled:
                    del self._delivered[turn_id]


def arrival(incoming: Incoming) -> Arrival:
    request = incoming.masked().model_dump_json(exclude_defaults=True)
    return Arrival(
        incoming.key, incoming.channel, incoming.chat, incoming.sender, datetime.now(UTC), request, incoming.ref
    )
