"""The web chat, and reactions to replies."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "visits",
        sa.Column("id", ID, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("joined_to", sa.Text(), nullable=True),
        sa.Column("sent_up_to", ID, nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_visits")),
        sa.UniqueConstraint("digest", name=op.f("uq_visits_digest")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_visits_expires_at"), "visits", ["expires_at"], unique=False)
    op.create_table(
        "join_codes",
        sa.Column("id", ID, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_join_codes_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_join_codes")),
        sa.UniqueConstraint("digest", name=op.f("uq_join_codes_digest")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_join_codes_user_id"), "join_codes", ["user_id"], unique=False)
    op.create_table(
        "reactions",
        sa.Column("id", ID, nullable=False),
        sa.Column("turn_id", ID, nullable=False),
        sa.Column("emoji", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["turn_id"], ["turns.id"], name=op.f("fk_reactions_turn_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_reactions")),
        sa.UniqueConstraint("turn_id", name=op.f("uq_reactions_turn_id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "web_replies",
        sa.Column("id", ID, nullable=False),
        sa.Column("visit_id", ID, nullable=False),
        sa.Column("user_id", ID, nullable=True),
        sa.Column("turn_id", ID, nullable=False),
        sa.Column("frame", sa.JSON(), nullable=False),
        sa.Column("file_key", sa.Text(), nullable=True),
        sa.Column("file", sa.LargeBinary(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_web_replies_user_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["visit_id"], ["visits.id"], name=op.f("fk_web_replies_visit_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_web_replies")),
        sa.UniqueConstraint("file_key", name=op.f("uq_web_replies_file_key")),
        sa.UniqueConstraint("visit_id", "turn_id", name=op.f("uq_web_replies_visit_id_turn_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_web_replies_at"), "web_replies", ["at"], unique=False)
    op.create_index(op.f("ix_web_replies_user_id"), "web_replies", ["user_id"], unique=False)
    op.create_table(
        "web_uploads",
        sa.Column("id", ID, nullable=False),
        sa.Column("visit_id", ID, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["visit_id"], ["visits.id"], name=op.f("fk_web_uploads_visit_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_web_uploads")),
        sa.UniqueConstraint("key", name=op.f("uq_web_uploads_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_web_uploads_visit_id"), "web_uploads", ["visit_id"], unique=False)
