"""A fact may have been mentioned in passing, and a book may have no such facts kept."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("facts", sa.Column("passing", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("books", sa.Column("noticing", sa.Boolean, nullable=False, server_default=sa.true()))
