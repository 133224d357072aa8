from sqlalchemy import Boolean, Column, Text

from storage.schema.base import Moment, belongs_to, table

# A sender or a chat is an address, such as "telegram:42".
users = table(
    "users",
    Column("sender", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)

# Who came in by a link. Apart from `users`, so that erasing one's data does not lock one out.
members = table(
    "members",
    Column("sender", Text, nullable=False, unique=True),
    Column("owner", Boolean, nullable=False),
)

invitations = table(
    "invitations",
    Column("digest", Text, nullable=False, unique=True),
    belongs_to("users", "inviter_id", nullable=True),  # none for the link that claims the bot
    Column("expires_at", Moment, nullable=False),
)

inboxes = table(
    "inboxes",
    belongs_to("users", index=True),
    Column("seed", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
)
