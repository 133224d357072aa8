import datetime
from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import AccountRef, Amount, Category, Currency, Intent, SignedAmount, Text
from ai.intents.questions import SelectedKind
from storage.calendar import Period

Kind = Literal["expense", "income", "transfer", "refund"]


class RecordEntry(Intent):
    """Money that the user has already spent, received or moved between their own accounts.

    Never a question, plan, wish, price, negation or someone else's spending.
    """

    kind: Kind = "expense"
    amount: Amount | None = None
    currency: Currency | None = None
    category: Category | None = None
    date: datetime.date | None = Field(default=None, description="Only if it was not today")
    account: AccountRef | None = None
    to_account: AccountRef | None = Field(default=None, description="Where a transfer went")
    note: str = Field(default="", description="What it was for, and the shop, in the user's own words")
    payee: Text | None = Field(default=None, description="The shop or person paid, or who paid the user")
    tags: tuple[Text, ...] = ()
    fee: Amount | None = Field(default=None, description="Charged on top of the amount")
    billed: Amount | None = Field(default=None, description="What the account was charged for a foreign amount")
    paid_by: SkipJsonSchema[Text | None] = None  # another member of the group
    # From a pasted bank message: the account's last digits, and what tells a second paste from a new payment.
    digits: SkipJsonSchema[str | None] = None
    fingerprint: SkipJsonSchema[str | None] = None
    reference: SkipJsonSchema[str | None] = None
    balance: SkipJsonSchema[SignedAmount | None] = None  # that it says is left


class EntryRef(BaseModel):
    """Which saved entry, or entries. With nothing set, the one last spoken of."""

    model_config = ConfigDict(frozen=True)

    id: SkipJsonSchema[int | None] = None
    ids: SkipJsonSchema[tuple[int, ...]] = ()
    words: Text | None = Field(default=None, description="Its thing or shop")
    category: Category | None = None
    amount: Amount | None = None
    period: Period | None = None
    account: AccountRef | None = None
    person: Text | None = None
    kind: SelectedKind | None = None
    numbers: tuple[int, ...] = Field(
        default=(), description="Beside the last list, or else counting this session's entries; -1 is the last"
    )
    latest: bool = Field(default=False, description="The one saved last, whatever list was shown")
    every: bool = Field(default=False, description="All that fit; with nothing else set, all that were last spoken of")
    count: int | None = Field(default=None, ge=2, description="With `every`, how many were said: 2 for both")
    other: bool = Field(default=False, description="Not the one last spoken of, but the other one")


class CorrectEntry(Intent):
    """Change saved entries. Give only the fields that change."""

    target: EntryRef = EntryRef()
    kind: Literal[Kind, "lent", "borrowed", "repayment"] | None = None
    amount: Amount | None = None
    change: SignedAmount | None = Field(default=None, description="Raise the amount by this; below zero to lower it")
    currency: Currency | None = None
    category: Category | None = None
    date: datetime.date | None = None
    account: AccountRef | None = None
    to_account: AccountRef | None = None
    note: Text | None = None
    payee: Text | None = None
    person: Text | None = Field(default=None, description="Of a loan")
    tags: tuple[Text, ...] = Field(default=(), description="To add")
    reverse: bool = Field(default=False, description="A loan or a transfer went the other way")
    teach: bool = Field(default=False, description="New entries with the target's words go in this category too")


class DeleteEntry(Intent):
    """Delete saved entries."""

    target: EntryRef = EntryRef()
    # Of many: the answer to "are you sure?", and a checksum of the entries that it was asked of.
    confirmed: SkipJsonSchema[bool | None] = None
    asked_of: SkipJsonSchema[int | None] = None


class SendEntry(Intent):
    """Move saved expenses to the shared book of a group that the user is in."""

    target: EntryRef = EntryRef()
    name: Text | None = Field(default=None, description="The group's")


class ShowEntry(Intent):
    """Show one saved entry, with its day and its account."""

    offered: ClassVar[bool] = False

    target: EntryRef = EntryRef()


class Undo(Intent):
    """Take back the user's last change."""

    action_id: SkipJsonSchema[int | None] = None


class TakeBack(Intent):
    """What an edited message did before, as a part of what it does now."""

    offered: ClassVar[bool] = False

    action_ids: tuple[int, ...]
    alone: bool = False  # it does nothing else now


class Exchange(Intent):
    """The user changed money from one currency into another."""

    amount: Amount | None = Field(default=None, description="What they gave")
    currency: Currency | None = None
    received: Amount | None = None
    received_currency: Currency | None = None
    rate: Amount | None = Field(default=None, description="The foreign unit's price, if given in place of a total")
    date: datetime.date | None = None
    account: AccountRef | None = None
    to_account: AccountRef | None = None


class AddCategory(Intent):
    """Add a category of the user's own."""

    name: Text | None = None
    parent: Category | None = None


class RenameCategory(Intent):
    """Give one of the user's own categories another name."""

    category: Category | None = None
    name: Text | None = None


class RemoveCategory(Intent):
    """Remove one of the user's own categories. Its entries are kept."""

    category: Category | None = None


class TeachWord(Intent):
    """From now on, entries with this word go in this category."""

    word: Text
    category: Category


class ListCategories(Intent):
    """Show the categories."""


class StartTrip(Intent):
    """Tag each new expense with this trip until it ends."""

    name: Text | None = None


class EndTrip(Intent):
    """The trip is over."""
