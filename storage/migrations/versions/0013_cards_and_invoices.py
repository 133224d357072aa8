"""Instalment plans and their lenders, invoices, budgets for a tag, and a group that is one purse."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("accounts", sa.Column("lender", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("books", sa.Column("one_purse", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("budgets", sa.Column("tag", sa.Text))
    _create_for_entries("invoices", sa.Column("due", sa.Date))
    _create_for_entries(
        "instalments",
        sa.Column("times", sa.Integer, nullable=False),
        sa.Column("each", sa.BigInteger),
        sa.Column("down", sa.BigInteger),
        sa.Column("currency", sa.Text, nullable=False),
    )


def _create_for_entries(name: str, *columns: sa.Column[Any]) -> None:
    def reference(column: str, parent: str) -> sa.Column[int]:
        return sa.Column(column, ID, sa.ForeignKey(f"{parent}.id", ondelete="CASCADE"), nullable=False, index=True)

    op.create_table(
        name,
        sa.Column("id", ID, primary_key=True),
        reference("book_id", "books"),
        reference("action_id", "actions"),
        sa.Column("live", sa.Boolean, nullable=False),
        reference("entry_id", "entries"),
        *columns,
        sqlite_autoincrement=True,
    )
