"""The page inside Telegram: its buttons, and whom Telegram's signed data lets in."""

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.web.api.callers import SIGNED_FOR
from tests.bot.serving import Client, signed
from tests.fakes.telegram import TOKEN, until


@pytest.fixture
async def app_of(start_bot):
    """Of a private bot, whose users are 42 and 43."""
    listen = f"127.0.0.1:{unused_port()}"
    await start_bot(listen=listen, web_url="https://money.example/books/", allowed_users="42,43")
    async with aiohttp.ClientSession(f"http://{listen}") as http:
        yield lambda init_data: Client(http, f"tma {init_data}")


def opened_by(call):
    return [target for target in call.buttons.values() if target.startswith("https:")]


async def test_only_fresh_data_signed_for_a_user_of_this_bot_opens_books(telegram, app_of):
    await telegram.person(42).say("spent 45 on coffee")
    assert await app_of(signed(42, TOKEN)).notes() == ["coffee"]
    for init_data, status in [
        (signed(42, TOKEN, age=SIGNED_FOR + 5), 401),
        (signed(42, TOKEN, age=-3600), 401),
        (signed(42, "1:another"), 401),
        (signed(43, TOKEN).replace("+43%7D", "+42%7D"), 401),
        (signed(42, TOKEN).partition("&hash")[0], 401),
        ("", 401),
        (signed(99, TOKEN), 403),
        (signed(43, TOKEN), 404),
    ]:
        assert (await app_of(init_data)("GET", "entries"))["status"] == status, init_data


async def test_a_change_in_the_app_is_silent_and_the_chat_can_undo_it(telegram, app_of):
    person, app = telegram.person(42), app_of(signed(42, TOKEN))
    await person.say("spent 45 on coffee")
    await app("DELETE", f"entries/{(await app.entries())[0]['id']}", **{"Daftar-Language": "ar"})
    assert "coffee" in (await person.say("/undo")).text
    assert (len(person.received), await app.notes()) == (2, ["coffee"])
    assert (await app("GET", "book"))["language"] == "en"

    assert (await app("POST", "export?format=csv"))["status"] == 202
    assert (await person.answer(3)).method == "sendDocument"


async def test_the_menu_button_the_command_and_a_list_open_the_app(telegram, app_of):
    person = telegram.person(42)
    await until(lambda: telegram.called("setChatMenuButton"))
    assert "https://money.example/books/app" in str(telegram.called("setChatMenuButton")[0].fields)
    assert opened_by(await person.say("/app")) == ["https://money.example/books/app?open=home"]
    await person.say("spent 45 on coffee")
    assert opened_by(await person.say("/last")) == ["https://money.example/books/app?open=entries%3F"]
    assert opened_by(await telegram.person(42, group=-5).say("/last")) == []


async def test_with_no_address_the_command_says_what_is_missing(person):
    assert "DAFTAR_WEB_URL" in (await person.say("/app")).text
