from sqlalchemy import Column, Index, Text, UniqueConstraint

from storage.schema.base import Id, Json, Moment, belongs_to, table

# One user in one chat.
threads = table(
    "threads",
    Column("chat", Text, nullable=False),
    Column("sender", Text, nullable=False),
    belongs_to("users", index=True),
    belongs_to("books"),
    Column("dialogue", Text, nullable=False),
    Column("session_id", Id),
    Column("active_at", Moment),
    Column("history_after", Id, nullable=False),  # a fresh start hides the messages up to this one
    UniqueConstraint("chat", "sender"),
)

sessions = table(
    "sessions",
    belongs_to("threads", index=True),
    Column("started_at", Moment, nullable=False),
)

messages = table(
    "messages",
    belongs_to("users"),
    belongs_to("threads"),
    belongs_to("sessions", index=True),
    Column("role", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("arrived_at", Moment, nullable=False),
    Column("details", Json),
    Index("by_user_date", "user_id", "thread_id", "at", "id"),
)
