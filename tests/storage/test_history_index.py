from sqlalchemy import event

from storage.talk.messages import RECENT
from tests.chat import on_both_databases

# PostgreSQL would rightly scan a table this small, so it is told to avoid that wherever an index can serve.
AS_IF_LARGE = ("SET LOCAL enable_seqscan = off", "SET LOCAL enable_bitmapscan = off", "SET LOCAL enable_sort = off")


@on_both_databases
async def test_the_last_ten_messages_come_straight_off_their_index(database):
    asked = []
    async with database.write() as connection:
        event.listen(connection.sync_connection, "before_cursor_execute", lambda *sent: asked.append(sent[2:4]))
        await connection.execute(RECENT, {"user": 1, "thread": 1, "limit": 10})
        statement, parameters = asked[-1]
        for setting in () if database.is_sqlite else AS_IF_LARGE:
            await connection.exec_driver_sql(setting)
        explain = "EXPLAIN QUERY PLAN" if database.is_sqlite else "EXPLAIN"
        steps = await connection.exec_driver_sql(f"{explain} {statement}", parameters)
    plan = " ".join(step[-1] for step in steps)
    assert "by_user_date" in plan
    assert "Sort" not in plan
    assert "TEMP B-TREE" not in plan
