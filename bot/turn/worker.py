"""Runs a channel's stored turns: those of one chat in order, and chats side by side."""

import asyncio
import contextlib
from collections.abc import Sequence
from datetime import UTC, datetime

from ai.long_texts import mask_apart
from bot.log import log, log_failure
from bot.patience import until_database_answers
from bot.turn.albums import gather_album
from bot.turn.assistant import Assistant
from bot.turn.attempts import MOST_ATTEMPTS, counted
from bot.turn.channel import Answer, Channel
from bot.turn.incoming import Incoming
from bot.turn.settling import Settler
from storage.service import queue, workers
from storage.service.queue import AlreadyAnsweredError, Arrival, Job

_UNASKED_AT_ONCE = 3
_LONGEST_WAIT = 2  # seconds that one chat may hold up the next, where they go in turn


class Worker:
    """Alone on SQLite, or one of many on PostgreSQL, where it runs a chat only while it holds the lease."""

    def __init__(self, assistant: Assistant, channel: Channel) -> None:
        self._assistant, self._database, self._channel = assistant, assistant.database, channel
        self._id = assistant.database.worker_id
        self._settler = Settler(assistant.database)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._last_chance = asyncio.Lock()  # one at a time, so that a crash of another cause blames one turn at most
        self._woken: set[str] = set()  # chats that may have turns waiting
        self._left_over: dict[str, asyncio.Event] = {}  # by an earlier run; set once the chat's next turn is answered

    async def accept(self, batch: Sequence[Incoming]) -> None:
        """Once this returns, the batch is stored, and may be confirmed to its source."""
        if not batch:
            return
        arrivals = [await _arrival(await self._assistant.passwords.withheld(incoming)) for incoming in batch]
        chats: Sequence[str] = ()
        try:
            async with self._settler.write() as connection:
                chats = await queue.enqueue(connection, arrivals)
        finally:  # a commit goes through even if its caller is cancelled, and a repeat would wake nothing
            for chat in chats:
                self._wake(chat)

    async def accept_slowly(self, events: Sequence[Incoming]) -> None:
        """A few at a time, so that a person who is waiting is never behind more than those few."""
        remaining = iter(events)

        async def take_each() -> None:
            for event in remaining:
                await until_database_answers(self.accept)([event.model_copy(update={"at": datetime.now(UTC)})])
                if running := self._running.get(event.chat):
                    await asyncio.wait([running], timeout=_LONGEST_WAIT)

        await asyncio.gather(*(take_each() for _ in range(_UNASKED_AT_ONCE)))

    async def resume(self) -> None:
        """Takes up what an earlier run or a dead worker left. A suspect goes first and alone, so no other is blamed."""
        async with self._database.read() as connection:
            chats = await queue.waiting_chats(connection, self._channel.name)
            taken = await workers.held_by_others(connection, self._id) if self._id and chats else set()
        for chat in sorted(chats, key=chats.__getitem__, reverse=True):
            if chat in taken:
                continue
            is_suspect = chats[chat] and chat not in self._running
            if chat not in self._running:
                self._left_over[chat] = asyncio.Event()
            self._wake(chat)
            if is_suspect:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._left_over[chat].wait(), _LONGEST_WAIT)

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
            self._taken_up(chat)

    def _taken_up(self, chat: str) -> None:
        if waiting := self._left_over.pop(chat, None):
            waiting.set()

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
                incoming = Incoming.model_validate_json(job.request)
                if incoming.album:
                    await gather_album(self._database, incoming)
                    self._woken.add(job.chat)
                    return
                answer = _stored_answer(job) or await self._answer(job, incoming)
                ref = None if answer.is_silent else await self._channel.deliver(job.chat, job.id, answer)
            except AlreadyAnsweredError:  # the lease is lost, or a commit succeeded and then lost its connection
                self._woken.add(job.chat)
                return
            except Exception as error:
                log_failure(f"delivering turn {job.id}", error)
            self._settler.add(job, ref)

    async def _answer(self, job: Job, incoming: Incoming) -> Answer:
        """Counting costs a commit, so it is kept for files and for what a process left behind."""
        if job.attempts >= MOST_ATTEMPTS:
            log.error("turn %d is given up: the process died twice while it ran", job.id)
            answer = await until_database_answers(self._assistant.apologise)(job, incoming, "turn.given_up")
        else:
            is_risky = incoming.upload or job.attempts or job.chat in self._left_over
            counting = counted(self._database, job) if is_risky else contextlib.nullcontext()
            async with self._last_chance if job.attempts else contextlib.nullcontext(), counting:
                answer = await self._take_turn(job, incoming)
        self._taken_up(job.chat)
        return answer

    @until_database_answers
    async def _take_turn(self, job: Job, incoming: Incoming) -> Answer:
        return await self._assistant.answer(job, incoming, self._channel)


def _stored_answer(job: Job) -> Answer | None:
    answer = Answer.model_validate_json(job.reply) if job.reply else None
    if answer and answer.file:
        answer.file.content = job.file or b""
    return answer


async def _arrival(incoming: Incoming) -> Arrival:
    request = (await mask_apart(incoming.text, incoming.masked)).stored()
    place = incoming.channel, incoming.chat, incoming.sender
    return Arrival(incoming.key, *place, datetime.now(UTC), request, incoming.ref, incoming.topic)
