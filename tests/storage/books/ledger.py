"""The books' operations, called as a page would call them: with no message and no turn."""

import contextlib

from storage.books.actions import Action
from storage.books.ledger import Ledger
from storage.talk.threads import find_thread


@contextlib.asynccontextmanager
async def acting(chat):
    """One action of that user's, who has written before."""
    async with chat.assistant.database.write() as connection:
        thread = await find_thread(connection, chat.address, chat.sender)
        yield Action(connection, thread.book.id, thread.user.id, "", chat.now)


@contextlib.asynccontextmanager
async def ledger_of(chat):
    async with acting(chat) as action:
        ledger = Ledger(action)
        await ledger.lock()
        yield ledger
