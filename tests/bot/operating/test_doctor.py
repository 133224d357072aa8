import pytest
from aiohttp import web

from bot.operating.doctor import examine
from bot.settings import Settings, SetupError
from bot.turn.assistant import Assistant
from tests.fakes.model import call
from tests.fakes.telegram import TOKEN, FakeTelegram


@pytest.fixture
async def doctor(database):
    async with FakeTelegram().serving() as telegram:

        async def run(token=TOKEN, hook=(), **settings):
            info = {"url": "", "has_custom_certificate": False, "pending_update_count": 3, **dict(hook)}
            answer = web.json_response({"ok": True, "result": info})
            telegram.fault = lambda call: answer if call.method == "getWebhookInfo" else None
            await examine(
                Assistant(Settings(telegram_bot_token=token, telegram_api_url=telegram.url, **settings), database)
            )

        yield run


async def test_a_sound_setup_passes_with_no_model(doctor, capsys):
    await doctor()
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[:2] for line in lines] == [["ok", "database:"], ["ok", "token:"], ["ok", "model:"]]
    assert lines[1].endswith("by polling; updates waiting: 3")


async def test_each_model_is_tried_and_each_fault_is_named_without_its_secret(doctor, model, capsys):
    model.will(401)
    with pytest.raises(SetupError, match=r"To mend: token, chat model\."):
        await doctor("1:revoked", **model.settings("model", "embedding_model", "speech_model", "vision_model"))
    printed = capsys.readouterr().out
    assert "refused TELEGRAM_BOT_TOKEN" in printed
    assert "AuthenticationError" in printed
    assert printed.count("answered in") == 3
    assert "revoked" not in printed
    assert ["tools" in request for request in model.requests if "messages" in request] == [True, False]


async def test_a_webhook_that_telegram_cannot_reach_fails(doctor, capsys):
    with pytest.raises(SetupError):
        await doctor(hook={"url": "https://money.example/hook", "last_error_message": "Connection refused"})
    assert "Connection refused" in capsys.readouterr().out


async def test_a_database_that_cannot_be_written_fails(doctor, database, capsys):
    async with database.write() as connection:
        await connection.exec_driver_sql("PRAGMA query_only = ON")
    with pytest.raises(SetupError, match="To mend: database"):
        await doctor()
    assert "cannot be written" in capsys.readouterr().out


async def test_no_token_is_no_fault(doctor, capsys):
    await doctor(None)
    assert "only `daftar run` needs one" in capsys.readouterr().out


async def test_the_chat_model_plays_a_whole_round(doctor, model):
    model.will(call("record_entry", kind="expense", amount="85", category="food"), "Saved.")
    await doctor(**model.settings("model"))
    assert [message["role"] for message in model.requests[1]["messages"]] == ["system", "user", "assistant", "tool"]
    assert all(request["stream"] for request in model.requests)


@pytest.mark.parametrize(
    ("answers", "fault"),
    [
        (["Noted!"], "called no tool"),
        ([call("record_entry", amount="lunch")], "not valid"),
        ([call("record_entry", amount="85"), 400], "BadRequestError"),
    ],
)
async def test_a_model_that_fails_any_step_of_the_round_is_named(doctor, model, capsys, answers, fault):
    model.will(*answers)
    with pytest.raises(SetupError, match="chat model"):
        await doctor(**model.settings("model"))
    assert fault in capsys.readouterr().out
