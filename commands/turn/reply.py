"""What a command answers, in no channel's terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from ai.intents import AnyIntent, Intent
from storage.books.errors import BooksError


class Button(BaseModel):
    label: str
    intent: AnyIntent
    lasting: bool = False  # pressing it leaves its message's buttons as they are


class File(BaseModel):
    name: str
    kind: Literal["document", "picture"] = "document"
    content: bytes = Field(default=b"", exclude=True)  # stored beside the reply's JSON


class Reply(BaseModel):
    """`text` is plain: no channel reads markup into it."""

    text: str
    buttons: list[Button] = Field(default_factory=list)
    file: File | None = None
    screen: str | None = None  # of the page, that shows the same: "entries?from=2026-03-01"
    refusal: str | None = None  # the catalog's key for why nothing was done


@dataclass(frozen=True)
class Ask:
    """The intent waits for `field`. `choices` are its possible values by label. Nothing may be written before."""

    intent: Intent
    field: str
    text: str
    choices: Mapping[str, object] | None = None
    passing: bool = False  # it only comes with showing a setting, so it lapses unless it is answered at once
    lasting: bool = False  # any number of its choices may be taken
    then: Sequence[Intent] = ()  # the rest of its message, which waits with it


class RefusalError(BooksError):
    """Ends a command with this message of the catalog. Nothing may be written before."""


class NotFoundError(RefusalError):
    """The entry that was meant is not there. After it, "it" means nothing."""
