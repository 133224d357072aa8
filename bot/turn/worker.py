"""Runs a channel's stored turns: those of one chat in order, and chats side by side."""

import asyncio
import contextlib
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.log import log_failure
from bot.patience import until_database_answers
from bot.turn.assistant import Assistant
from bot.turn.channel import Answer, Channel
from bot.turn.incoming import Incoming
from bot.turn.settling import Settler
from storage.service import queue, workers
from storage.service.queue import AlreadyAnsweredError, Arrival, Job


class Worker:
    """Alone on SQLite, or one of many on PostgreSQL, where it runs a chat only while it holds the lease."""

    def __init__(self, assistant: Assistant, channel: Channel) -> None:
        self._assistant, self._database, self._channel = assistant, assistant.database, channel
        self._id = assistant.database.worker_id
        self._settler = Settler(assistant.database)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()  # chats that may have turns waiting

    async def accept(self, batch: Sequence[Incoming]) -> None:
        """Once this returns, the batch is stored, and may be confirmed to its source."""
        if not batch:
            return
        chats: Sequence[str] = ()
        try:
            async with self._settler.write() as connection:
                chats = await queue.enqueue(connection, [arrival(incoming) for incoming in batch])
        finally:  # a commit goes through even if its caller is cancelled, and a repeat would wake nothing
            for chat in chats:
                self._wake(chat)

    async def resume(self) -> None:
        """Takes up what an earlier run or a dead worker left."""
        async with self._database.read() as connection:
            chats = await queue.waiting_chats(connection, self._channel.name)
            taken = await workers.held_by_others(connection, self._id) if self._id and chats else set()
        for chat in chats:
            if chat not in taken:
                self._wake(chat)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running.values())
        await self._settler.finish()

    async def stop(self, grace: float) -> None:
        """What is not done by then stays stored for the next run."""
        try:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.idle(), grace)
        finally:  # a second signal cuts the grace short
            for task in self._running.values():
                task.cancel()
            self._settler.stop()
            await asyncio.gather(*self._running.values(), return_exceptions=True)

    def _wake(self, chat: str) -> None:
        self._woken.add(chat)
        if chat not in self._running:
            self._running[chat] = asyncio.create_task(self._run_chat(chat))

    async def _run_chat(self, chat: str) -> None:
        try:
            while chat in self._woken:
                self._woken.remove(chat)
                jobs = await self._next_jobs(chat)
                if len(jobs) == queue.READ_AT_ONCE or (jobs and self._id):  # more may wait, or the lease must be freed
                    self._woken.add(chat)
                await self._run(jobs)
        except Exception as error:
            log_failure("running a chat", error)
        finally:
            del self._running[chat]

    @until_database_answers
    async def _next_jobs(self, chat: str) -> list[Job]:
        await self._settler.clear(chat)
        if self._id:
            async with self._database.write() as connection:
                return await workers.claim(connection, self._channel.name, chat, self._id)
        async with self._database.glance() as connection:
            return await queue.next_jobs(connection, self._channel.name, chat)

    async def _run(self, jobs: Sequence[Job]) -> None:
        for job in jobs:
            await self._settler.clear(job.chat)
            ref = None
            try:
                ref = await self._channel.deliver(job.chat, job.id, await self._answer(job))
            except AlreadyAnsweredError:  # the lease is lost, or a commit succeeded and then lost its connection
                self._woken.add(job.chat)
                return
            except Exception as error:
                log_failure(f"delivering turn {job.id}", error)
            self._settler.add(job, ref)

    @until_database_answers
    async def _answer(self, job: Job) -> Answer:
        if job.reply is None:
            return await self._assistant.answer(job, self._channel)
        answer = Answer.model_validate_json(job.reply)
        if answer.file:
            answer.file.content = job.file or b""
        return answer


def arrival(incoming: Incoming) -> Arrival:
    request = incoming.masked().model_dump_json(exclude_defaults=True)
    return Arrival(
        incoming.key, incoming.channel, incoming.chat, incoming.sender, datetime.now(UTC), request, incoming.ref
    )
