import asyncio
import os
import shutil
import uuid
from unittest import mock

import asyncpg
import pytest
from hypothesis import settings as hypothesis_settings
from sqlalchemy import make_url

from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.connections import sqlite
from storage.database import Database
from tests.chat import Chat

pytest_plugins = ["tests.fakes.model"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

POSTGRESQL = os.environ.get("TEST_POSTGRESQL_URL")


class SharedStatements(dict):
    """SQLAlchemy compiles statements anew for each engine, and each test opens its own."""

    def get(self, key):
        return super().get((key[0].driver, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].driver, *key[1:]), compiled)


@pytest.fixture(autouse=True, scope="session")
def _quicker():
    sharing = {"execution_options": {"compiled_cache": SharedStatements()}}
    unsynced = (*sqlite._PRAGMAS, "synchronous = OFF")  # a bot that is run as a process still syncs
    with mock.patch.dict("storage.database._OPTIONS", sharing), mock.patch.object(sqlite, "_PRAGMAS", unsynced):
        yield


@pytest.fixture(autouse=True)
def _no_outside_settings(request, monkeypatch):
    if not request.node.get_closest_marker("expensive"):
        for name in [name for name in os.environ if name.startswith(("DAFTAR_", "TELEGRAM_"))]:
            monkeypatch.delenv(name)


@pytest.fixture
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return monkeypatch


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "daftar.db"

    async def migrate():
        async with Database.open(f"sqlite:///{path}"):
            pass

    asyncio.run(migrate())
    return path


@pytest.fixture
def sqlite_url(migrated_file, tmp_path):
    return f"sqlite:///{shutil.copy(migrated_file, tmp_path)}"


@pytest.fixture
async def postgresql_url():
    if not POSTGRESQL:
        pytest.skip("TEST_POSTGRESQL_URL is not set")
    name = f"daftar_{uuid.uuid4().hex}"
    server = await asyncpg.connect(POSTGRESQL)
    await server.execute(f"CREATE DATABASE {name}")
    yield make_url(POSTGRESQL).set(database=name).render_as_string(hide_password=False)
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture
def database_url(request):
    """SQLite, unless the test is marked `on_both_databases`."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


@pytest.fixture
async def database(database_url):
    async with Database.open(database_url) as database:
        yield database


@pytest.fixture
def settings(database_url):
    return Settings(database_url=database_url)


@pytest.fixture
async def assistant(settings, database):
    return Assistant(settings, database)


@pytest.fixture
def chat(assistant):
    return Chat(assistant)
