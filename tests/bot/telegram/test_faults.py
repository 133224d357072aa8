import asyncio
import logging
import socket

import pytest
from aiohttp import web
from telegram import InputFile
from telegram.error import TimedOut

from bot.settings import SetupError
from bot.telegram.api import Api
from bot.telegram.transport import AiohttpRequest
from storage.database import OutageError
from storage.service import queue
from tests.fakes.telegram import TOKEN, FakeTelegram, refusal, until


def in_turn(method, *responses):
    """A fault that answers the next calls of that method with these."""
    waiting = list(responses)
    return lambda call: waiting.pop(0) if call.method == method and waiting else None


async def test_replies_wait_out_a_flood_limit_and_an_outage_in_order(telegram, person):
    telegram.fault = in_turn("sendMessage", web.Response(status=502, text="<h1>"), refusal(429, retry_after=1))
    person.send("spent 11 on tea")
    person.send("spent 22 on tea")

    assert "22" in (await person.answer(2)).text
    assert "11" in person.received[0].text
    _, limited, next_try, _ = telegram.called("sendMessage")
    assert next_try.at - limited.at >= 1


async def test_a_user_who_blocked_the_bot_is_tried_once_and_keeps_their_entry(telegram, person):
    telegram.fault = in_turn("sendMessage", refusal(403, "Forbidden: bot was blocked by the user"))
    person.send("spent 11 on tea")
    assert len((await person.export())["transactions"]) == 1
    assert len(telegram.called("sendMessage")) == 1


@pytest.mark.parametrize("status", [200, 403, 404])
async def test_a_reply_outlasts_a_proxy_that_answers_in_telegrams_place(telegram, person, monkeypatch, status):
    monkeypatch.setattr("bot.telegram.api.backoff", lambda failures: 0)
    telegram.fault = in_turn("sendMessage", web.json_response({"message": "no route"}, status=status))
    assert "11" in (await person.say("spent 11 on tea")).text


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, "<html>Welcome</html>"),
        (200, "[]"),
        (200, '{"ok": true}'),
        (200, '{"ok": true, "result": null}'),
        (200, '{"ok": true, "result": {}}'),
        (400, ""),
        (404, '{"detail": "Not Found"}'),
        (501, f"<p>\nCannot POST /bot{TOKEN}/getMe"),
    ],
)
async def test_an_address_that_is_not_telegrams_is_one_plain_line(telegram, start_bot, status, body):
    telegram.fault = lambda call: web.Response(status=status, text=body)
    with pytest.raises(SetupError, match=r"^What answers at \S+ is not Telegram: check TELEGRAM_API_URL.*$"):
        await (await start_bot())


async def test_an_address_that_does_not_speak_http_is_one_plain_line(start_bot):
    async def greet(reader, writer):
        await reader.read(1)
        writer.write(b"220 mail is ready\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(greet, "127.0.0.1") as server:
        with pytest.raises(SetupError, match="is not Telegram"):
            await (await start_bot(telegram_api_url=f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"))


async def test_an_upload_that_stalls_is_given_up(monkeypatch):
    monkeypatch.setattr("bot.telegram.transport._UPLOAD_TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        request = AiohttpRequest(url := f"http://127.0.0.1:{deaf.getsockname()[1]}")
        bot = Api(TOKEN, f"{url}/bot", request=request, get_updates_request=request)
        with pytest.raises(TimedOut):
            await bot.send("sendDocument", chat_id=1, document=InputFile(bytes(20_000_000)))
        await request.shutdown()


async def test_a_file_too_large_for_telegram_is_owned_up_to(telegram, person):
    telegram.fault = in_turn("sendDocument", web.Response(status=413))
    assert "too large" in (await person.say("/export json")).text


async def test_a_failing_handler_gets_an_apology_and_its_words_stay_out_of_the_log(person, monkeypatch, caplog):
    async def fail(*said):
        raise FileNotFoundError(said)

    caplog.set_level(logging.DEBUG, "daftar")
    with monkeypatch.context() as broken:
        broken.setattr("bot.turn.assistant.add_messages", fail)
        assert "Sorry" in (await person.say("spent 80 on lunch")).text
    assert (await person.export())["transactions"] == []
    assert "FileNotFoundError" in caplog.text
    assert "lunch" not in caplog.text


async def test_an_update_that_cannot_be_read_holds_up_no_other(telegram, person):
    telegram.push(message={"text": "no id, date or chat"})
    assert "Saved" in (await person.say("spent 11 on tea")).text


async def test_a_repeated_update_is_booked_once(telegram, person):
    update = person.send("spent 11 on tea")
    await person.answer(1)
    telegram.fault = in_turn("getUpdates", web.json_response({"ok": True, "result": [update]}))
    await person.say("/help")
    assert len((await person.export())["transactions"]) == 1


async def test_nothing_is_confirmed_until_it_is_stored(telegram, person, monkeypatch):
    saved, tries = await person.say("spent 11 on tea"), []

    async def away(*_):
        tries.append(1)
        raise OutageError

    with monkeypatch.context() as outage:
        outage.setattr(queue, "enqueue", away)
        press = person.press("Undo", under=saved)
        await until(lambda: len(tries) == 2)
        assert press in telegram.unconfirmed
        assert not telegram.called("answerCallbackQuery")
    await until(lambda: telegram.called("answerCallbackQuery"))
    assert (await person.export())["transactions"] == []


async def test_an_answer_that_was_not_sent_goes_out_in_the_next_run(telegram, start_bot):
    first_run, person = await start_bot(), telegram.person()
    telegram.fault = lambda call: refusal(500) if call.method == "sendDocument" else None
    person.send("spent 11 on tea")
    person.send("/export json")
    await until(lambda: telegram.called("sendDocument"))
    first_run.cancel()
    await until(first_run.done)

    telegram.fault = lambda call: None
    await start_bot()
    assert b"11.00" in (await person.answer(2)).fields["document"]


async def test_a_second_poller_is_named_in_the_log_and_outlasted(telegram, start_bot, monkeypatch, caplog):
    monkeypatch.setattr("bot.telegram.polling._AFTER_CONFLICT", 0)
    telegram.fault = in_turn("getUpdates", refusal(409, "Conflict: terminated by other getUpdates request"))
    await start_bot()
    assert (await telegram.person().say("/help")).text
    assert "another program" in caplog.text


@pytest.mark.parametrize("token", [None, "no token", "4242:wrong"])
async def test_a_missing_or_wrong_token_is_one_plain_line(start_bot, token):
    with pytest.raises(SetupError, match=r"^[^\n]*TELEGRAM_BOT_TOKEN[^\n]*@BotFather[^\n]*$") as raised:
        await (await start_bot(telegram_bot_token=token))
    assert "4242" not in str(raised.value)


async def test_a_token_that_is_revoked_ends_the_run_and_keeps_the_answer(telegram, start_bot):
    person = telegram.person()
    person.send("spent 11 on tea")
    telegram.fault = lambda call: refusal(401) if call.method == "sendMessage" or "offset" in call.fields else None
    with pytest.raises(SetupError, match="@BotFather"):
        await (await start_bot())

    telegram.fault = lambda call: None
    await start_bot()
    assert "11" in (await person.answer(1)).text


async def test_a_network_that_is_down_at_the_start_is_waited_for(start_bot, caplog):
    with socket.socket() as reserved:  # bound but not listening, so it refuses
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        starting = asyncio.create_task(start_bot(telegram_api_url=f"http://127.0.0.1:{port}"))
        await until(lambda: "trying again" in caplog.text)
    async with FakeTelegram().serving(port) as late:
        assert (await late.person().say("/help")).text
    starting.cancel()
    assert TOKEN not in caplog.text


async def test_one_worker_polls_and_another_takes_over_when_it_stops(telegram, start_bot, postgresql_url, monkeypatch):
    monkeypatch.setattr("bot.telegram.polling._STANDING_BY", 0.02)
    first, person = await start_bot(database_url=postgresql_url), telegram.person()
    await until(lambda: telegram.called("getUpdates"))
    await start_bot(database_url=postgresql_url)
    await until(lambda: len(telegram.called("setMyCommands")) == 4)
    await asyncio.sleep(0.1)
    assert len(telegram.called("getUpdates")) == 1

    first.cancel()
    assert "11" in (await person.say("spent 11 on tea")).text
