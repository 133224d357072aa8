from sqlalchemy import Boolean, Column, Index, Integer, LargeBinary, Text, UniqueConstraint, false

from storage.schema.base import Id, Json, Moment, belongs_to, table

# One user in one chat.
threads = table(
    "threads",
    Column("chat", Text, nullable=False),
    Column("sender", Text, nullable=False),
    belongs_to("users", index=True),
    belongs_to("books", index=True),
    Column("dialogue", Text, nullable=False),
    Column("session_id", Id),
    Column("active_at", Moment),
    Column("history_after", Id, nullable=False),  # a fresh start hides the messages up to this one
    Column("left_at", Moment),  # the group, unless they have written there since
    UniqueConstraint("chat", "sender"),
)

sessions = table(
    "sessions",
    belongs_to("threads", index=True),
    Column("started_at", Moment, nullable=False),
    Column("action_id", Id, index=True),  # the restore that made it
    Column("note", Text),
    Column("title", Text),
    Column("topics", Json),
    Column("summary", Text),
    Column("summarised_until", Id, nullable=False, server_default="0"),  # the last message in the summary
    Column("changed_at", Moment),  # by arrival; set only while the summary is behind the messages
    Column("revision", Integer, nullable=False, server_default="0"),  # rises when words are taken out
)

messages = table(
    "messages",
    belongs_to("users"),
    belongs_to("threads", index=True),
    belongs_to("sessions", index=True),
    Column("role", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("arrived_at", Moment, nullable=False),
    Column("details", Json),
    Column("aside", Boolean, nullable=False, server_default=false()),  # history, but never found or summarised
    Column("terms", Text),  # what the full-text index holds of it; none until it is indexed
    Column("vector", LargeBinary),
    Index("by_user_date", "user_id", "thread_id", "at", "id"),
)
