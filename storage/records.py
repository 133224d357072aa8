"""What the books and the conversation are made of."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, get_args

from locales import Language
from storage.money import Money

AccountType = Literal["cash", "bank", "card", "wallet"]
ACCOUNT_TYPES: tuple[AccountType, ...] = get_args(AccountType)
AccountKind = Literal[AccountType, "debt", "gold"]
EntryKind = Literal["expense", "income", "refund", "transfer", "exchange", "loan", "sent", "opening", "adjustment"]
Origin = Literal["typed", "bank", "statement", "restored", "recurring"]
PartRole = Literal["fee", "share", "item", "settlement"]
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
    credit_limit: Money | None = None
    statement_day: int | None = None
    due_day: int | None = None
    lender: bool = False  # it holds only instalment plans, so nothing is paid from it unless it is named

    @property
    def currency(self) -> str:
        return self.balance.currency

    @property
    def holds_money(self) -> bool:
        return self.type in ACCOUNT_TYPES

    @property
    def is_open(self) -> bool:
        """Whether it can pay and be paid."""
        return self.holds_money and not self.closed


@dataclass(frozen=True, slots=True)
class Category:
    id: int
    name: str  # a built-in one's is its key
    parent_id: int | None = None


@dataclass(frozen=True, slots=True)
class Posting:
    """To an account or a category. With neither, it is to the owner's equity, as an opening balance is."""

    account_id: int | None
    amount: Money
    category: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """A pair of postings: money left `source_id` and reached `target_id`. A side that is None is its category's."""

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
    payee: str | None = None
    tags: tuple[str, ...] = ()
    origin: Origin = "typed"
    foreign: Money | None = None  # the price abroad, where `amount` is what the account was charged
    estimated: bool = False  # until the bank tells what that was
    part_of: int | None = None  # the id of its transaction's main entry
    role: PartRole | None = None
    bill: Money | None = None  # the whole of a split bill, where the book holds only some of its shares

    @property
    def transaction_id(self) -> int:
        return self.part_of or self.id

    @property
    def kind_paid_as(self) -> EntryKind:
        """To a bank, or an older export, an expense that was sent to a group's book is an expense still."""
        return "expense" if self.kind == "sent" else self.kind

    @property
    def account_id(self) -> int | None:
        return self.source_id or self.target_id

    @property
    def postings(self) -> tuple[Posting, ...]:
        """They sum to zero for each currency."""
        paid = Posting(self.source_id, -self.amount, None if self.source_id else self.category)
        if self.received is None:
            return paid, Posting(self.target_id, self.amount, None if self.target_id else self.category)
        return paid, Posting(None, self.amount), Posting(None, -self.received), Posting(self.target_id, self.received)


@dataclass(frozen=True, slots=True)
class Transaction:
    """One event, changed or deleted whole. Its entries share a day, a payee, tags, an origin and a maker."""

    entries: tuple[Entry, ...]  # the main one first

    @property
    def main(self) -> Entry:
        return self.entries[0]

    @property
    def parts(self) -> tuple[Entry, ...]:
        return self.entries[1:]

    @property
    def id(self) -> int:
        return self.main.id

    @property
    def postings(self) -> tuple[Posting, ...]:
        return tuple(posting for entry in self.entries for posting in entry.postings)

    @property
    def total(self) -> Money:
        """The whole bill, without a fee."""
        billed = (part.amount for part in self.parts if part.role in ("share", "item"))
        return self.main.bill or sum(billed, self.main.amount)

    @property
    def is_split(self) -> bool:
        return bool(self.main.bill) or any(part.role == "share" for part in self.parts)


@dataclass(frozen=True, slots=True)
class Term:
    """A phrase that means something in one book only. A taught `word` has its category as `value`."""

    kind: Literal["word", "category", "shortcut", "goal", "recurring", "trip"]
    phrase: str
    value: str = ""


@dataclass(frozen=True, slots=True)
class Message:
    role: Role
    text: str
    at: datetime
    id: int = 0
