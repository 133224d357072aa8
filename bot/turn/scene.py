"""Reads all that a turn needs to know before it understands the message."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from sqlalchemy.ext.asyncio import AsyncConnection

from ai.context import Context
from ai.dialogue import Dialogue, Trace
from ai.intents.talk import Reading
from bot.settings import Settings
from bot.turn.incoming import Incoming
from commands.turn.reply import Button
from commands.turn.traces import read_trace, recall
from locales.detection import language_of, language_of_digits
from storage.books.ledger import read_accounts
from storage.books.queries import entries_by_id
from storage.books.terms import read_terms
from storage.database import Database
from storage.records import Account
from storage.service import queue
from storage.talk.messages import recent_messages
from storage.talk.threads import Newcomer, Thread, find_thread, start_thread

_MOST_ABOUT = 100  # entries


@dataclass(frozen=True)
class Scene:
    incoming: Incoming
    thread: Thread  # with no session if this message starts one
    context: Context
    accounts: Sequence[Account]
    earlier: queue.Link | None  # the turn of the message that is edited or replied to
    button: Button | None  # the one pressed, if it is still good
    dialogue: Dialogue  # as the message found it

    @property
    def said(self) -> str:
        return self.button.label if self.button else self.incoming.text

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.incoming.text.encode())

    @property
    def is_unchanged_edit(self) -> bool:
        """Telegram reports a reaction, or a link's preview, as one."""
        return bool(self.incoming.edited_at and self.earlier and self.earlier.checksum == self.checksum)


async def read_scene(incoming: Incoming, database: Database, settings: Settings) -> Scene:
    async with database.glance() as connection:
        if thread := await find_thread(connection, incoming.chat, incoming.sender):
            return await _read(incoming, thread, connection, settings)
    language = language_of_digits(incoming.text) or incoming.language
    new = Newcomer(incoming.name, language, settings.timezone, settings.currency, incoming.at)
    async with database.write() as connection:
        thread = await start_thread(connection, incoming.chat, incoming.sender, new, shared=incoming.shared)
        return await _read(incoming, thread, connection, settings)


async def look_in(incoming: Incoming, database: Database, settings: Settings) -> Scene | None:
    """It starts no thread, so looking leaves nothing behind. Any of a user's private chats has the same book."""
    async with database.glance() as connection:
        for chat in (incoming.chat, incoming.sender):
            if thread := await find_thread(connection, chat, incoming.sender):
                return await _read(incoming, thread, connection, settings)
    return None


async def _read(incoming: Incoming, thread: Thread, connection: AsyncConnection, settings: Settings) -> Scene:
    dialogue = Dialogue.model_validate_json(thread.dialogue)
    button = await _pressed(incoming, dialogue, connection)
    if button and _answers_the_last_message(button, dialogue) and thread.active_at:
        incoming = incoming.model_copy(update={"at": thread.active_at})  # A tap has no date of its own.
    if _has_gone_idle(thread, incoming, settings):
        thread = replace(thread, session_id=None)
        dialogue.end_session()
        button = None if button and button.intent.answers else button
    accounts = await read_accounts(connection, thread.book.id)
    ref = incoming.ref if incoming.edited_at else incoming.reply_to
    earlier = await queue.find_link(connection, incoming.chat, ref) if ref else None
    trace = read_trace(earlier) if earlier else Trace() if incoming.edited_at else None
    language = language_of(incoming.text, _proper_names(accounts, dialogue))
    language = language or incoming.answer_in or thread.user.language
    context = Context(
        user=replace(thread.user, language=language),
        book=thread.book,
        now=(incoming.first_sent or incoming.at).astimezone(ZoneInfo(thread.user.timezone)),
        history=await recent_messages(connection, thread, settings.history_messages),
        dialogue=dialogue,
        accounts=[account for account in accounts if account.is_open],
        debts=[account for account in accounts if account.type == "debt"],
        terms=await read_terms(connection, thread.book.id),
        trace=trace,
        recalled=await recall(trace, dialogue, connection, thread.book.id) if trace else None,
        about=await entries_by_id(connection, thread.book.id, trace.entries[-_MOST_ABOUT:]) if trace else (),
        edited=incoming.edited_at is not None,
        forwarded=incoming.forwarded,
        place="group" if thread.book.shared else incoming.chat.partition(":")[0],
    )
    return Scene(incoming, thread, context, accounts, earlier, button, dialogue.model_copy())


def _has_gone_idle(thread: Thread, incoming: Incoming, settings: Settings) -> bool:
    return incoming.active_at - (thread.active_at or incoming.active_at) > timedelta(minutes=settings.session_minutes)


def _proper_names(accounts: Sequence[Account], dialogue: Dialogue) -> list[str]:
    """A bare name in answer to a question says nothing of the language."""
    return [account.name for account in accounts] if dialogue.question else []


async def _pressed(incoming: Incoming, dialogue: Dialogue, connection: AsyncConnection) -> Button | None:
    if incoming.press is None:
        return None
    buttons = await queue.find_buttons(connection, incoming.chat, incoming.sender, incoming.press.turn_id)
    if not 0 <= incoming.press.index < len(buttons):
        return None
    button = Button.model_validate(buttons[incoming.press.index])
    if isinstance(button.intent, Reading):
        return button if dialogue.doubt and button.intent in dialogue.doubt.readings else None
    is_open = not button.intent.answers or (dialogue.question and dialogue.question.fits(button.intent))
    return button if is_open else None


def _answers_the_last_message(button: Button, dialogue: Dialogue) -> bool:
    is_awaited = button.intent.answers and dialogue.question and not dialogue.question.reminded
    return bool(is_awaited) or isinstance(button.intent, Reading)
