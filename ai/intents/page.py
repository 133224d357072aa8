"""What the page and the API ask for. They know their entries and accounts by id, so nothing here is guessed."""

import datetime
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, Field

from ai.intents.base import Amount, Category, Intent, Text
from ai.intents.questions import Selection

Id = Annotated[int, Field(gt=0, lt=2**63)]


class Shown(Selection):
    """A selection, narrowed by what was tapped or typed in the search box."""

    search: Text | None = None
    payee: str | None = None  # as a report names it
    account_id: Id | None = None


class ChangeEntries(Intent):
    """An empty note or payee clears it. The amount and a transfer's other side are for one entry only."""

    offered: ClassVar[bool] = False

    ids: tuple[Id, ...]
    amount: Amount | None = None
    date: datetime.date | None = None
    category: Category | None = None
    account_id: Id | None = None
    to_account_id: Id | None = None
    note: str | None = None
    payee: str | None = None
    add_tags: tuple[Text, ...] = ()
    drop_tags: tuple[Text, ...] = ()


class Part(BaseModel, frozen=True, extra="forbid"):
    amount: Amount
    category: Category


class SplitEntry(Intent):
    """Take parts out of a saved expense for other categories, or share it equally with people."""

    offered: ClassVar[bool] = False

    id: Id
    parts: tuple[Part, ...] = ()
    people: tuple[Text, ...] = ()


class ExportShown(Intent):
    offered: ClassVar[bool] = False

    where: Shown
    format: Literal["csv", "xlsx"]


class OpenApp(Intent):
    """Give the button that opens the books inside Telegram."""

    offered: ClassVar[bool] = False


class IssueKey(Intent):
    """Give a key to the API in place of the user's last one, or only end that."""

    offered: ClassVar[bool] = False

    change: Literal["new", "off"] | None = None


class WelcomeBack(Intent):
    """A browser has joined the user's books."""

    offered: ClassVar[bool] = False


class AdoptGuestBooks(Intent):
    """Bring what this browser saved as a guest into the user's own books."""

    offered: ClassVar[bool] = False
