"""Facts, summaries and the full-text index."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

_ADD = "INSERT INTO message_search (rowid, terms) SELECT new.id, new.terms WHERE new.terms IS NOT NULL;"
_DROP = """INSERT INTO message_search (message_search, rowid, terms)
    SELECT 'delete', old.id, old.terms WHERE old.terms IS NOT NULL;"""
_FULL_TEXT = {
    "sqlite": (
        "CREATE VIRTUAL TABLE message_search USING fts5(terms, content='', detail=none, columnsize=0)",
        f"CREATE TRIGGER message_added AFTER INSERT ON messages WHEN new.terms IS NOT NULL BEGIN {_ADD} END",
        f"CREATE TRIGGER message_indexed AFTER UPDATE OF terms ON messages BEGIN {_DROP} {_ADD} END",
        f"CREATE TRIGGER message_deleted AFTER DELETE ON messages BEGIN {_DROP} END",
    ),
    "postgresql": (
        """CREATE INDEX message_search ON messages USING gin (array_to_tsvector(string_to_array(terms, ' ')))
        WITH (fastupdate = off) WHERE terms IS NOT NULL""",
    ),
}


def upgrade() -> None:
    _create_facts()
    for column in (
        sa.Column("action_id", ID),
        sa.Column("note", sa.Text()),
        sa.Column("title", sa.Text()),
        sa.Column("topics", sa.JSON(none_as_null=True)),
        sa.Column("summary", sa.Text()),
        sa.Column("summarised_until", ID, nullable=False, server_default="0"),
        sa.Column("changed_at", sa.DateTime()),
        sa.Column("revision", sa.Integer(), nullable=False, server_default="0"),
    ):
        op.add_column("sessions", column)
    op.create_index(op.f("ix_sessions_action_id"), "sessions", ["action_id"])
    op.add_column("messages", sa.Column("aside", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("messages", sa.Column("terms", sa.Text()))
    op.add_column("messages", sa.Column("vector", sa.LargeBinary()))
    for name, table, indexed, condition in (
        ("unindexed", "messages", "user_id", "terms IS NULL"),
        ("unembedded", "messages", "user_id", "vector IS NULL AND terms IS NOT NULL"),
        ("unsummarised", "sessions", "changed_at", "changed_at IS NOT NULL"),
        ("erased", "turns", "sender", "sender = ''"),
    ):
        op.create_index(name, table, [indexed], sqlite_where=sa.text(condition), postgresql_where=sa.text(condition))
    for statement in _FULL_TEXT[op.get_bind().dialect.name]:
        op.execute(statement)


def _create_facts() -> None:
    op.create_table(
        "facts",
        sa.Column("id", ID, nullable=False),
        sa.Column("book_id", ID, nullable=False),
        sa.Column("action_id", ID, nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["action_id"], ["actions.id"], name=op.f("fk_facts_action_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["book_id"], ["books.id"], name=op.f("fk_facts_book_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_facts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_facts_action_id"), "facts", ["action_id"])
    op.create_index(op.f("ix_facts_book_id"), "facts", ["book_id"])
