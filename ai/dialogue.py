"""What Daftar keeps in mind between turns: one small stored value for each user in each chat."""

from collections.abc import Collection, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from ai.intents import AnyIntent, Intent
from ai.intents.talk import Doubt, Learn, NotUnderstood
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
    then: list[AnyIntent] = Field(default_factory=list)  # with questions of their own to come
    # Of the message that it was first asked of, and of the answers so far.
    turns: list[int] = Field(default_factory=list)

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
    outdated: bool = False  # an entry was saved since, so "the last one" is that
    passing: bool = False  # it only came with a question, and is forgotten then

    def at(self, number: int) -> str | None:
        """By the number beside it. The last is -1."""
        index = len(self.items) + number if number < 0 else number - self.first
        return self.items[index] if 0 <= index < len(self.items) else None


class Trace(BaseModel):
    """What one message did and referred to. Entries are given by id, so it holds none of the user's words."""

    actions: list[int] = Field(default_factory=list)  # its own, its edits', and those of the answers to its questions
    made: list[int] = Field(default_factory=list)
    referred: list[int] = Field(default_factory=list)  # changed, deleted or shown
    listed: list[int] = Field(default_factory=list)  # the list that it showed, or that its numbers were of
    # Of a message that did nothing: what it could have meant.
    focus: list[int] = Field(default_factory=list)
    recent: list[int] = Field(default_factory=list)
    question: int | None = None  # by the first of its turns
    asks: bool = False  # the question is this message's own

    @property
    def entries(self) -> list[int]:
        return [*self.referred, *self.made]

    @property
    def has_acted(self) -> bool:
        return bool(self.actions or self.entries)

    @property
    def reach(self) -> list[int]:
        """All that an edit of the message may change."""
        return self.entries if self.has_acted else [*self.focus, *self.recent, *self.listed]

    def after(self, action_id: int | None) -> "Trace":
        return self.model_copy(update={"actions": [*self.actions, action_id]}) if action_id else self


class Dialogue(BaseModel):
    question: OpenQuestion | None = None
    # Of the last message alone: its likely readings, or why it saved nothing.
    doubt: Doubt | None = None
    unsaved: NotUnderstood | None = None
    lessons: list[Learn] = Field(default_factory=list)  # the readings last tapped, newest first
    listing: Listing | None = None
    # The last intent carried out, but for small talk, and the last one that asked about the books.
    last: AnyIntent | None = None
    query: AnyIntent | None = None
    # The other intents of that message, which an Undo would take back too.
    with_last: list[AnyIntent] = Field(default_factory=list)
    browsing: bool = False  # no entry was saved since that query, so "them" is what it found
    # What "it", "him" and "the same" mean.
    account: str | None = None
    person: str | None = None
    # Of the last message that saved, changed, deleted or showed any; "it" is the last.
    focus: list[Entry] = Field(default_factory=list)
    dormant: bool = False  # the focus is from an earlier session
    # This session's: the last few entries saved or changed, oldest first, and the id of the first one saved.
    entries: list[Entry] = Field(default_factory=list)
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
        self.question = self.doubt = self.unsaved = self.listing = self.last = self.first_saved = self.person = None
        self.entries, self.browsing, self.dormant = [], False, True
