"""What a command works with."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from sqlalchemy.ext.asyncio import AsyncConnection

from ai.context import Context
from ai.dialogue import Dialogue
from ai.intents.entries import EntryRef
from ai.model import Consultation
from commands.turn.voice import Voice
from storage.books.actions import Action
from storage.books.ledger import Ledger
from storage.database import Database
from storage.records import Account, Entry
from storage.talk.threads import Thread


@dataclass(frozen=True)
class Host:
    """What the running bot tells commands about itself."""

    is_owner: bool = False
    bot_link: str | None = None  # opens the Telegram bot
    web_url: str | None = None
    has_app: bool = False  # the page opens inside this chat
    can_ask: bool = True  # a request to the API cannot be asked for what it lacks
    inbox_url: str | None = None  # all of the address but its secret
    seal: Callable[[str], str] | None = None  # signs with the bot's token


@dataclass
class Turn:
    """Inside the turn's one transaction. `thread` and `dialogue` are stored as the commands leave them."""

    context: Context
    thread: Thread
    dialogue: Dialogue
    say: Voice
    action: Action
    ledger: Ledger
    host: Host
    targets: Mapping[EntryRef, list[int]]  # the entries that the message means, found before any of it ran
    referred: set[int] = field(default_factory=set)  # the earlier entries that it changed or deleted
    answered: bool = False  # the open question
    confirmed: list[Entry] = field(default_factory=list)
    vacated: list[int] = field(default_factory=list)  # accounts that corrected entries were in before
    started: set[int] = field(default_factory=set)  # accounts opened at zero because an entry needed them
    # Run last in the transaction, once this turn's own messages are stored.
    afterwards: list[Callable[[], Awaitable[None]]] = field(default_factory=list)

    @property
    def connection(self) -> AsyncConnection:
        return self.action.connection

    @property
    def saved(self) -> list[Entry]:
        """Its new entries, without the fees and the others' shares that came with them."""
        new = (entry for entry in self.ledger.written if self.referred.isdisjoint((entry.id, entry.part_of)))
        return [entry for entry in new if entry.role in (None, "item")]

    @property
    def book_id(self) -> int:
        return self.context.book.id

    @property
    def today(self) -> date:
        return self.context.calendar.today


async def _no_file(file_id: str) -> bytes:
    raise FileNotFoundError(file_id)


async def _unshown(text: str) -> None:
    pass


@dataclass
class Errand:
    """Before the transaction, for slow work: a file, a chart, a model."""

    context: Context
    thread: Thread
    accounts: Sequence[Account]  # debts and closed ones too
    database: Database
    host: Host
    model: Consultation | None
    # Fetches a file that the user sent, by the channel's id for it.
    download: Callable[[str], Awaitable[bytes]] = _no_file
    # Shows a passing line, which the reply replaces.
    show_progress: Callable[[str], Awaitable[None]] = _unshown
    targets: dict[EntryRef, list[int]] = field(default_factory=dict)

    @cached_property
    def say(self) -> Voice:
        return Voice(self.context.user.language, self.context.calendar)

    def turn(self, connection: AsyncConnection, said: str) -> Turn:
        context = self.context
        action = Action(connection, context.book.id, context.user.id, said, context.now)
        ledger = Ledger(action, self.accounts)
        dialogue = context.dialogue.model_copy()
        return Turn(context, self.thread, dialogue, self.say, action, ledger, self.host, self.targets)
