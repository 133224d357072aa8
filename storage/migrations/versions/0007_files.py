"""Imports under way, and the rows of statements that were found in the books."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _create("stagings", {"action_id": "actions"}, sa.Column("started_at", sa.DateTime(), nullable=False))
    _create(
        "matches",
        {"book_id": "books", "action_id": "actions", "entry_id": "entries"},
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
    )


def _create(table: str, parents: dict[str, str], *columns: sa.Column[Any]) -> None:
    references = [
        sa.Column(name, ID, sa.ForeignKey(f"{parent}.id", ondelete="CASCADE"), nullable=False, index=True)
        for name, parent in parents.items()
    ]
    op.create_table(table, sa.Column("id", ID, primary_key=True), *references, *columns, sqlite_autoincrement=True)
