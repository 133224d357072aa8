"""What an export may hold. Only the keys that other programs are promised are required."""

import datetime
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from babel.numbers import list_currencies
from pydantic import AfterValidator, BaseModel, FailFast, Field, StringConstraints, model_validator

from locales.regions import is_timezone
from storage.export import VERSION
from storage.money import LARGEST, Money, TooPreciseError, decimals
from storage.plans.recurrence import Every
from storage.records import BUILT_IN_CATEGORIES, AccountKind, AccountType, EntryKind, Role

T = TypeVar("T")
MANY, SOME, FEW = 200_000, 5000, 1000  # items in a list
_CURRENCIES = frozenset(list_currencies())
_LARGEST_SUM = 1000 * LARGEST  # a balance may pass the limit of one amount
_YEARS = range(1900, 2200)


class InvalidExportError(Exception):
    """`place` is a path into the file, such as "transactions › 3 › amount"."""

    def __init__(self, reason: str, place: str = "", value: str = "") -> None:
        super().__init__(reason, place)
        self.reason, self.place, self.value = reason, place, value


def _holding(test: Callable[[Any], object]) -> AfterValidator:
    def check(value: T) -> T:
        if not test(value):
            raise ValueError("not allowed here")
        return value

    return AfterValidator(check)


def _in_utc(moment: datetime.datetime) -> datetime.datetime:
    return moment.astimezone(datetime.UTC) if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)


Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Name = Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Category = Annotated[Name, AfterValidator(lambda name: name.lower() if name.lower() in BUILT_IN_CATEGORIES else name)]
Currency = Annotated[str, _holding(_CURRENCIES.__contains__)]
Signed = Annotated[Decimal, Field(ge=-LARGEST, le=LARGEST, decimal_places=3)]
Amount = Annotated[Signed, Field(gt=0)]
Day = Annotated[datetime.date, _holding(lambda day: day.year in _YEARS)]
Moment = Annotated[datetime.datetime, _holding(lambda moment: moment.year in _YEARS), AfterValidator(_in_utc)]
DayOfMonth = Annotated[int, Field(ge=1, le=31)]
Count = Annotated[int, Field(ge=0, le=100_000)]
Many = Annotated[list[T], FailFast(), Field(max_length=MANY)]
Some = Annotated[list[T], FailFast(), Field(max_length=SOME)]  # what every turn reads
Few = Annotated[list[T], FailFast(), Field(max_length=FEW)]


class Item(BaseModel):
    # The columns by which the book is known to hold this item already.
    identity: ClassVar[tuple[str, ...]] = ()

    id: int | None = None


class Priced(Item):
    amount: Amount
    currency: Currency

    @model_validator(mode="after")
    def _is_exact(self) -> Self:
        Money.of(self.amount, self.currency)
        return self


class Held(Item):
    currency: Currency
    balance: Annotated[Decimal, Field(ge=-_LARGEST_SUM, le=_LARGEST_SUM, decimal_places=3)]

    @property
    def money(self) -> Money:
        return Money(int(self.balance.scaleb(decimals(self.currency))), self.currency)

    @model_validator(mode="after")
    def _is_exact(self) -> Self:
        if self.money.amount != self.balance:
            raise TooPreciseError(self.balance)
        return self


class Account(Held):
    name: Name
    type: AccountType
    digits: Name | None = None
    preference: Count = 0


class Debt(Held):
    person: Name


class Transaction(Priced):
    kind: EntryKind
    date: Annotated[datetime.date, _holding(lambda day: day.year < _YEARS.stop)]
    category: Category | None = None
    account: Name | None = None
    to_account: Name | None = None
    note: Text | None = None
    direction: Literal["in", "out"] | None = None
    account_type: AccountKind | None = None
    to_account_type: AccountKind | None = None
    received: Amount | None = None
    received_currency: Currency | None = None
    fingerprint: Name | None = None

    @property
    def bought(self) -> Money | None:
        is_whole = self.kind == "exchange" and self.received and self.received_currency
        return Money.of(self.received or 0, self.received_currency or "") if is_whole else None

    @model_validator(mode="after")
    def _buys_another_currency(self) -> Self:
        if self.bought and self.bought.currency == self.currency:
            raise ValueError("an exchange needs two currencies")
        return self


class Message(BaseModel):
    role: Role
    text: Text
    at: Moment
    session_id: int | None = None
    session_note: Text | None = None
    aside: bool = False


class Settings(BaseModel):
    currency: Currency | None = None
    timezone: Annotated[str, _holding(is_timezone)] | None = None
    payday: DayOfMonth | None = None
    created_at: Moment | None = None  # tells the user's own export, whose ids are the book's


class Term(Item):
    identity = ("kind", "phrase")
    kind: Literal["word", "category", "shortcut", "goal", "recurring"]
    phrase: Annotated[Text, Field(min_length=1, max_length=500)]
    value: Text = ""


class Fact(Item):
    identity = ("text",)
    text: Annotated[Text, Field(min_length=1, max_length=4096)]


class Rate(Item):
    identity = ("currency", "price", "in_currency", "date")
    currency: Currency
    price: Annotated[Decimal, Field(ge=1 / LARGEST, le=LARGEST)]
    in_currency: Currency
    date: Day


class Match(Item):
    identity = ("entry_id", "fingerprint")
    entry_id: int
    fingerprint: Name


class Budget(Item):
    identity = ("category",)
    category: Category | None = None
    amount: Amount
    currency: Currency | None = None


class Template(Priced):
    identity = ("name",)
    name: Name
    category: Category | None = None
    note: Text = ""
    account_id: int | None = None


class Shortcut(Template):
    kind: Literal["expense", "income", "gamiya"]


class Alarm(Item):
    next_due: Day | None = None
    quiet_until: Moment


class Schedule(Template, Alarm):
    kind: Literal["expense", "income", "gamiya", "reminder"]
    amount: Annotated[Signed, Field(ge=0)]
    every: Every
    starts: Day
    day: DayOfMonth
    times: Annotated[Count, Field(gt=0)] | None = None
    turn: Count | None = None

    @model_validator(mode="after")
    def _has_its_turn(self) -> Self:
        if (self.turn or 0) > (self.times or 0):
            raise ValueError("a turn must be one of the payments")
        return self

    @model_validator(mode="after")
    def _has_its_amount(self) -> Self:
        if not self.amount and self.kind != "reminder":
            raise ValueError("only a reminder has no amount")
        return self


class Digest(Alarm):
    every: Literal["week", "month"]


class Goal(Priced):
    identity = ("name",)
    name: Name
    deadline: Day | None = None


class Saving(Priced):
    identity = ("goal_id", "amount", "date")
    goal_id: int
    amount: Signed
    date: Day


class ExportFile(BaseModel):
    version: int = Field(VERSION, le=VERSION)
    settings: Settings = Settings()
    accounts: Few[Account] = []
    closed_accounts: Few[Account] = []
    debts: Few[Debt] = []
    transactions: Many[Transaction] = []
    messages: Many[Message] = []
    # Each of these is named for its table.
    terms: Some[Term] = []
    facts: Some[Fact] = []
    rates: Many[Rate] = []
    matches: Many[Match] = []
    budgets: Few[Budget] = []
    shortcuts: Few[Shortcut] = []
    schedules: Few[Schedule] = []
    digests: Annotated[list[Digest], Field(max_length=2)] = []
    goals: Few[Goal] = []
    savings: Many[Saving] = []
