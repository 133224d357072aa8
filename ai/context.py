"""All that is known when a message is read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from ai.dialogue import Dialogue, Trace
from locales.regions import week_start
from storage.calendar import Calendar
from storage.records import Account, Book, Entry, Message, Term, User


@dataclass(frozen=True)
class Context:
    user: User
    book: Book
    now: datetime  # the message's own time, or when a forward was first sent, in the user's zone
    history: Sequence[Message] = ()
    dialogue: Dialogue = field(default_factory=Dialogue)
    accounts: Sequence[Account] = ()  # open ones, oldest first
    debts: Sequence[Account] = ()
    terms: Sequence[Term] = ()
    # Of the message that this one edits or replies to: what it did, the dialogue as it met it, and its entries.
    trace: Trace | None = None
    recalled: Dialogue | None = None
    about: Sequence[Entry] = ()
    edited: bool = False
    forwarded: bool = False  # the words are someone else's
    place: str = "telegram"  # the channel's name, or "group"

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.now.date(), week_start(self.user.timezone), self.book.payday)
