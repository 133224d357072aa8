from sqlalchemy import BigInteger, Column, Index, LargeBinary, Text, text

from storage.schema.base import Id, Json, Moment, table

# The queue: a row is waiting while it has a `request` and no `reply`, and is done when it has neither.
# What stays links the chat's own message ids to what the turn did.
turns = table(
    "turns",
    Column("key", Text, unique=True),
    Column("channel", Text, nullable=False),
    Column("chat", Text, nullable=False),
    Column("sender", Text, nullable=False),
    Column("arrived_at", Moment, nullable=False),
    Column("request", Text),
    Column("reply", Text),
    Column("file", LargeBinary),
    Column("message_ref", Text),
    Column("reply_ref", Text),
    Column("checksum", BigInteger),
    Column("action_id", Id),
    Column("entry_ids", Json),
    Column("buttons", Json),
    Index(None, "chat", "message_ref"),
    Index(None, "chat", "reply_ref"),
    Index(
        "unfinished",
        "channel",
        "id",
        sqlite_where=text("request IS NOT NULL"),
        postgresql_where=text("request IS NOT NULL"),
    ),
)
