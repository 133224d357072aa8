from sqlalchemy import BigInteger, Column, Date, UniqueConstraint

from storage.schema.base import belongs_to, table

# Days are UTC's, and cost is in millionths of a US dollar.
user_usage = table(
    "user_usage",
    belongs_to("users"),
    Column("day", Date, nullable=False),
    Column("tokens", BigInteger, nullable=False),
    Column("cost", BigInteger, nullable=False),
    UniqueConstraint("user_id", "day"),
)

# Apart from the users' rows, so that erasing one does not lower what the month has cost.
total_usage = table(
    "total_usage",
    Column("day", Date, nullable=False, unique=True),
    Column("tokens", BigInteger, nullable=False),
    Column("cost", BigInteger, nullable=False),
)
