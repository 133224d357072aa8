"""What an export may hold. Only the keys that other programs are promised are required."""

import datetime
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from babel.numbers import list_currencies
from pydantic import AfterValidator, BaseModel, BeforeValidator, FailFast, Field, StringConstraints, model_validator

from locales.regions import is_timezone
from storage.export import VERSION
from storage.money import KARATS, LARGEST, Money, TooPreciseError, decimals, gold, karat_of
from storage.plans.instalments import MOST_INSTALMENTS
from storage.plans.recurrence import Every
from storage.records import BUILT_IN_CATEGORIES, AccountKind, AccountType, EntryKind, Origin, PartRole, Role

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


def _money(amount: Decimal | None, currency: str | None) -> Money | None:
    return Money.of(amount, currency) if amount and currency else None


Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Name = Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Category = Annotated[Name, AfterValidator(lambda name: name.lower() if name.lower() in BUILT_IN_CATEGORIES else name)]
Currency = Annotated[str, _holding(_CURRENCIES.__contains__)]
Commodity = Annotated[str, _holding(lambda code: code in _CURRENCIES or karat_of(code))]
Tags = Annotated[tuple[Name, ...], BeforeValidator(lambda tags: tags.split() if isinstance(tags, str) else tags or ())]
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
    credit_limit: Amount | None = None
    statement_day: DayOfMonth | None = None
    due_day: DayOfMonth | None = None
    lender: bool = False

    @property
    def limit(self) -> Money | None:
        return _money(self.credit_limit, self.currency)

    @model_validator(mode="after")
    def _has_an_exact_limit(self) -> Self:
        _money(self.credit_limit, self.currency)
        return self


class Debt(Held):
    person: Name


class Holding(Item):
    name: Name | None = None
    karat: Annotated[int, _holding(KARATS.__contains__)]
    grams: Signed

    @property
    def money(self) -> Money:
        return Money.of(self.grams, gold(self.karat))


class OwnCategory(Item):
    name: Category
    parent: Category | None = None


class Transaction(Priced):
    currency: Commodity
    transaction_id: int | None = None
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
    received_currency: Commodity | None = None
    payee: Annotated[Text, StringConstraints(strip_whitespace=True)] | None = None
    tags: Tags = ()
    origin: Origin = "restored"
    foreign_amount: Amount | None = None
    foreign_currency: Currency | None = None
    estimated: bool = False
    role: PartRole | None = None
    bill: Amount | None = None
    fingerprint: Name | None = None

    @property
    def bought(self) -> Money | None:
        return _money(self.received, self.received_currency) if self.kind == "exchange" else None

    @property
    def foreign(self) -> Money | None:
        return _money(self.foreign_amount, self.foreign_currency)

    @property
    def whole_bill(self) -> Money | None:
        return _money(self.bill, self.currency)

    @model_validator(mode="after")
    def _has_exact_extras(self) -> Self:
        _money(self.foreign_amount, self.foreign_currency)
        if self.whole_bill and self.whole_bill.amount <= self.amount:
            raise ValueError("a bill is more than a share of it")
        return self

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
    noticing: bool | None = None
    created_at: Moment | None = None  # tells the user's own export, whose ids are the book's


class Term(Item):
    identity = ("kind", "phrase")
    kind: Literal["word", "category", "shortcut", "goal", "recurring", "trip"]
    phrase: Annotated[Text, Field(min_length=1, max_length=500)]
    value: Text = ""
    category: Category | None = None

    @model_validator(mode="after")
    def _leads_to_a_category(self) -> Self:
        """Version 1 gives a taught word's category as its value."""
        if self.kind == "word":
            self.category, self.value = self.category or self.value or "other", ""
        return self


class Fact(Item):
    identity = ("text",)
    text: Annotated[Text, Field(min_length=1, max_length=4096)]
    passing: bool = False


class Rate(Item):
    identity = ("currency", "price", "in_currency", "date")
    currency: Commodity
    price: Annotated[Decimal, Field(ge=1 / LARGEST, le=LARGEST)]
    in_currency: Currency
    date: Day


class Match(Item):
    identity = ("entry_id", "fingerprint")
    entry_id: int
    fingerprint: Name


class Assertion(Priced):
    identity = ("account_id", "amount", "date")
    account_id: int
    amount: Signed
    currency: Commodity
    date: Day
    after_id: int | None = None
    entry_id: int | None = None


class Budget(Item):
    identity = ("category_id", "tag")
    category: Category | None = None
    tag: Name | None = None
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
    turn_month: Annotated[int, Field(ge=1, le=12)] | None = None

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


class Invoice(Item):
    identity = ("entry_id",)
    entry_id: int
    due: Day | None = None


class Instalments(Item):
    identity = ("entry_id",)
    entry_id: int
    times: Annotated[int, Field(gt=0, le=MOST_INSTALMENTS)]
    each: Amount | None = None
    down: Amount | None = None
    currency: Currency
    first_due: Day | None = None


class ExportFile(BaseModel):
    version: int = Field(VERSION, le=VERSION)
    settings: Settings = Settings()
    accounts: Few[Account] = []
    closed_accounts: Few[Account] = []
    debts: Few[Debt] = []
    holdings: Few[Holding] = []
    categories: Few[OwnCategory] = []
    transactions: Many[Transaction] = []
    messages: Many[Message] = []
    # Each of these is named for its table.
    terms: Some[Term] = []
    facts: Some[Fact] = []
    rates: Many[Rate] = []
    matches: Many[Match] = []
    assertions: Many[Assertion] = []
    budgets: Few[Budget] = []
    shortcuts: Few[Shortcut] = []
    schedules: Few[Schedule] = []
    digests: Annotated[list[Digest], Field(max_length=2)] = []
    goals: Few[Goal] = []
    savings: Many[Saving] = []
    invoices: Some[Invoice] = []
    instalments: Few[Instalments] = []
