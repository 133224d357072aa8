from sqlalchemy import BigInteger, Boolean, Column, Date, Index, Integer, Text

from storage.schema.base import Id, Json, Moment, belongs_to, table, undoable

# A book is a user's, or a group chat's.
books = table(
    "books",
    belongs_to("users", nullable=True, index=True),
    Column("chat", Text, unique=True),
    Column("currency", Text, nullable=False),
    Column("payday", Integer, nullable=False),
)

# `user_id` here and in `entries` is no foreign key: a group's book outlives a member who erases their data.
actions = table(
    "actions",
    belongs_to("books"),
    Column("user_id", Id, nullable=False),
    Column("said", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("undone", Boolean, nullable=False),
    Index(None, "book_id", "user_id", "id"),
)

# What an action overwrote. The rows that it inserted carry its id themselves.
changes = table(
    "changes",
    belongs_to("actions", index=True),
    Column("table_name", Text, nullable=False),
    Column("row_id", Id, nullable=False),
    Column("before", Json, nullable=False),
)

accounts = undoable(
    "accounts",
    Column("name", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("currency", Text, nullable=False),
    Column("balance", BigInteger, nullable=False),
    Column("digits", Text),
    Column("preference", Integer, nullable=False),
    Column("closed", Boolean, nullable=False),
)

entries = undoable(
    "entries",
    Column("kind", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("currency", Text, nullable=False),
    Column("date", Date, nullable=False),
    belongs_to("accounts", "source_id", nullable=True, index=True),
    belongs_to("accounts", "target_id", nullable=True, index=True),
    Column("received", BigInteger),
    Column("received_currency", Text),
    Column("category", Text),
    Column("note", Text, nullable=False),
    Column("stems", Text, nullable=False),  # of the note, each between spaces
    Column("fingerprint", Text),
    Column("user_id", Id),
    Index(None, "book_id", "date", "id"),
)

terms = undoable(
    "terms",
    Column("kind", Text, nullable=False),
    Column("phrase", Text, nullable=False),
    Column("value", Text, nullable=False),
)

rates = undoable(
    "rates",
    Column("currency", Text, nullable=False),
    Column("price", Text, nullable=False),  # a decimal, which SQLite has no type for
    Column("in_currency", Text, nullable=False),
    Column("date", Date, nullable=False),
)
