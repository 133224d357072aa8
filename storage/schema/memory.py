"""Facts, and the small indexes by which upkeep finds its work.

The full-text index, `message_search`, differs by database, so only its migration describes it.
"""

from sqlalchemy import Column, Index, Text, text

from storage.schema.base import undoable
from storage.schema.queue import turns
from storage.schema.talk import messages, sessions

facts = undoable("facts", Column("text", Text, nullable=False))

for name, column, condition in (
    ("unindexed", messages.c.user_id, "terms IS NULL"),
    ("unembedded", messages.c.user_id, "vector IS NULL AND terms IS NOT NULL"),
    ("unsummarised", sessions.c.changed_at, "changed_at IS NOT NULL"),
    ("erased", turns.c.sender, "sender = ''"),
):
    Index(name, column, sqlite_where=text(condition), postgresql_where=text(condition))
