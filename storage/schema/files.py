from sqlalchemy import Column, Text

from storage.schema.base import Moment, belongs_to, table, undoable

# An import under way. Its rows belong to an action that is marked undone, and are not live.
stagings = table("stagings", belongs_to("actions", index=True), Column("started_at", Moment, nullable=False))

# A statement's row that was found in the book already, so that the entry stands for no other row later.
matches = undoable(
    "matches", belongs_to("entries", "entry_id", index=True), Column("fingerprint", Text, nullable=False)
)
