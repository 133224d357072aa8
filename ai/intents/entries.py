import datetime
from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import AccountRef, Amount, Category, Currency, Intent, Text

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
    # From a pasted bank message: the account's last digits, and what tells a second paste from a new payment.
    digits: SkipJsonSchema[str | None] = None
    fingerprint: SkipJsonSchema[str | None] = None


class EntryRef(BaseModel):
    """The latest entry that fits. With nothing set, the one last spoken of."""

    model_config = ConfigDict(frozen=True)

    id: SkipJsonSchema[int | None] = None
    words: Text | None = Field(default=None, description="From its note")
    category: Category | None = None
    amount: Amount | None = None
    date: datetime.date | None = None


class CorrectEntry(Intent):
    """Change a saved entry. Give only the fields that change."""

    target: EntryRef = EntryRef()
    kind: Kind | None = None
    amount: Amount | None = None
    currency: Currency | None = None
    category: Category | None = None
    date: datetime.date | None = None
    account: AccountRef | None = None
    to_account: AccountRef | None = None
    note: Text | None = None
    person: Text | None = Field(default=None, description="Of a loan")


class DeleteEntry(Intent):
    """Delete one saved entry."""

    target: EntryRef = EntryRef()


class ShowEntry(Intent):
    """Show one saved entry, with its day and its account."""

    offered: ClassVar[bool] = False

    target: EntryRef = EntryRef()


class Undo(Intent):
    """Take back the user's last change."""

    action_id: SkipJsonSchema[int | None] = None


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
