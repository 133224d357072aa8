"""A group's title, who has left it, and the actions in its book that were sent from a member's own.

Also the month that was named for a turn in a gam'iya.
"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("books", sa.Column("title", sa.Text))
    op.add_column("threads", sa.Column("left_at", sa.DateTime))
    op.add_column("actions", sa.Column("sent_by", ID))
    is_set = sa.text("sent_by IS NOT NULL")
    op.create_index("sent", "actions", ["sent_by"], sqlite_where=is_set, postgresql_where=is_set)
    op.add_column("schedules", sa.Column("turn_month", sa.Integer))
