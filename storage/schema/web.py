from sqlalchemy import Column, LargeBinary, Text, UniqueConstraint

from storage.schema.base import Id, Json, Moment, belongs_to, table

# One browser's stay in the web chat. Secrets are kept only as digests.
visits = table(
    "visits",
    Column("digest", Text, nullable=False, unique=True),
    Column("joined_to", Text),  # the sender whose code it gave
    Column("sent_up_to", Id, nullable=False),  # the last turn whose reply was written to a socket
    Column("expires_at", Moment, nullable=False, index=True),
)

join_codes = table(
    "join_codes",
    Column("digest", Text, nullable=False, unique=True),
    belongs_to("users", index=True),
    Column("expires_at", Moment, nullable=False),
)

api_keys = table(
    "api_keys",
    Column("digest", Text, nullable=False, unique=True),
    belongs_to("users", index=True),
)

# Replies wait here for a socket, which may be open on another worker, or not at all.
web_replies = table(
    "web_replies",
    belongs_to("visits"),
    belongs_to("users", nullable=True, index=True),
    Column("turn_id", Id, nullable=False),
    Column("frame", Json, nullable=False),
    Column("file_key", Text, unique=True),
    Column("file", LargeBinary),
    Column("at", Moment, nullable=False, index=True),
    UniqueConstraint("visit_id", "turn_id"),
)

web_uploads = table(
    "web_uploads",
    belongs_to("visits", index=True),
    Column("key", Text, nullable=False, unique=True),
    Column("content", LargeBinary, nullable=False),
    Column("at", Moment, nullable=False),
)

reactions = table(
    "reactions",
    belongs_to("turns"),
    Column("emoji", Text, nullable=False),
    UniqueConstraint("turn_id"),
)
