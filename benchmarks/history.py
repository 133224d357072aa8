"""What history costs: python -m benchmarks.history [postgresql]"""

import asyncio
import os
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable
from datetime import timedelta

from aiohttp import web
from aiohttp.test_utils import TestServer
from sqlalchemy import text

from ai.budget import tokens_in
from benchmarks.postgresql import chosen_database
from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.database import Database
from storage.talk.messages import recent_messages
from storage.talk.threads import Newcomer, Thread, start_session, start_thread
from tests.chat import WEDNESDAY, Chat
from tests.fakes.model import FakeModel

USERS, EACH = 1000, 1000
# Interleaved, as they would arrive, so that one user's last ten lie far apart.
_FILL = f"""
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {EACH})
    INSERT INTO messages (user_id, thread_id, session_id, role, text, at, arrived_at)
    SELECT user_id, thread_id, sessions.id, CASE n % 2 WHEN 1 THEN 'user' ELSE 'assistant' END,
           'a message of about the usual length, number ' || n, started_at, started_at
    FROM counted, sessions JOIN threads ON threads.id = thread_id ORDER BY n, thread_id
"""


async def milliseconds(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


async def fill(database: Database) -> list[Thread]:
    async with database.write() as connection:
        threads = []
        for number in range(USERS):
            new = Newcomer("", "en", "UTC", "EGP", WEDNESDAY)
            threads.append(await start_thread(connection, f"many:{number}", f"many:{number}", new, shared=False))
            await start_session(connection, threads[-1].id, WEDNESDAY - timedelta(minutes=number))
        await connection.execute(text(_FILL))
        await connection.execute(text("ANALYZE"))
    return threads


async def time_last_ten(database: Database) -> None:
    threads = random.Random(1).choices(await fill(database), k=2000)
    async with database.read() as connection:
        times = [await milliseconds(recent_messages(connection, thread, 10)) for thread in threads]
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"the last 10 of {USERS * EACH:,} messages: median {median:.2f} ms, p95 {p95:.2f} ms")


async def time_turns(database: Database, model: FakeModel, history: int) -> None:
    settings = Settings(history_messages=history, daily_user_cap=100, **model.settings("model"))
    chat = Chat(Assistant(settings, database))

    async def median_after_entries(message: str) -> float:
        times = []
        for _ in range(9):
            await chat.tell(*["paid 60 for parking"] * 5)
            model.requests.clear()
            times.append(await milliseconds(chat.say(message)))
        return statistics.median(times)

    await chat.say("write me a limerick")  # waits for litellm to load
    parsed, asked = await median_after_entries("paid 25 for tea"), await median_after_entries("write me a limerick")
    messages, tools = (sum(tokens_in(call.get(part)) for call in model.requests) for part in ("messages", "tools"))
    print(f"{history:7} {parsed:12.1f} {asked:11.1f} {len(model.requests):5} {messages:16} {tools:13}")


async def main(url: str) -> None:
    os.environ["OPENAI_API_KEY"] = "none"
    model, app = FakeModel(), web.Application()
    app.router.add_post("/v1/chat/completions", model.chat)
    async with Database.open(url) as database, TestServer(app) as server:
        model.url = str(server.make_url("/v1"))
        print("history parser's ms  model's ms calls messages' tokens tools' tokens")
        for history in (0, 5, 10):
            await time_turns(database, model, history)
        await time_last_ten(database)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chosen_database(scratch) as database_url:
        asyncio.run(main(database_url))
