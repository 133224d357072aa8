import datetime
from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import AccountRef, Amount, Category, Currency, Intent, Text
from storage.calendar import Period

SelectedKind = Literal["expense", "income", "transfer", "refund", "loan"]
Measure = Literal[
    "sum", "count", "mean", "largest", "smallest", "first", "last", "share", "share_of_income", "net", "list"
]
RANKED = ("largest", "smallest", "first", "last")  # the measures that are answered with entries
Grouping = Literal["category", "payee", "account", "person", "tag", "day", "weekday", "week", "month"]


class Selection(BaseModel):
    """Which entries. Several categories and words mean any of them."""

    model_config = ConfigDict(frozen=True)

    period: Period | None = None
    ever: bool = Field(default=False, description="Over all time, where no period means this month")
    kinds: tuple[SelectedKind, ...] = Field(default=(), description="None means spending, or all kinds for a list")
    categories: tuple[Category, ...] = ()
    not_categories: tuple[Category, ...] = ()
    words: tuple[Text, ...] = Field(default=(), description="Things or shops to find in the notes")
    not_words: tuple[Text, ...] = ()
    accounts: tuple[AccountRef, ...] = ()
    not_accounts: tuple[AccountRef, ...] = ()
    people: tuple[Text, ...] = ()
    tags: tuple[Text, ...] = ()
    not_tags: tuple[Text, ...] = ()
    currency: Currency | None = None
    above: Amount | None = None
    below: Amount | None = None


class Query(Intent):
    """A question about saved entries. `net` is income less spending; a `share` is of all spending in the period."""

    where: Selection = Selection()
    measure: Measure = "sum"
    per: Literal["day", "week", "month"] | None = Field(default=None, description="For a mean; else for each entry")
    by: Grouping | None = None
    order: Literal["most", "least"] | None = None
    limit: int | None = Field(default=None, ge=1, description="How many entries or groups")
    against: Selection | None = Field(default=None, description="To compare with: only what differs from `where`")
    in_currency: Currency | None = None
    shown: SkipJsonSchema[tuple[int, ...]] = ()  # the entries of a list's earlier pages


class Explain(Intent):
    """Why: the entries behind a figure, the last answer more plainly, a balance below zero, or a rise in spending."""

    offered: ClassVar[bool] = False  # the model explains in its own words

    what: Literal["figure", "plainer", "negative", "rise"] = "figure"
    account: Text | None = Field(default=None, description="Or the person of a debt")
    where: Selection | None = None
    account_id: SkipJsonSchema[int | None] = None
    shown: SkipJsonSchema[tuple[int, ...]] = ()  # the entries of earlier pages


class Forecast(Intent):
    """Estimate what will be left by payday, or by another day."""

    until: datetime.date | None = None


class ShowMonth(Intent):
    """Spending by category, in the month or other period that these words name."""

    offered: ClassVar[bool] = False

    when: Text
    drawn: bool = False


class ShowChart(Intent):
    """Send a picture: where a month's money went, the trend over months, or budgets against spending."""

    chart: Literal["categories", "trend", "budgets"] = "categories"
    period: Period | None = None
    category: Category | None = None
    tag: Text | None = None


class ShowYear(Intent):
    """A year's report."""

    period: Period | None = None


class ShowToday(Intent):
    """Today's Hijri and Gregorian date."""


class SetRate(Intent):
    """The user states an exchange rate: one unit of `currency` is worth `rate` of `in_currency`."""

    currency: Currency
    rate: Amount | None = None
    in_currency: Currency | None = None


class Convert(Intent):
    """Say what an amount is in another currency at the user's own latest rate, or with no amount, that rate."""

    currency: Currency
    amount: Amount | None = None
    in_currency: Currency | None = None


class ShowNetWorth(Intent):
    """Show all accounts and debts as one figure, at the user's own rates."""

    currency: Currency | None = None
