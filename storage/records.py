"""What the books and the conversation are made of."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, get_args

from locales import Language
from storage.money import Money

AccountType = Literal["cash", "bank", "card", "wallet"]
ACCOUNT_TYPES: tuple[AccountType, ...] = get_args(AccountType)
AccountKind = Literal[AccountType, "debt"]
EntryKind = Literal["expense", "income", "refund", "transfer", "exchange", "loan", "opening", "adjustment"]
Role = Literal["user", "assistant", "system", "tool"]

EXPENSE_CATEGORIES = (
    "food",
    "groceries",
    "transport",
    "housing",
    "bills",
    "health",
    "education",
    "shopping",
    "entertainment",
    "personal",
    "travel",
    "gifts",
    "other",
)
INCOME_CATEGORIES = ("salary", "business", "gifts", "other")
BUILT_IN_CATEGORIES = frozenset((*EXPENSE_CATEGORIES, *INCOME_CATEGORIES))


@dataclass(frozen=True, slots=True)
class User:
    id: int
    name: str
    language: Language
    timezone: str


@dataclass(frozen=True, slots=True)
class Book:
    """One user's books, or a group's shared ones."""

    id: int
    currency: str
    payday: int = 1
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Account:
    """A debt is an account named for the person: above zero when they owe the book's owner."""

    id: int
    name: str
    type: AccountKind
    balance: Money
    digits: str | None = None  # the last digits by which bank messages name it
    preference: int = 0  # the highest is the default of its currency
    closed: bool = False

    @property
    def currency(self) -> str:
        return self.balance.currency


@dataclass(frozen=True, slots=True)
class Posting:
    account_id: int | None  # None is the world outside the book
    amount: Money


@dataclass(frozen=True, slots=True)
class Entry:
    """Money that left `source_id` and reached `target_id`. None on either side is the world outside the book."""

    kind: EntryKind
    amount: Money
    date: date
    source_id: int | None = None
    target_id: int | None = None
    received: Money | None = None  # what an exchange bought
    category: str | None = None
    note: str = ""
    fingerprint: str | None = None  # of the bank message or statement row that it came from
    user_id: int | None = None
    id: int = 0

    @property
    def account_id(self) -> int | None:
        return self.source_id or self.target_id

    @property
    def postings(self) -> tuple[Posting, ...]:
        """They sum to zero for each currency."""
        paid = Posting(self.source_id, -self.amount)
        if self.received is None:
            return paid, Posting(self.target_id, self.amount)
        return paid, Posting(None, self.amount), Posting(None, -self.received), Posting(self.target_id, self.received)


@dataclass(frozen=True, slots=True)
class Term:
    """A phrase that means something in one book only. A taught `word` has its category as `value`."""

    kind: Literal["word", "category", "shortcut", "goal", "recurring"]
    phrase: str
    value: str = ""


@dataclass(frozen=True, slots=True)
class Message:
    role: Role
    text: str
    at: datetime
    id: int = 0
