from datetime import date

from sqlalchemy import delete

from storage.schema.people import users
from storage.service.usage import Usage, add_usage, usage_since
from storage.talk.threads import Newcomer, start_thread
from tests.chat import WEDNESDAY, on_both_databases

FIRST, SECOND = date(2026, 3, 1), date(2026, 3, 2)


async def new_user(connection, sender):
    newcomer = Newcomer("Sam", "en", "Africa/Cairo", "EGP", WEDNESDAY)
    return (await start_thread(connection, sender, sender, newcomer, shared=False)).user.id


@on_both_databases
async def test_usage_adds_up_for_each_user_and_outlives_them_in_the_total(database):
    async with database.write() as connection:
        sam, mona = await new_user(connection, "test:sam"), await new_user(connection, "test:mona")
        for user, day in ((sam, FIRST), (sam, SECOND), (sam, SECOND), (mona, SECOND)):
            await add_usage(connection, user, day, Usage(100, 0.25))
        assert await usage_since(connection, SECOND, sam) == Usage(200, 0.5)
        assert await usage_since(connection, FIRST) == Usage(400, 1)

        await connection.execute(delete(users).where(users.c.id == sam))
        await add_usage(connection, sam, SECOND, Usage(100, 0.25))
        assert await usage_since(connection, FIRST, sam) == Usage()
        assert await usage_since(connection, FIRST) == Usage(500, 1.25)
