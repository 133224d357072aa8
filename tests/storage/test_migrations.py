from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from storage.schema import metadata
from tests.chat import on_both_databases


def is_portable(name, kind, parents):
    """The full-text index differs by database, so the schema leaves it out."""
    return not (name or "").startswith("message_search")


@on_both_databases
async def test_the_migrations_build_the_schema(database):
    async with database.read() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(
                MigrationContext.configure(sync, opts={"include_name": is_portable}), metadata
            )
        )
    assert differences == []
