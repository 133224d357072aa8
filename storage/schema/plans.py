from typing import Any

from sqlalchemy import BigInteger, Column, Date, Integer, Text

from storage.schema.base import Id, Moment, belongs_to, undoable
from storage.schema.books import category


def _money() -> list[Column[Any]]:
    return [Column("amount", BigInteger, nullable=False), Column("currency", Text, nullable=False)]


def _template() -> list[Column[Any]]:
    """A named entry that waits for its date."""
    return [
        Column("name", Text, nullable=False),
        Column("kind", Text, nullable=False),
        *_money(),
        category(),
        Column("note", Text, nullable=False),
        belongs_to("accounts", nullable=True, index=True),
    ]


def _alarm() -> list[Column[Any]]:
    """`thread_id` is no foreign key: where that thread is gone, another of the book's is told."""
    return [
        Column("thread_id", Id),
        Column("next_due", Date, index=True),
        Column("quiet_until", Moment, nullable=False),
    ]


budgets = undoable("budgets", category(), *_money(), Column("tag", Text))

shortcuts = undoable("shortcuts", *_template())

schedules = undoable(
    "schedules",
    *_template(),
    Column("every", Text, nullable=False),
    Column("starts", Date, nullable=False),
    Column("day", Integer, nullable=False),
    Column("times", Integer),
    Column("turn", Integer),
    Column("turn_month", Integer),
    *_alarm(),
)

digests = undoable("digests", Column("every", Text, nullable=False), *_alarm())

goals = undoable("goals", Column("name", Text, nullable=False), *_money(), Column("deadline", Date))

# Below zero when money is taken back.
savings = undoable("savings", belongs_to("goals", index=True), *_money(), Column("date", Date, nullable=False))

# The terms of a purchase, whose entry holds the price and the lender.
instalments = undoable(
    "instalments",
    belongs_to("entries", "entry_id", index=True),
    Column("times", Integer, nullable=False),
    Column("each", BigInteger),
    Column("down", BigInteger),
    Column("currency", Text, nullable=False),
    Column("first_due", Date),
)
