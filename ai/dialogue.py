"""What Daftar keeps in mind between turns: one small stored value for each user in each chat."""

from collections.abc import Collection, Sequence
from typing import Literal

from pydantic import BaseModel

from ai.intents import AnyIntent, Intent
from locales import Language
from storage.records import Entry

Listed = Literal["accounts", "entries", "people", "sessions", "facts", "goals", "recurring"]

_ENTRIES_IN_MIND = 12
_MOST_IN_FOCUS = 100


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
    """The list last shown, with its earlier pages: entries and sessions by id, all else by name."""

    of: Listed
    items: list[str]
    first: int = 1  # the number beside the first item
    more: AnyIntent | None = None

    def at(self, number: int) -> str | None:
        """By the number beside it. The last is -1."""
        index = len(self.items) + number if number < 0 else number - self.first
        return self.items[index] if 0 <= index < len(self.items) else None


class Dialogue(BaseModel):
    question: OpenQuestion | None = None
    listing: Listing | None = None
    # The last intent carried out, but for small talk, and the last one that asked about the books.
    last: AnyIntent | None = None
    query: AnyIntent | None = None
    browsing: bool = False  # no entry was saved since that query, so "them" is what it found
    # What "it", "him" and "the same" mean.
    account: str | None = None
    person: str | None = None
    focus: list[Entry] = []  # of the last message that saved, changed, deleted or showed any; "it" is the last
    dormant: bool = False  # the focus is from an earlier session
    # This session's: the last few entries saved or changed, oldest first, and the id of the first one saved.
    entries: list[Entry] = []
    first_saved: int | None = None
    removed: Entry | None = None  # the one that was last deleted or undone

    @property
    def listed(self) -> list[int]:
        """The entries of the last list, if it was of entries."""
        return list(map(int, self.listing.items)) if self.listing and self.listing.of == "entries" else []

    def attend_to(self, entries: Sequence[Entry]) -> None:
        """They are what "it" and "them" mean next. Too many to hold are not held in part."""
        self.focus, self.dormant = list(entries) if len(entries) <= _MOST_IN_FOCUS else [], False

    def keep_in_mind(self, written: Sequence[Entry], removed: Collection[int] = ()) -> None:
        outdated = {*removed, *(entry.id for entry in written)}
        self.entries = [*(entry for entry in self.entries if entry.id not in outdated), *written][-_ENTRIES_IN_MIND:]

    def end_session(self) -> None:
        """An afterthought may come late, so "it" and the last query stay."""
        self.question = self.listing = self.last = self.first_saved = None
        self.entries, self.browsing, self.dormant = [], False, True
