from typing import ClassVar, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import AccountRef, Amount, Category, Currency, Intent, Text
from storage.calendar import Period

Measure = Literal["total", "list", "biggest", "smallest", "count", "average", "breakdown"]


class Query(Intent):
    """A question about saved entries. `average` is for a day; `breakdown` is by category."""

    measure: Measure = "total"
    kind: Literal["expense", "income", "transfer", "all"] = "expense"
    period: Period | None = None
    against: Period | None = Field(default=None, description="Another period to compare the total with")
    category: Category | None = None
    account: AccountRef | None = None
    words: Text | None = Field(default=None, description="A thing or shop to find in the notes")
    apart_from: Category | None = Field(default=None, description="A category to leave out")
    above: Amount | None = Field(default=None, description="Only entries of more than this")
    ever: bool = Field(default=False, description="Over all time, where no period means this month")
    limit: int | None = Field(default=None, ge=1, description="How many to list")
    offset: SkipJsonSchema[int] = 0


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
