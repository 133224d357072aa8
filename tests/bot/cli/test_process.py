import asyncio
import random

import pytest

from tests.bot.process import BotProcess
from tests.bot.soak import outcome_of, soak
from tests.fakes.telegram import TOKEN, FakeTelegram, until


@pytest.mark.slow
async def test_a_kill_loses_nothing_and_sigterm_ends_it_with_a_clean_log(sqlite_url, tmp_path):
    chance, wanted = random.Random(3), range(101, 116)
    async with (
        FakeTelegram().serving() as telegram,
        BotProcess(telegram, sqlite_url, tmp_path, DAFTAR_LOG_LEVEL="DEBUG") as bot,
    ):
        people = [telegram.person() for _ in range(8)]
        for text in [*(f"spent {amount} on tea at Groppi" for amount in wanted), "/export json"]:
            for person in people:
                person.send(text)
        await until(lambda: len(telegram.called("sendMessage")) > 10)
        await asyncio.sleep(chance.uniform(0, 0.05))
        await bot.kill_and_restart()
        outcome = await outcome_of(people, wanted)
        assert outcome.is_sound, outcome
        assert await bot.stop() == 0

    log = bot.log.read_text()
    assert "history=10 route=parser" in log
    assert not [secret for secret in (TOKEN.partition(":")[2], "Groppi", "Nour", "Traceback") if secret in log]


async def test_a_bad_setting_ends_it_with_one_plain_line(sqlite_url, tmp_path):
    async with (
        FakeTelegram().serving() as telegram,
        BotProcess(telegram, sqlite_url, tmp_path, TELEGRAM_BOT_TOKEN="4242:wrong") as bot,
    ):
        assert await bot.process.wait() == 1
    assert bot.log.read_text() == "Telegram refused TELEGRAM_BOT_TOKEN: copy it again from @BotFather.\n"


@pytest.mark.slow
async def test_workers_that_are_killed_lose_double_and_reorder_nothing(postgresql_url, tmp_path):
    outcome = await soak(postgresql_url, tmp_path, people=8, entries=10, kills=1, workers=2)
    assert outcome.is_sound, outcome


@pytest.mark.slow
async def test_a_file_that_kills_the_process_twice_is_given_up_and_the_chat_goes_on(sqlite_url, tmp_path):
    async with FakeTelegram().serving() as telegram, BotProcess(telegram, sqlite_url, tmp_path) as bot:
        telegram.fault = lambda call: bot.process.kill() if call.method == "getFile" else None
        person = telegram.person()
        person.send(document={"file_id": "a", "file_name": "a.csv"})
        person.send("spent 11 on tea")
        for _ in range(2):
            await bot.process.wait()
            await bot.start()
        assert "gave it up" in (await person.answer(1)).text
        assert "11" in (await person.answer(2)).text
        assert len(telegram.called("getFile")) == 2
