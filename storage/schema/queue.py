from sqlalchemy import BigInteger, Column, Double, Index, Integer, LargeBinary, Text, text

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
    Column("topic", BigInteger),
    Column("attempts", Integer, nullable=False, server_default="0"),  # that were counted, and never ended
    Column("trace", Json),
    Column("receipt", Json),  # what a request to the API came to, for as long as it may be repeated
    Index(None, "chat", "message_ref"),
    Index(None, "chat", "reply_ref"),
    Index(
        "unfinished",
        "channel",
        "chat",
        "id",
        sqlite_where=text("request IS NOT NULL"),
        postgresql_where=text("request IS NOT NULL"),
    ),
    Index("in_topics", "action_id", sqlite_where=text("topic IS NOT NULL"), postgresql_where=text("topic IS NOT NULL")),
    Index("keyed", "arrived_at", sqlite_where=text("key IS NOT NULL"), postgresql_where=text("key IS NOT NULL")),
)

# Which worker runs a chat's turns, for as long as it has any. Only on PostgreSQL, as is the next table.
leases = table(
    "leases",
    Column("chat", Text, nullable=False, unique=True),
    Column("worker_id", BigInteger, nullable=False),
)

# Up to when the workers have taken the slots of each limit on sending, in seconds by the database's clock.
send_slots = table(
    "send_slots",
    Column("name", Text, nullable=False, unique=True),
    Column("taken_until", Double, nullable=False),
)

# A group that becomes a supergroup gets a new address, and stays known here by its first.
moved_chats = table(
    "moved_chats",
    Column("first", Text, nullable=False, unique=True),
    Column("current", Text, nullable=False, unique=True),
)
