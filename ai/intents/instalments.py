import datetime

from pydantic import Field

from ai.intents.base import AccountRef, Amount, Category, Currency, Intent, Text


class BuyOnInstalments(Intent):
    """A purchase that is paid off monthly to Tabby, Tamara, valU, a shop or a school."""

    amount: Amount | None = Field(default=None, description="The full price")
    currency: Currency | None = None
    category: Category | None = None
    date: datetime.date | None = None
    note: str = ""
    payee: Text | None = None
    tags: tuple[Text, ...] = ()
    lender: Text | None = None
    months: int | None = Field(default=None, ge=1, description="How many instalments")
    monthly: Amount | None = None
    down: Amount | None = Field(default=None, description="Paid at once")
    paid: int | None = Field(default=None, ge=1, description="How many instalments are paid already")
    due: datetime.date | None = Field(default=None, description="Of the first that is not paid")
    account: AccountRef | None = None


class PayInstalment(Intent):
    """The user has paid an instalment."""

    lender: Text | None = None
    note: str = Field(default="", description="What was bought")
    amount: Amount | None = None
    currency: Currency | None = None
    date: datetime.date | None = None
    account: AccountRef | None = None


class ShowInstalments(Intent):
    """Show what is left of instalment plans, and the next payment."""

    lender: Text | None = None
    note: str = ""
