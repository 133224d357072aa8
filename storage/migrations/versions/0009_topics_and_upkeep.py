"""A turn knows its topic and its attempts, and deleting finds its rows by an index."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("turns", sa.Column("topic", sa.BigInteger))
    op.add_column("turns", sa.Column("attempts", sa.Integer, nullable=False, server_default="0"))
    op.create_index(op.f("ix_messages_thread_id"), "messages", ["thread_id"])
    for name, table, column, condition in (
        ("in_topics", "turns", "action_id", "topic IS NOT NULL"),
        ("quoting_actions", "actions", "at", "said != ''"),
        ("quoting_buttons", "turns", "arrived_at", """CAST(buttons AS TEXT) LIKE '%"text":%'"""),
    ):
        op.create_index(name, table, [column], sqlite_where=sa.text(condition), postgresql_where=sa.text(condition))
