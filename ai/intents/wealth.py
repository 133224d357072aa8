import datetime
from typing import Annotated, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import AccountRef, Amount, Currency, Intent

Karat = Annotated[int, Field(ge=1, le=24)]


class TradeGold(Intent):
    """The user bought or sold gold by weight. A gold pound is 8 grams of 21 karat."""

    side: Literal["bought", "sold"] = "bought"
    grams: Amount | None = None
    karat: Karat | None = None
    amount: Amount | None = Field(default=None, description="All that was paid or got")
    gram_price: Amount | None = None
    currency: Currency | None = None
    date: datetime.date | None = None
    account: AccountRef | None = None


class OwnGold(Intent):
    """Gold that the user already has. No money moves."""

    grams: Amount | None = None
    karat: Karat | None = None
    besides: SkipJsonSchema[bool | None] = None  # what the book holds of that karat, or else with it


class SetGoldPrice(Intent):
    """The user states the price of a gram of gold."""

    amount: Amount | None = None
    karat: Karat | None = None
    currency: Currency | None = None


class ShowGold(Intent):
    """Show the user's gold, its worth and its gain."""


class ShowZakat(Intent):
    """Estimate the zakat on what the user has."""


class RemindOfZakat(Intent):
    """Be reminded of zakat each Hijri year."""

    date: datetime.date | None = Field(default=None, description="Any day that has that Hijri day and month")
