from datetime import date
from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from ai.intents.base import Intent

Format = Literal["json", "csv", "xlsx", "beancount"]


class Export(Intent):
    """Send the user's data as a file."""

    format: Format | None = None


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


class Closing(BaseModel):
    """The balance that a statement ends with."""

    account_id: int
    day: date
    minor: int


class AcceptClosing(Intent):
    """State a statement's closing balance, as of its last day and the entries that the book had then."""

    offered: ClassVar[bool] = False

    account_id: int
    day: date
    minor: int
    after_id: int


class FinishImport(Intent):
    """Switch on what an import has staged."""

    offered: ClassVar[bool] = False

    staged_id: int
    name: str
    # These serve this turn only, and are not kept with the dialogue.
    report: str = Field(default="", exclude=True)
    attachment: str = Field(default="", exclude=True)
    settings: dict[str, str | int] = Field(default={}, exclude=True)
    closing: Closing | None = Field(default=None, exclude=True)
