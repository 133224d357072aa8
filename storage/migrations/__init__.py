"""Alembic's migrations. A released one is never changed; add another."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, func, insert, inspect, select

from storage.schema import metadata

_LOCK = 0xDAF7A2
_HERE = Path(__file__).parent
_VERSION = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


class NewerDatabaseError(Exception):
    """A later release has migrated it, so this one could damage it."""


def upgrade(connection: Connection) -> None:
    """Inside the caller's transaction, so that it happens whole and once, however many workers start."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    # A migration's file name begins with its revision, and revisions count up.
    latest = max(path.name.partition("_")[0] for path in _HERE.glob("versions/[0-9]*.py"))
    if not inspect(connection).has_table(_VERSION.name):
        _create(connection, latest)
    elif (revision := connection.scalar(select(_VERSION)) or "") > latest:
        raise NewerDatabaseError(revision)
    elif revision < latest:
        migrate(connection)


def migrate(connection: Connection) -> None:
    # Only now, as Alembic is slow to load and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    command.upgrade(config, "head")


def _create(connection: Connection, revision: str) -> None:
    metadata.create_all(connection, checkfirst=False)
    _VERSION.create(connection)
    connection.execute(insert(_VERSION).values(version_num=revision))
