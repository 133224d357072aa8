from datetime import date
from typing import ClassVar, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import Category, Intent
from ai.intents.entries import RecordEntry
from ai.intents.questions import Selection

Format = Literal["json", "csv", "xlsx", "beancount"]
Mend = Literal["merge", "move", "cash", "delete", "keep"]


class Export(Intent):
    """Send the user's data as a file."""

    format: Format | None = None
    where: SkipJsonSchema[Selection | None] = None  # only these entries


class ImportFile(Intent):
    """A statement or an export, sent as a file."""

    offered: ClassVar[bool] = False

    file_id: str
    name: str = ""
    size: int = 0
    caption: str = ""
    answered: dict[str, str] = Field(default={})  # the questions about the file so far
    # The open question: each option's label, and what it would add to `answered`.
    options: list[str] = Field(default=[])
    meanings: list[dict[str, str]] = Field(default=[])
    choice: int | None = None  # counted from 1
    password: str = Field(default="", exclude=True, repr=False)  # serves this turn only, and is never stored


class Closing(BaseModel):
    """The balance that a statement ends with."""

    account_id: int
    day: date
    minor: int


class Difference(BaseModel):
    """An entry that the statement lacks, and the entry made from a row that may be the same payment."""

    entry_id: int
    row_id: int | None = None


class Review(BaseModel):
    """What is left to look at after an import."""

    action_id: int | None = None
    differences: list[Difference] = Field(default=[])
    closing: Closing | None = None


class AcceptClosing(Intent):
    """State a statement's or a bank message's balance, as of its day and the entries that the book had then."""

    offered: ClassVar[bool] = False

    account_id: int
    day: date
    minor: int
    after_id: int
    review: Review = Review()


class Reconcile(Intent):
    """Mend some differences between the books and a statement, and show the rest."""

    offered: ClassVar[bool] = False

    review: Review
    mend: Mend = "keep"
    entry_ids: list[int] = Field(default=[])


class FileShop(Intent):
    """Choose the category of one entry's shop, or in turn of each that an import left as Other."""

    offered: ClassVar[bool] = False

    entry_id: int | None = None
    review: Review = Review()
    shop: str | None = None
    passed: list[str] = Field(default=[])
    category: Category | None = None


class BookPosted(Intent):
    """Bank messages that a phone posted."""

    offered: ClassVar[bool] = False

    entries: list[RecordEntry]
    doubtful: str = ""  # a message that is unclear, of which `entries` are the readings


class FinishImport(Intent):
    """Switch on what an import has staged."""

    offered: ClassVar[bool] = False

    staged_id: int
    name: str
    # These serve this turn only, and are not kept with the dialogue.
    report: str = Field(default="", exclude=True)
    attachment: str = Field(default="", exclude=True)
    settings: dict[str, str | int] = Field(default={}, exclude=True)
    review: Review | None = Field(default=None, exclude=True)
    withdrawn: list[int] = Field(default=[], exclude=True)  # entries whose rows the bank has corrected
    digits: dict[int, str] = Field(default={}, exclude=True)  # that the statement shows its account to have
