import asyncio
import contextlib

import pytest

from bot.settings import Settings
from bot.telegram.run import run_bot
from bot.turn.assistant import Assistant
from bot.turn.routing import Route
from commands.turn.reply import Reply
from storage.database import Database
from tests.fakes.telegram import TOKEN, FakeTelegram, until


@pytest.fixture
async def telegram():
    async with FakeTelegram().serving() as telegram:
        yield telegram


@pytest.fixture
async def start_bot(telegram, database_url, monkeypatch):
    """Starts `daftar run` in this process, on connections of its own. Cancel the task to stop it."""
    monkeypatch.setattr("bot.telegram.run._GRACE", 0.05)
    tasks = []

    async def run(settings):
        async with Database.open(settings.database_url) as database:
            await run_bot(Assistant(settings, database))

    async def start(**changes):
        usual = {"telegram_bot_token": TOKEN, "telegram_api_url": telegram.url, "allowed_users": "*", "send_rate": 0}
        before = len(telegram.calls)
        tasks.append(task := asyncio.create_task(run(Settings(**{"database_url": database_url, **usual, **changes}))))
        await until(lambda: task.done() or any("Webhook" in call.method for call in telegram.calls[before:]))
        return task

    yield start
    for task in tasks:
        if not task.done():
            task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await task


@pytest.fixture
async def person(telegram, start_bot):
    """Of a running bot that is open to all."""
    await start_bot()
    return telegram.person()


@pytest.fixture
def reply_with(monkeypatch):
    """Has `async work(errand)` write the reply to every message, as a model would."""

    def patch(work):
        async def route(scene, errand):
            reply = await work(errand)
            return Route("reply", [Reply(text=reply) if isinstance(reply, str) else reply])

        monkeypatch.setattr("bot.turn.assistant.route", route)

    return patch
