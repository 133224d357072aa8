import asyncio
import contextlib
import threading

import pytest
from sqlalchemy import text

from ai.long_texts import read_apart
from bot.turn.assistant import Assistant
from bot.turn.channel import Channel
from bot.turn.incoming import Incoming, Upload
from bot.turn.worker import Worker
from storage.database import Database, OutageError
from storage.service.queue import note_attempts
from storage.service.workers import hold_fast, lease, sweep
from tests.chat import WEDNESDAY, Chat, on_both_databases
from tests.fakes.telegram import until


class Held(Channel):
    """Its turns stop short of their transaction until `go` is set."""

    name = "test"

    def __init__(self, delivered):
        self.delivered, self.reached, self.go = delivered, asyncio.Event(), asyncio.Event()

    async def deliver(self, chat, turn_id, answer):
        self.delivered.append((self, answer.text))

    @contextlib.asynccontextmanager
    async def working(self, incoming):
        yield
        self.reached.set()
        await self.go.wait()


def spent(amount, chat="test:a"):
    return Incoming(key=f"{chat}:{amount}", chat=chat, sender=chat, at=WEDNESDAY, text=f"spent {amount} on tea")


async def amounts(assistant, chat="test:a"):
    return [int(float(entry["amount"])) for entry in (await Chat(assistant, sender=chat).export())["transactions"]]


@pytest.fixture
async def two(settings, postgresql_url):
    """Two assistants on one PostgreSQL, as in two processes."""
    async with Database.open(postgresql_url) as one, Database.open(postgresql_url) as other:
        yield Assistant(settings, one), Assistant(settings, other)


@on_both_databases
async def test_what_an_earlier_run_left_goes_before_what_is_new(assistant):
    stopped = Worker(assistant, channel := Held([]))
    await stopped.accept([spent(11), spent(22)])
    await stopped.stop(grace=0)

    channel.go.set()
    worker = Worker(assistant, channel)
    await worker.resume()
    await worker.accept([spent(22), spent(33)])
    await worker.idle()
    assert len(channel.delivered) == 3
    assert await amounts(assistant) == [11, 22, 33]


async def test_a_full_disk_stores_nothing_and_work_goes_on_once_there_is_room(assistant, database, caplog):
    async def allow(pages):
        async with database.write() as connection:  # the pool has made only this one
            await connection.execute(text(f"PRAGMA max_page_count = {pages}"))

    worker = Worker(assistant, channel := Held([]))
    await worker.accept([spent(11).model_copy(update={"text": "spent 11 on tea " + "and tea " * 500})])
    await channel.reached.wait()
    await allow(1)
    with pytest.raises(OutageError):
        await worker.accept([spent(amount, "test:b") for amount in range(1, 200)])
    channel.go.set()
    await until(lambda: "away or full" in caplog.text)
    assert channel.delivered == []

    await allow(1_000_000)
    await worker.idle()
    assert len(channel.delivered) == 1
    assert await amounts(assistant, "test:b") == []


async def test_a_chat_stays_with_the_worker_that_runs_it(two):
    delivered = []
    first, second = Held(delivered), Held(delivered)
    holder, other = Worker(two[0], first), Worker(two[1], second)
    await holder.accept([spent(11)])
    await first.reached.wait()

    second.go.set()
    await other.accept([spent(11), spent(22), spent(99, "test:b")])
    await other.resume()
    await other.idle()
    assert [channel for channel, _ in delivered] == [second]

    first.go.set()
    await holder.idle()
    assert [channel for channel, _ in delivered] == [second, first, first]
    assert await amounts(two[1]) == [11, 22]


async def test_a_worker_that_was_given_up_for_dead_commits_nothing(two, monkeypatch):
    monkeypatch.setattr("storage.database._HEARTBEAT", 60)
    delivered = []
    first, second = Held(delivered), Held(delivered)
    cut_off, heir = Worker(two[0], first), Worker(two[1], second)
    await cut_off.accept([spent(11), spent(22)])
    await first.reached.wait()
    async with two[1].database.read() as connection:
        its_lock = "locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = :id"
        ending = text(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE {its_lock}")
        await connection.execute(ending, {"id": two[0].database.worker_id})

    await heir.resume()
    await second.reached.wait()
    first.go.set()
    await cut_off.idle()
    assert delivered == []

    second.go.set()
    await heir.idle()
    assert [channel for channel, _ in delivered] == [second, second]
    assert await amounts(two[1]) == [11, 22]


async def test_a_sweep_drops_only_the_leases_of_the_dead(two):
    living, dead = two[0].database.worker_id, 1
    async with two[1].database.write() as connection:
        await lease(connection, "test:a", living)
        await lease(connection, "test:b", dead)
        await sweep(connection)
        assert (await connection.scalars(text("SELECT chat FROM leases"))).all() == ["test:a"]


async def test_a_message_that_was_stored_as_its_sender_hung_up_is_answered(assistant):
    worker = Worker(assistant, channel := Held([]))
    channel.go.set()
    accepting = asyncio.create_task(worker.accept([spent(11)]))
    await asyncio.sleep(0)  # it now waits for the commit
    accepting.cancel()
    await asyncio.wait([accepting])
    await worker.idle()
    assert len(channel.delivered) == 1


async def test_a_stop_that_is_cut_short_leaves_no_turn_running(assistant):
    worker = Worker(assistant, channel := Held([]))
    await worker.accept([spent(11)])
    await channel.reached.wait()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.stop(grace=60), 0.01)

    channel.go.set()
    await worker.idle()
    assert channel.delivered == []


async def interrupt(assistant, *batch):
    """Starts a worker, and stops it in the middle of its first turn."""
    worker = Worker(assistant, channel := Held([]))
    await worker.accept(batch)
    resuming = asyncio.create_task(worker.resume())
    await channel.reached.wait()
    resuming.cancel()
    await worker.stop(grace=0)


@on_both_databases
@pytest.mark.parametrize(("is_killed", "booked"), [(True, [22]), (False, [11, 22])])
async def test_a_turn_is_given_up_after_two_deaths_but_not_after_two_stops(assistant, monkeypatch, is_killed, booked):
    async def only_upwards(connection, job, attempts):  # a process that is killed takes nothing back
        await note_attempts(connection, job, max(attempts, job.attempts + is_killed))

    monkeypatch.setattr("storage.service.queue.note_attempts", only_upwards)
    await interrupt(assistant, spent(11).model_copy(update={"upload": Upload(kind="photo")}), spent(22))
    await interrupt(assistant)

    worker = Worker(assistant, channel := Held([]))
    channel.go.set()
    await worker.resume()
    await worker.idle()
    assert ("gave it up" in channel.delivered[0][1]) == is_killed
    assert await amounts(assistant) == booked


async def test_a_person_goes_before_reminders_that_have_not_begun(assistant):
    worker = Worker(assistant, channel := Held([]))
    reminding = asyncio.create_task(worker.accept_slowly([spent(1, f"test:{number}") for number in range(20)]))
    await channel.reached.wait()
    await worker.accept([spent(77)])
    channel.go.set()
    await reminding
    await worker.idle()
    assert len(channel.delivered) == 21
    assert any("77" in text for _, text in channel.delivered[:7])


async def test_long_messages_are_taken_in_and_short_ones_answered_while_a_long_one_is_parsed(assistant):
    worker, parsed = Worker(assistant, channel := Held([])), threading.Event()
    channel.go.set()
    parsing = asyncio.create_task(read_apart("word " * 100, lambda: parsed.wait(20)))
    await asyncio.sleep(0)
    await worker.accept([spent(11).model_copy(update={"text": "word " * 100}), spent(22, "test:b")])
    await until(lambda: channel.delivered)
    assert not parsing.done()
    parsed.set()
    await worker.idle()
    assert len(channel.delivered) == 2


async def test_a_worker_that_seems_dead_counts_no_attempt(postgresql_url):
    async with Database.open(postgresql_url) as database:
        with pytest.raises(OutageError):
            async with database.write() as connection:
                await hold_fast(connection, "test:1", database.worker_id ^ 1)
