"""Budgets, shortcuts, recurring entries, digests and goals."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _create("budgets", sa.Column("category", sa.Text()), *_money())
    _create("shortcuts", *_template())
    _create(
        "schedules",
        *_template(),
        sa.Column("every", sa.Text(), nullable=False),
        sa.Column("starts", sa.Date(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("times", sa.Integer()),
        sa.Column("turn", sa.Integer()),
        *_alarm(),
    )
    _create("digests", sa.Column("every", sa.Text(), nullable=False), *_alarm())
    _create("goals", sa.Column("name", sa.Text(), nullable=False), *_money(), sa.Column("deadline", sa.Date()))
    _create("savings", _reference("goal"), *_money(), sa.Column("date", sa.Date(), nullable=False))


def _create(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("id", ID, primary_key=True),
        _reference("book"),
        _reference("action"),
        sa.Column("live", sa.Boolean(), nullable=False),
        *columns,
        sqlite_autoincrement=True,
    )


def _reference(parent: str, *, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{parent}s.id", ondelete="CASCADE")
    return sa.Column(f"{parent}_id", ID, key, nullable=nullable, index=True)


def _money() -> list[sa.Column[Any]]:
    return [sa.Column("amount", sa.BigInteger(), nullable=False), sa.Column("currency", sa.Text(), nullable=False)]


def _template() -> list[sa.Column[Any]]:
    return [
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        *_money(),
        sa.Column("category", sa.Text()),
        sa.Column("note", sa.Text(), nullable=False),
        _reference("account", nullable=True),
    ]


def _alarm() -> list[sa.Column[Any]]:
    return [
        sa.Column("thread_id", ID),
        sa.Column("next_due", sa.Date(), index=True),
        sa.Column("quiet_until", sa.DateTime(), nullable=False),
    ]
