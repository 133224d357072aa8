import json
import re
import time

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.turn import inbox
from tests.chat import on_both_databases

SMS = "Your card ending 9012 was charged EGP {} at ZED STORES. Available limit EGP 900.00"


@pytest.fixture
async def person(telegram, start_bot, request):
    """With no limits on rates, unless the test gives one."""
    await start_bot(listen=f"127.0.0.1:{unused_port()}", send_rate=getattr(request, "param", 0))
    return telegram.person()


@pytest.fixture
async def address(person):
    return address_in(await person.say("/sms"))


def address_in(call):
    return re.search(r"http\S+/inbox/\w+", call.text)[0]


async def post(address, **body):
    async with aiohttp.ClientSession() as http, http.post(address, **body) as response:
        return response.status


@on_both_databases
async def test_a_burst_is_one_quiet_message_and_each_entry_keeps_its_own_time(person, address):
    for body in (
        {"json": {"text": SMS.format(11), "sentStamp": 1000 * (time.time() - 5 * 86400)}},
        {"json": {"payload": {"message": SMS.format(22)}}},
        {"json": {"message": SMS.format(22)}},
        {"data": {"content": SMS.format(33), "timestamp": "soon"}},
        {"json": {"text": "lunch 70 with the otter"}},
        {"json": {"text": "Your OTP is 481516. Do not share it. otter"}},
    ):
        assert await post(address, **body) == 200
    burst = await person.answer(2)
    assert (burst.text.count("ZED STORES"), burst.fields["disable_notification"]) == (3, "true")
    books = await person.export()
    assert [entry["amount"] for entry in books["transactions"]] == ["11.00", "22.00", "33.00"]
    assert books["transactions"][0]["date"] < books["transactions"][1]["date"]
    assert not any(secret in json.dumps(books) for secret in ("otter", address))


async def test_a_tap_files_the_entry_and_teaches_its_shop(person, address, monkeypatch):
    monkeypatch.setattr("bot.turn.albums._NEXT_WITHIN", 0)
    await post(address, json={"text": SMS.format(11)})
    person.press("Category: ZED STORES", await person.answer(2))
    person.press("Health", await person.answer(3))
    await person.answer(4)
    await post(address, json={"text": SMS.format(12)})
    assert "Health" in (await person.answer(5)).text


async def test_a_message_in_doubt_is_asked_about(person, address):
    await post(address, json={"text": "Dear customer, EGP 40.00 on your account 9012, ref no 551200"})
    asked = await person.answer(2)
    assert asked.text.startswith("🤔")
    person.press("I received 40 EGP", asked)
    assert [entry["kind"] for entry in (await person.export())["transactions"]] == ["income"]


async def test_the_address_stays_until_it_is_replaced_or_closed(person, address):
    assert address_in(await person.say("/sms")) == address
    new = address_in(await person.say("/sms new"))
    assert [await post(one, json={"text": "hi"}) for one in (address, new)] == [404, 200]
    await person.say("/sms off")
    assert await post(new, json={"text": "hi"}) == 404


@pytest.mark.parametrize("person", [1000], indirect=True)
async def test_posts_are_limited_in_shape_size_and_rate(address, monkeypatch):
    monkeypatch.setattr(inbox, "POSTS_A_MINUTE", 3)
    bodies = [{"json": [1]}, {"json": {"text": "x" * 40_000}}, {"json": {"text": "hi"}}, {"json": {"text": "hi"}}]
    assert [await post(address, **body) for body in bodies] == [400, 413, 200, 429]
