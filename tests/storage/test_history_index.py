from sqlalchemy import event

from storage.books.groups import member_names
from storage.talk.messages import RECENT
from tests.chat import on_both_databases

# PostgreSQL would rightly scan a table this small, so it is told to avoid that wherever an index can serve.
AS_IF_LARGE = ("SET LOCAL enable_seqscan = off", "SET LOCAL enable_bitmapscan = off", "SET LOCAL enable_sort = off")


async def plan_of(database, read):
    asked = []
    async with database.write() as connection:
        event.listen(connection.sync_connection, "before_cursor_execute", lambda *sent: asked.append(sent[2:4]))
        await read(connection)
        statement, parameters = asked[-1]
        for setting in () if database.is_sqlite else AS_IF_LARGE:
            await connection.exec_driver_sql(setting)
        explain = "EXPLAIN QUERY PLAN" if database.is_sqlite else "EXPLAIN"
        steps = await connection.exec_driver_sql(f"{explain} {statement}", parameters)
    return " ".join(step[-1] for step in steps)


@on_both_databases
async def test_the_last_ten_messages_come_straight_off_their_index(database):
    plan = await plan_of(database, lambda connection: connection.execute(RECENT, {"user": 1, "thread": 1, "limit": 10}))
    assert "by_user_date" in plan
    assert "Sort" not in plan
    assert "TEMP B-TREE" not in plan


async def test_a_groups_members_are_found_without_reading_every_thread(database):
    assert "ix_threads_book_id" in await plan_of(database, lambda connection: member_names(connection, 1))
