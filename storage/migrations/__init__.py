"""Alembic's migrations. A released one is never changed; add another."""

from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

_LOCK = 0xDAF7A2
_HERE = Path(__file__).parent


def upgrade(connection: Connection) -> None:
    """Inside the caller's transaction, so that it happens whole and once, however many workers start."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    if _is_current(connection):
        return
    # Only now, as most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    command.upgrade(config, "head")


def _is_current(connection: Connection) -> bool:
    """A migration's file name begins with its revision, and revisions count up."""
    latest = max(path.name.partition("_")[0] for path in _HERE.glob("versions/[0-9]*.py"))
    is_versioned = inspect(connection).has_table("alembic_version")
    return is_versioned and connection.scalar(text("SELECT version_num FROM alembic_version")) == latest
