"""Column types and conventions that all tables share."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    TypeDecorator,
    text,
)
from sqlalchemy.schema import SchemaItem

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# SQLite numbers rows by itself only in a column declared INTEGER, which has 64 bits there.
Id = BigInteger().with_variant(Integer, "sqlite")
Json = JSON(none_as_null=True)


class Moment(TypeDecorator[datetime]):
    """An aware time, stored in UTC, as SQLite keeps no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def table(name: str, *items: SchemaItem, **options: Any) -> Table:
    # Buttons and stored dialogue hold ids, so the id of a deleted row must never come back.
    return Table(name, metadata, Column("id", Id, primary_key=True), *items, sqlite_autoincrement=True, **options)


def belongs_to(parent: str, name: str | None = None, *, nullable: bool = False, index: bool = False) -> Column[int]:
    """A reference whose row goes when its parent does, so that erasing a user leaves nothing behind."""
    key = ForeignKey(f"{parent}.id", ondelete="CASCADE")
    return Column(name or f"{parent.removesuffix('s')}_id", Id, key, nullable=nullable, index=index)


def refers_to(parent: str, name: str) -> Column[int]:
    """A reference within one book that is no foreign key, as it may point ahead or to a row that is gone."""
    return Column(name, Id, info={"refers_to": parent})


def where_set(name: str, *columns: str) -> Index:
    """Of the few rows that have the last of these columns, so that it costs the others nothing."""
    is_set = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, sqlite_where=is_set, postgresql_where=is_set)


def undoable(name: str, *items: SchemaItem, preset: bool = False) -> Table:
    """A table of a book's rows, written through `Action`. Undo and deletion only turn `live` off.

    With `preset`, a book starts with some rows, which belong to no action.
    """
    return table(
        name,
        belongs_to("books", index=True),
        belongs_to("actions", nullable=preset, index=True),
        Column("live", Boolean, nullable=False),
        *items,
        info={"undoable": True},
    )
