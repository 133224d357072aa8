import asyncio
import time

from bot.telegram.pacing import Pacer
from storage.database import Database
from tests.chat import on_both_databases


async def seconds_for(*waits):
    began = time.monotonic()
    await asyncio.gather(*waits)
    return time.monotonic() - began


@on_both_databases
async def test_one_chat_gets_a_short_burst_and_then_one_message_a_second(database):
    pacer = Pacer(1000, database)
    assert await seconds_for(*(pacer.wait(7) for _ in range(3))) >= 0.99


async def test_all_chats_together_keep_to_the_rate(database):
    pacer = Pacer(50, database)
    assert await seconds_for(*(pacer.wait(chat) for chat in range(11))) >= 0.199


async def test_workers_share_the_rate(postgresql_url):
    async with Database.open(postgresql_url) as one, Database.open(postgresql_url) as other:
        pacers = Pacer(20, one), Pacer(20, other)
        assert await seconds_for(*(pacers[chat % 2].wait(chat) for chat in range(11))) >= 0.499
