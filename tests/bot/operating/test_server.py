import contextlib

import pytest
from pydantic import SecretStr

from bot.operating.server import serve
from bot.settings import SetupError
from storage.database import OutageError
from tests.bot.serving import serving


async def test_health_follows_the_database(settings, database, monkeypatch):
    @contextlib.asynccontextmanager
    async def away():
        raise OutageError
        yield

    async with serving(settings, database) as site:
        assert await site.status("/healthz") == 200
        await (await site.visitor()).say("/help")
        monkeypatch.setattr(database, "read", away)
        assert await site.status("/healthz") == 503


@pytest.mark.parametrize(("error", "status", "logged"), [(OutageError, 503, "away"), (KeyError, 500, "KeyError")])
async def test_a_request_that_fails_is_logged_without_its_secret(
    settings, database, monkeypatch, caplog, error, status, logged
):
    async def fail(connection, key):
        raise error(key)

    monkeypatch.setattr("storage.service.mailbox.find_file", fail)
    async with serving(settings, database) as site:
        assert await site.status("/files/unguessable") == status
    assert logged in caplog.text
    assert "unguessable" not in caplog.text


async def test_metrics_count_turns_and_hold_no_words(settings, database):
    async with serving(settings, database) as site:
        await (await site.visitor()).say("spent 45 on coffee")
        async with site.http.get("/metrics") as response:
            text = await response.text()
    assert 'daftar_turn_seconds_count{route="parser"} 1.0' in text
    assert 'daftar_intents_total{intent="record_entry"} 1.0' in text
    assert "coffee" not in text


@pytest.mark.parametrize(
    ("changes", "headers", "status"),
    [
        ({}, {"X-Forwarded-For": "203.0.113.9"}, 401),
        ({"webhook_url": "https://money.example/hook"}, {}, 401),
        ({"web_url": "https://money.example"}, {}, 401),
        ({"metrics_token": SecretStr("open")}, {}, 401),
        ({"metrics_token": SecretStr("open")}, {"Authorization": "Bearer مفتاح"}, 401),
        ({"metrics_token": SecretStr("open"), "web_url": "https://a.example"}, {"Authorization": "Bearer open"}, 200),
    ],
)
async def test_metrics_are_not_public(settings, database, changes, headers, status):
    async with serving(settings, database, **changes) as site:
        assert await site.status("/metrics", **headers) == status


async def test_a_port_in_use_is_one_plain_line(settings, database):
    async with serving(settings, database) as site:
        with pytest.raises(SetupError, match=r"^Cannot listen on 127.*DAFTAR_LISTEN\.$"):
            await serve(site.assistant)
