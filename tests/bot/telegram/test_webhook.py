import asyncio

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.settings import SetupError
from storage.database import OutageError
from storage.service import queue
from tests.fakes.telegram import refusal, until


@pytest.fixture
def hooked():
    listen = f"127.0.0.1:{unused_port()}"
    return {"listen": listen, "webhook_url": f"http://{listen}/from/telegram"}


@pytest.fixture
async def post(telegram):
    async with aiohttp.ClientSession() as session:

        async def post(update=None, *, secret=None, **body):
            headers = {"X-Telegram-Bot-Api-Secret-Token": secret or telegram.webhook["secret_token"]}
            async with session.post(telegram.webhook["url"], json=update, headers=headers, **body) as response:
                return response.status

        yield post


async def test_only_what_telegram_posts_is_taken_and_only_once(telegram, start_bot, hooked, post):
    await start_bot(**hooked)
    person = telegram.person()
    assert await post(person.send("spent 999 on tea"), secret="a guess") == 403
    assert await post(data=b"{not json") == 400
    assert await post([]) == 400
    assert await post(data=b" " * (1024 * 1024 + 1)) == 413

    update = person.send("spent 11 on tea")
    assert await asyncio.gather(post(update), post(update)) == [200, 200]
    await post(person.send("/last"))
    listed = (await person.answer(2)).text
    assert (listed.count("11"), listed.count("999")) == (1, 0)


async def test_an_update_that_cannot_be_stored_is_not_confirmed(telegram, start_bot, hooked, post, monkeypatch):
    async def away(*_):
        raise OutageError

    await start_bot(**hooked)
    person = telegram.person()
    update = person.send("spent 11 on tea")
    with monkeypatch.context() as outage:
        outage.setattr(queue, "enqueue", away)
        assert await post(update) == 503
    assert await post(update) == 200
    assert "11" in (await person.answer(1)).text


async def test_switching_either_way_loses_and_doubles_nothing(telegram, start_bot, hooked, post):
    async def stop(run):
        run.cancel()
        await until(run.done)

    person, polling = telegram.person(), await start_bot()
    polled = person.send("spent 11 on tea")
    await person.answer(1)
    await stop(polling)
    waiting = person.send("spent 22 on tea")

    webhook = await start_bot(**hooked)
    assert waiting in telegram.unconfirmed
    assert [await post(polled), await post(waiting)] == [200, 200]
    await stop(webhook)
    person.send("spent 33 on tea")

    await start_bot()
    assert [entry["amount"] for entry in (await person.export())["transactions"]] == ["11.00", "22.00", "33.00"]


async def test_an_address_that_telegram_refuses_is_one_plain_line(telegram, start_bot, hooked):
    telegram.fault = lambda call: refusal(400, "An HTTPS URL is needed") if call.method == "setWebhook" else None
    with pytest.raises(SetupError, match=r"DAFTAR_WEBHOOK_URL.*(?i:https)"):
        await (await start_bot(**hooked))
