"""Each user may have an inbox for bank messages, and a message that was booked is found by an index."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    number = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "inboxes",
        sa.Column("id", number, nullable=False),
        sa.Column("user_id", number, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_inboxes")),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_inboxes_user_id"), ondelete="CASCADE"),
        sa.UniqueConstraint("digest", name=op.f("uq_inboxes_digest")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_inboxes_user_id"), "inboxes", ["user_id"])
    op.create_index(op.f("ix_matches_book_id_fingerprint"), "matches", ["book_id", "fingerprint"])
