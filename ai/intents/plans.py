import datetime
from typing import ClassVar, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import AccountRef, Amount, Category, Currency, DayOfMonth, Intent, SignedAmount, Text
from storage.plans.recurrence import Every

Rhythm = Literal["week", "month", "never"]


class SetBudget(Intent):
    """Set or change a monthly budget: for one category, or with none, for all spending."""

    category: Category | None = None
    tag: Text | None = Field(default=None, description="In place of a category")
    amount: Amount | None = None
    change: SignedAmount | None = Field(default=None, description="In place of an amount: raise or lower it by this")
    currency: Currency | None = None


class RemoveBudget(Intent):
    """Remove one category's budget, or with none, the overall one."""

    category: Category | None = None


class ShowBudgets(Intent):
    """Show what is left of the budgets, and what is safe to spend each day."""

    category: Category | None = None


class WeighPurchase(Intent):
    """Whether the user can afford something."""

    offered: ClassVar[bool] = False

    amount: Amount
    currency: Currency | None = None
    category: Category | None = None


class SetPayday(Intent):
    """Start each month on this day."""

    day: DayOfMonth | None = None


class AddRecurring(Intent):
    """Be reminded of an entry that repeats: rent, salary, a subscription, instalments. Books nothing now."""

    kind: Literal["expense", "income"] = "expense"
    amount: Amount | None = None
    currency: Currency | None = None
    category: Category | None = None
    account: AccountRef | None = None
    note: str = Field(default="", description="What it is for, which is also its name")
    every: Every = "month"
    day: DayOfMonth | None = Field(default=None, description="Of the month")
    starts: datetime.date | None = Field(default=None, description="The first time, which also sets a weekday")
    times: int | None = Field(default=None, ge=1, description="How many instalments")
    until: datetime.date | None = None


class AddReminder(Intent):
    """Be reminded of something once."""

    text: Text | None = None
    date: datetime.date


class JoinGamiya(Intent):
    """A rotating savings circle: each member pays in monthly, and takes the whole pot in one month."""

    name: Text | None = Field(default=None, description="Only if the user gave it one")
    amount: Amount | None = Field(default=None, description="Paid in each month")
    currency: Currency | None = None
    months: int | None = Field(default=None, ge=2, description="As many as its members")
    turn: int | None = Field(default=None, ge=1, description="The user's place in the order")
    turn_month: int | None = Field(default=None, ge=1, le=12, description="Or the calendar month of their turn")
    day: DayOfMonth | None = None
    starts: datetime.date | None = None
    weekly: bool | None = Field(default=None, description="Then `months` counts weeks")
    half: bool | None = Field(default=None, description="They have half a share, and their own part is unclear")


class ShowGamiyas(Intent):
    """Show the user's savings circles, and when they collect."""

    name: Text | None = None


class CollectGamiya(Intent):
    """The user has received the pot of their savings circle."""

    name: Text | None = None
    amount: Amount | None = Field(default=None, description="Only if stated")
    currency: Currency | None = None
    date: datetime.date | None = None
    account: AccountRef | None = None


class BookRecurring(Intent):
    """The user has paid or received a repeating entry, or paid into their savings circle."""

    name: Text | None = None
    amount: Amount | None = Field(default=None, description="Only if stated")
    currency: Currency | None = None
    date: datetime.date | None = None
    account: AccountRef | None = None
    # From a reminder's button: the days that it was about.
    due: SkipJsonSchema[tuple[datetime.date, ...]] = ()
    again: SkipJsonSchema[bool] = False  # though it is booked already
    circle: SkipJsonSchema[bool] = False  # it is one of the savings circles


class Remind(Intent):
    """A repeating entry has come due."""

    offered: ClassVar[bool] = False

    id: int


class ListRecurring(Intent):
    """Show the repeating entries and when each is next due, or only the one named."""

    name: Text | None = None


class StopRecurring(Intent):
    """Stop a repeating entry."""

    name: Text | None = None
    id: SkipJsonSchema[int | None] = None  # of one among namesakes


class SaveShortcut(Intent):
    """Save an expense under a name, such as "my usual". With no amount, the entry last spoken of."""

    name: Text | None = None
    amount: Amount | None = None
    currency: Currency | None = None
    category: Category | None = None
    note: str = ""


class UseShortcut(Intent):
    """Book a saved shortcut."""

    name: Text | None = None
    amount: Amount | None = Field(default=None, description="Only if it differed this time")
    currency: Currency | None = None
    date: datetime.date | None = None


class ListShortcuts(Intent):
    """Show the saved shortcuts."""


class RemoveShortcut(Intent):
    """Drop a saved shortcut."""

    name: Text | None = None


class SetGoal(Intent):
    """Set or change a savings goal."""

    name: Text | None = None
    amount: Amount | None = None
    currency: Currency | None = None
    by: datetime.date | None = None


class AddToGoal(Intent):
    """Put money aside for a goal, or take some back."""

    name: Text | None = None
    amount: Amount | None = None
    currency: Currency | None = None
    take_back: bool = False


class ShowGoals(Intent):
    """Show how the savings goals stand."""

    name: Text | None = None


class RemoveGoal(Intent):
    """Drop a savings goal."""

    name: Text | None = None


class SetDigest(Intent):
    """Send a summary of the books each week or month, or stop it."""

    every: Rhythm | None = None


class ShowDigest(Intent):
    """Show the summary of last week or last month now."""

    of: Literal["week", "month"] = "week"
    so_far: SkipJsonSchema[bool] = False  # of this week or month instead


class SendDigest(Intent):
    """A digest has come due."""

    offered: ClassVar[bool] = False

    id: int
