"""What Daftar keeps in mind between turns: one small stored value for each user in each chat."""

from typing import Literal

from pydantic import BaseModel

from ai.intents import AnyIntent, Intent
from locales import Language
from storage.records import Entry

Listed = Literal["accounts", "entries", "people", "sessions", "facts", "goals", "recurring"]


class OpenQuestion(BaseModel):
    """An intent that waits for one field. The answer is that intent again, filled in, with `answers` set."""

    intent: AnyIntent
    field: str
    text: str = ""  # as it was asked
    language: Language | None = None
    reminded: bool = False
    passing: bool = False  # it lapses unless the next message answers it
    then: list[AnyIntent] = []  # with questions of their own to come

    def fits(self, answer: Intent) -> bool:
        """Whether that is this intent with just the one field filled in."""
        rest = {self.field, "answers"}
        return answer.key == self.intent.key and answer.model_dump(exclude=rest) == self.intent.model_dump(exclude=rest)


class Listing(BaseModel):
    """The list last shown, which ordinals refer to: entries and sessions by id, all else by name."""

    of: Listed
    items: list[str]
    first: int = 1  # the number beside the first item
    more: AnyIntent | None = None

    def at(self, place: int) -> str | None:
        """By the number beside it, or on a later page by its place there. The last is -1."""
        index = len(self.items) + place if place < 0 else place - (self.first if place >= self.first else 1)
        return self.items[index] if 0 <= index < len(self.items) else None


class Dialogue(BaseModel):
    question: OpenQuestion | None = None
    listing: Listing | None = None
    # The last intent carried out, but for small talk, and the last one that asked about the books.
    last: AnyIntent | None = None
    query: AnyIntent | None = None
    # What "it", "him" and "the same" mean. Entries are the few last saved or changed, oldest first.
    account: str | None = None
    person: str | None = None
    entries: list[Entry] = []
    removed: Entry | None = None  # the one of those that was last deleted or undone

    def bring_to_mind(self, entry: Entry) -> None:
        """It is what "it" means next."""
        self.entries = [*(other for other in self.entries if other.id != entry.id), entry]
