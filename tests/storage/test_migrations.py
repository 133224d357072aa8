from sqlalchemy import inspect, make_url, text
from sqlalchemy.ext.asyncio import create_async_engine

from storage.database import DRIVERS
from storage.migrations import migrate, upgrade
from tests.chat import on_both_databases

# What reflection leaves out: an index's condition, the triggers, and whether an id may be used again.
AS_WRITTEN = {
    "sqlite": "SELECT name, iif(type = 'table', sql LIKE '%AUTOINCREMENT%', sql) FROM sqlite_master",
    "postgresql": "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'",
}


def foreign_keys(connection, table):
    """Reflection misses the options of a key that SQLite added to its column in place."""
    if connection.dialect.name == "sqlite":
        return [row[2:] for row in connection.execute(text(f"PRAGMA foreign_key_list({table})"))]
    return inspect(connection).get_foreign_keys(table)


def described(connection):
    inspector = inspect(connection)
    tables = {
        name: (
            {column["name"]: repr(column) for column in inspector.get_columns(name)},
            sorted(map(repr, foreign_keys(connection, name) + inspector.get_unique_constraints(name))),
        )
        for name in inspector.get_table_names()
    }
    written = dict(connection.execute(text(AS_WRITTEN[connection.dialect.name])).all())
    return tables, written, connection.scalar(text("SELECT version_num FROM alembic_version"))


@on_both_databases
async def test_a_new_database_is_as_the_migrations_would_build_it(database_url):
    url = make_url(database_url)
    is_sqlite = url.get_backend_name() == "sqlite"

    async def built_by(build):
        engine = create_async_engine(url.set(DRIVERS[url.drivername], database=":memory:" if is_sqlite else None))
        async with engine.connect() as connection:  # never committed
            await connection.run_sync(build)
            description = await connection.run_sync(described)
        await engine.dispose()
        return description

    assert await built_by(upgrade) == await built_by(migrate)
