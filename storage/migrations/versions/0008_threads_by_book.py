"""A group's members, and whom to remind, are found by their book."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_index(op.f("ix_threads_book_id"), "threads", ["book_id"])
