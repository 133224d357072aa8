import datetime
from decimal import Decimal
from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import AccountRef, Amount, Category, Currency, Intent, Text

Direction = Literal["lent", "borrowed", "repaid_by_them", "repaid_by_user", "they_owe", "user_owes", "forgiven"]


class RecordDebt(Intent):
    """A loan or a repayment between the user and a person. The last three directions move no money now."""

    direction: Direction
    person: Text | None = None
    amount: Amount | None = None
    currency: Currency | None = None
    in_full: bool = Field(default=False, description="All that was owed is repaid or forgiven")
    left: SkipJsonSchema[Decimal | None] = Field(default=None, ge=0)  # what is owed now, told instead of an amount
    billed: SkipJsonSchema[Amount | None] = None  # what a repayment came to in an account of another currency
    date: datetime.date | None = None
    account: AccountRef | None = None
    note: str = ""


class SplitBill(Intent):
    """A bill shared equally between the user and other people."""

    amount: Amount | None = Field(default=None, description="The whole bill")
    share: SkipJsonSchema[Amount | None] = None  # what each owes the payer, if that was told
    currency: Currency | None = None
    people: tuple[Text, ...] = Field(default=(), description="Everyone but the user")
    payer: Text | None = Field(default=None, description="Who paid, if not the user")
    category: Category | None = None
    date: datetime.date | None = None
    account: AccountRef | None = None
    note: str = ""


class ShowDebts(Intent):
    """Show who owes whom."""

    person: Text | None = None


class SetPurse(Intent):
    """Whether a group's members share one purse, and owe each other nothing, or settle up."""

    way: Literal["shared", "settle"] | None = None
