"""Facts, the full-text index, and the small indexes by which upkeep finds its work."""

from sqlalchemy import Boolean, Column, Connection, Index, Table, Text, event, false, text

from storage.schema.base import undoable
from storage.schema.books import actions
from storage.schema.queue import turns
from storage.schema.talk import messages, sessions

facts = undoable(
    "facts", Column("text", Text, nullable=False), Column("passing", Boolean, nullable=False, server_default=false())
)

# SQLite uses a partial index only for a condition that is written just as its own.
QUOTING_ACTION, QUOTING_BUTTON = "said != ''", """CAST(buttons AS TEXT) LIKE '%"text":%'"""

for name, column, condition in (
    ("quoting_actions", actions.c.at, QUOTING_ACTION),
    ("quoting_buttons", turns.c.arrived_at, QUOTING_BUTTON),
    ("unindexed", messages.c.user_id, "terms IS NULL"),
    ("unembedded", messages.c.user_id, "vector IS NULL AND terms IS NOT NULL"),
    ("unsummarised", sessions.c.changed_at, "changed_at IS NOT NULL"),
    ("erased", turns.c.sender, "sender = ''"),
):
    Index(name, column, sqlite_where=text(condition), postgresql_where=text(condition))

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


@event.listens_for(messages, "after_create")
def _create_full_text_index(table: Table, connection: Connection, **_: object) -> None:
    for statement in _FULL_TEXT[connection.dialect.name]:
        connection.execute(text(statement))
