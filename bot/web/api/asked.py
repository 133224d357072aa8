"""What a request may say. Anything else in it is refused, so a misspelt field never passes for none."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from ai.intents.base import Amount, Currency
from ai.intents.entries import Kind
from ai.intents.page import Id, Part, Shown
from ai.intents.questions import SelectedKind
from ai.masking import mask_cards, storable
from commands.books.lookup import LONGEST_NAME
from commands.books.targets.ground import MOST_AT_ONCE
from storage.calendar import Period

FIRST_DAY, LAST_DAY = datetime.date(1900, 1, 1), datetime.date(2200, 1, 1)
_LONGEST_NOTE, _MOST_LISTED = 1000, 20


def _clean(text: str) -> str:
    return mask_cards(storable(text)).strip()


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("it is blank")
    return text


Note = Annotated[str, Field(max_length=_LONGEST_NOTE), AfterValidator(_clean)]
Words = Annotated[Note, AfterValidator(_not_blank)]
Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_clean), AfterValidator(_not_blank)]
Names = Annotated[tuple[Name, ...], Field(max_length=_MOST_LISTED)]
Day = Annotated[datetime.date, Field(ge=FIRST_DAY, le=LAST_DAY)]
Ids = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_AT_ONCE)]
Cursor = Annotated[tuple[Day, Id], BeforeValidator(lambda text: str(text).split("_"))]


class Asked(BaseModel, extra="forbid"):
    pass


class Which(Asked):
    """From a query string, where a list is its name repeated."""

    start: Day | None = Field(None, alias="from")
    end: Day | None = Field(None, alias="to")
    kinds: tuple[SelectedKind, ...] = ()
    categories: Names = ()
    not_categories: Names = ()
    words: Names = ()
    not_words: Names = ()
    accounts: Names = ()
    not_accounts: Names = ()
    people: Names = ()
    tags: Names = ()
    not_tags: Names = ()
    currency: Currency | None = None
    above: Amount | None = None
    below: Amount | None = None
    search: Words | None = None
    payee: Annotated[str, AfterValidator(storable)] | None = None
    account_id: Id | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.start and self.end and self.end < self.start:
            raise ValueError("`to` is before `from`")
        return self

    @property
    def shown(self) -> Shown:
        period = Period(self.start or FIRST_DAY, self.end or LAST_DAY) if self.start or self.end else None
        return Shown(period=period, **self.model_dump(include=set(Shown.model_fields)))


class Page(Which):
    after: Cursor | None = None
    limit: int = Field(50, ge=1, le=500)


class Report(Which):
    by: Literal["category", "payee", "tag", "account", "month", "day"] | None = None
    limit: int | None = Field(None, ge=1)


class Sheet(Which):
    format: Literal["csv", "xlsx"] = "csv"


class Months(Asked):
    months: int = Field(12, ge=1, le=120)


class NewEntry(Asked):
    kind: Kind = "expense"
    amount: Amount
    currency: Currency | None = None
    date: Day | None = None
    category: Name | None = None
    account_id: Id | None = None
    to_account_id: Id | None = None
    note: Note = ""
    payee: Name | None = None
    tags: Names = ()


class Changes(Asked):
    date: Day | None = None
    category: Name | None = None
    account_id: Id | None = None
    note: Note | None = None
    payee: Note | None = None
    add_tags: Names = ()
    drop_tags: Names = ()


class ChangeOne(Changes):
    amount: Amount | None = None
    to_account_id: Id | None = None


class ChangeMany(Changes):
    ids: Ids


class DeleteMany(Asked):
    ids: Ids


class NewPart(Part, frozen=True):
    category: Name


class Split(Asked):
    parts: tuple[NewPart, ...] = Field((), max_length=_MOST_LISTED)
    people: Names = ()

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.parts) == bool(self.people):
            raise ValueError("give either `parts` or `people`")
        return self


class TakeBack(Asked):
    action: Id | None = None
