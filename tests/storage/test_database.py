import pytest
from sqlalchemy import func, insert, select, text

from storage.database import Database, OutageError
from storage.schema.people import members
from tests.chat import on_both_databases


async def count(database):
    async with database.read() as connection:
        return await connection.scalar(select(func.count()).select_from(members))


@on_both_databases
async def test_a_transaction_is_unseen_until_it_ends_and_void_if_it_fails(database):
    async def write_then_fail():
        async with database.write() as connection:
            await connection.execute(insert(members), {"sender": "test:1", "owner": False})
            assert await count(database) == 0
            raise FileNotFoundError

    with pytest.raises(FileNotFoundError):  # and no OutageError, which would be tried for ever
        await write_then_fail()
    assert await count(database) == 0


async def test_a_lost_connection_is_an_outage_that_passes(postgresql_url):
    async with Database.open(postgresql_url) as database:
        with pytest.raises(OutageError):
            async with database.write() as connection:
                await connection.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))
        async with database.write() as connection:
            await connection.execute(insert(members), {"sender": "test:1", "owner": False})
        assert await count(database) == 1
