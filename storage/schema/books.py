from sqlalchemy import BigInteger, Boolean, Column, Date, Index, Integer, Text, UniqueConstraint, false, true

from storage.schema.base import Id, Json, Moment, belongs_to, refers_to, table, undoable, where_set

# A book is a user's, or a group chat's.
books = table(
    "books",
    belongs_to("users", nullable=True, index=True),
    Column("chat", Text, unique=True),
    Column("title", Text),  # of the group
    Column("currency", Text, nullable=False),
    Column("payday", Integer, nullable=False),
    Column("one_purse", Boolean, nullable=False, server_default=false()),  # its members owe each other no shares
    Column("noticing", Boolean, nullable=False, server_default=true()),  # facts that are mentioned in passing
)

# `user_id` here and in `entries` is no foreign key: a group's book outlives a member who erases their data.
actions = table(
    "actions",
    belongs_to("books"),
    Column("user_id", Id, nullable=False),
    Column("said", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("sent_by", Id),  # the action in a member's own book that this one is a part of
    Index(None, "book_id", "user_id", "id"),
    where_set("sent", "sent_by"),
)

# What an action overwrote. The rows that it inserted carry its id themselves.
changes = table(
    "changes",
    belongs_to("actions", index=True),
    Column("table_name", Text, nullable=False),
    Column("row_id", Id, nullable=False),
    Column("before", Json, nullable=False),
    Column("other_ids", Json),  # of more rows that had the same values
    Column("taking_back", Boolean, nullable=False, server_default=false()),  # an earlier action, for an edit
)

# Those who share a group's spending: the entries after `after_id`. They stay when their user is erased.
partners = table(
    "partners",
    belongs_to("books"),
    Column("user_id", Id, nullable=False),
    Column("after_id", Id, nullable=False),
    UniqueConstraint("book_id", "user_id"),
)

categories = undoable(
    "categories", Column("name", Text, nullable=False), refers_to("categories", "parent_id"), preset=True
)


def category() -> Column[int]:
    return belongs_to("categories", "category_id", nullable=True, index=True)


accounts = undoable(
    "accounts",
    Column("name", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("currency", Text, nullable=False),
    Column("balance", BigInteger, nullable=False),
    Column("digits", Text),
    Column("preference", Integer, nullable=False),
    Column("closed", Boolean, nullable=False),
    Column("credit_limit", BigInteger),
    Column("statement_day", Integer),
    Column("due_day", Integer),
    Column("stated_on", Date),  # no assertion is later, so an entry after it needs no look at them
    Column("member_id", Id),  # whose debt it is, in a group that has lost their name
    Column("lender", Boolean, nullable=False, server_default=false()),
)

# A row is a pair of postings that balance. A transaction is a main row, and those that are `part_of` it.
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
    category(),
    Column("note", Text, nullable=False),
    Column("stems", Text, nullable=False),  # of the note and the payee, each between spaces
    Column("fingerprint", Text),
    Column("user_id", Id),
    Column("payee", Text),
    Column("payee_key", Text),  # folded
    Column("tags", Text, nullable=False, server_default=""),  # each between spaces
    Column("origin", Text, nullable=False, server_default="typed"),
    Column("foreign_amount", BigInteger),
    Column("foreign_currency", Text),
    Column("estimated", Boolean, nullable=False, server_default=false()),
    refers_to("entries", "part_of"),
    Column("role", Text),
    Column("bill", BigInteger),
    Column("place", Id),  # among its day's entries, if not its id: that of the one that it stands for
    Index(None, "book_id", "date", "id"),
    where_set("parts", "part_of"),
    where_set("fingerprinted", "book_id", "fingerprint"),
)

# A balance that the user stated. It covers its day's entries up to `after_id`; `entry_id` is its correction.
assertions = undoable(
    "assertions",
    belongs_to("accounts", index=True),
    Column("amount", BigInteger, nullable=False),
    Column("currency", Text, nullable=False),
    Column("date", Date, nullable=False),
    Column("after_id", Id, nullable=False, info={"refers_to": "entries"}),
    belongs_to("entries", "entry_id", nullable=True, index=True),
)

terms = undoable(
    "terms",
    Column("kind", Text, nullable=False),
    Column("phrase", Text, nullable=False),
    Column("value", Text, nullable=False),
    category(),  # of a taught word
)

rates = undoable(
    "rates",
    Column("currency", Text, nullable=False),
    Column("price", Text, nullable=False),  # a decimal, which SQLite has no type for
    Column("in_currency", Text, nullable=False),
    Column("date", Date, nullable=False),
)

# Its entry is the debt.
invoices = undoable("invoices", belongs_to("entries", "entry_id", index=True), Column("due", Date))
