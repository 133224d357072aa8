import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import delete, func, insert, make_url, select, text
from sqlalchemy.exc import IntegrityError

from storage.database import Database, OutageError
from storage.schema.books import books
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


async def test_a_server_that_falls_silent_is_an_outage_that_passes(postgresql_url, monkeypatch):
    url, is_silent = make_url(postgresql_url), False

    async def pipe(source, target):
        with closing(target):
            while data := await source.read(65536):
                if not is_silent:
                    target.write(data)

    async def relay(client_reader, client_writer):
        reader, writer = await asyncio.open_connection(url.host, url.port)
        await asyncio.gather(pipe(client_reader, writer), pipe(reader, client_writer), return_exceptions=True)

    monkeypatch.setattr("storage.database._STATEMENT_TIMEOUT", 0.5)
    async with await asyncio.start_server(relay, "127.0.0.1") as proxy:
        proxied = url.set(host="127.0.0.1", port=proxy.sockets[0].getsockname()[1])
        async with asyncio.timeout(15), Database.open(proxied.render_as_string(hide_password=False)) as database:
            await join(database, "a")
            is_silent = True
            with pytest.raises(OutageError):
                await join(database, "b")
            is_silent = False
            await join(database, "c")
            assert await count(database) == 2


async def join(database, sender, *, padding=0):
    async with database.write() as connection:
        await connection.execute(insert(members), {"sender": f"{sender}{' ' * padding}", "owner": False})
        if sender == "fails":
            raise LookupError


async def test_writers_share_a_commit_and_fail_alone(database):
    statements = []
    async with database.write() as connection:
        connection.driver.set_trace_callback(statements.append)
    statements.clear()
    outcomes = await asyncio.gather(*(join(database, name) for name in ("a", "fails", "b")), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), LookupError, type(None)]
    assert (statements.count("COMMIT"), await count(database)) == (1, 2)


async def test_a_writer_that_fails_on_anothers_write_can_read_that_write(database):
    async def join_second():
        with pytest.raises(IntegrityError):
            await join(database, "a")
        async with database.glance() as connection:
            return await connection.scalar(select(members.c.sender))

    assert await asyncio.gather(join(database, "a"), join_second()) == [None, "a"]


async def test_on_a_full_disk_no_writer_is_told_of_a_commit_that_did_not_happen(database):
    async with database.write() as connection:
        await connection.execute(text("PRAGMA max_page_count = 1"))
    writers = [join(database, "a"), join(database, "big", padding=100_000), join(database, "b")]
    outcomes = await asyncio.gather(*writers, return_exceptions=True)
    assert isinstance(outcomes[1], OutageError)
    assert all(outcome is None or isinstance(outcome, OutageError) for outcome in outcomes)
    assert await count(database) == outcomes.count(None)

    await join(database, "c")
    assert await count(database) == outcomes.count(None) + 1


async def test_a_failed_commit_saves_nothing_and_frees_the_writer(database):
    async def break_a_deferred_rule():
        async with database.write() as connection:
            await connection.execute(text("PRAGMA defer_foreign_keys = ON"))
            await connection.execute(insert(members), {"sender": "a", "owner": False})
            await connection.execute(insert(books), {"user_id": 404, "currency": "EGP", "payday": 1})

    with pytest.raises(sqlite3.IntegrityError):
        await break_a_deferred_rule()
    await join(database, "b")
    assert await count(database) == 1


async def test_a_result_left_half_read_hides_no_later_write(database):
    await asyncio.gather(join(database, "a"), join(database, "b"), join(database, "c"))
    async with database.glance() as connection:
        rows = await connection.execute(select(members))
        next(rows)
        await join(database, "d")
        assert await connection.scalar(select(func.count()).select_from(members)) == 4


async def test_a_postgresql_address_may_hold_options(postgresql_url):
    async with Database.open(f"{postgresql_url}?sslmode=disable") as database:
        assert await count(database) == 0


async def test_a_writer_waits_for_another_process_without_stalling_the_loop(database):
    with closing(sqlite3.connect(database.url.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(join(database, "a"))
        await asyncio.sleep(0.1)
        assert not waiting.done()
    await waiting
    assert await count(database) == 1


async def test_a_first_start_waits_for_another_that_is_making_the_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.05, other.rollback)
        async with Database.open(f"sqlite:///{tmp_path}/new.db") as database, database.read() as connection:
            assert await connection.scalar(text("PRAGMA journal_mode")) == "wal"


@on_both_databases
async def test_a_writer_that_is_cancelled_at_any_point_saves_all_or_nothing_and_spares_the_others(database):
    async def join_in_pairs(name):
        async with database.write() as connection:
            for half in "ab":
                await connection.execute(insert(members), {"sender": f"{name}{half}", "owner": False})
                await asyncio.sleep(0)

    for steps in range(12):
        doomed, spared = (asyncio.create_task(join_in_pairs(f"{name}{steps}")) for name in ("doomed", "spared"))
        for _ in range(steps):
            await asyncio.sleep(0)
        doomed.cancel()
        await spared
        await asyncio.wait([doomed])
    async with database.read() as connection:
        names = [sender[:-1] for sender in await connection.scalars(select(members.c.sender))]
    assert {names.count(name) for name in names} == {2}
    assert sum(name.startswith("spared") for name in set(names)) == 12


async def test_the_log_shrinks_again_after_a_big_write(database):
    def size():
        return Path(f"{database.url.database}-wal").stat().st_size

    await join(database, "big", padding=15_000_000)
    grown = size()
    await join(database, "a")
    assert size() <= 20_000_000 < grown


async def test_deleted_words_do_not_stay_in_the_file(sqlite_url):
    async with Database.open(sqlite_url) as database:
        await join(database, "secret" * 5000)
        async with database.write() as connection:
            await connection.execute(delete(members))
    assert b"secret" not in await asyncio.to_thread(Path(database.url.database).read_bytes)


async def test_a_glance_that_turns_out_long_leaves_the_loop_free(database):
    counting = text(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :last) SELECT max(i) FROM n"
    )
    async with database.glance() as connection:
        for last, gives_way in ((10, False), (500_000, True)):
            other = asyncio.create_task(asyncio.sleep(0))
            assert await connection.scalar(counting, {"last": last}) == last
            assert other.done() is gives_way


async def test_a_statement_that_is_run_again_and_again_gives_what_it_gave_at_first(database):
    joining, listing = insert(members), select(members.c.sender, members.c.owner).order_by(members.c.sender)
    async with database.write() as connection:
        for number in range(3):
            await connection.execute(joining, {"sender": f"test:{number}", "owner": not number})
        await connection.execute(joining, [{"sender": sender, "owner": False} for sender in ("test:3", "test:4")])
        first, *later = [(await connection.execute(listing)).all() for _ in range(3)]
        with pytest.raises(IntegrityError):
            await connection.execute(joining, {"sender": "test:1", "owner": False})
    assert later == [first, first]
    assert [row.owner for row in later[-1]] == [True, False, False, False, False]
    assert later[-1][0].owner is True
