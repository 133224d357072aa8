from sqlalchemy import Column, Index, Text

from storage.schema.base import Moment, belongs_to, table, undoable

# An import under way. Its rows belong to an action that is marked undone, and are not live.
stagings = table("stagings", belongs_to("actions", index=True), Column("started_at", Moment, nullable=False))

# A statement's row or a bank's message that was found in the book already, so that the entry stands for no other.
matches = undoable(
    "matches",
    belongs_to("entries", "entry_id", index=True),
    Column("fingerprint", Text, nullable=False),
    Index(None, "book_id", "fingerprint"),
)
