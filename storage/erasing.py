"""Deletes for good: all of one user's data, or everyone's old messages."""

from datetime import datetime

from sqlalchemy import delete, exists, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.groups import tie_debts_to
from storage.database import Database
from storage.schema import metadata
from storage.schema.books import actions, books, changes
from storage.schema.memory import QUOTING_ACTION, QUOTING_BUTTON
from storage.schema.people import users
from storage.schema.queue import turns
from storage.schema.talk import messages, sessions, threads
from storage.service.visits import first_ended, forget_visit, forget_visits_of
from storage.talk.sessions import drop_summaries
from storage.talk.threads import Thread

_NOBODY = ""
_BATCH = 500


async def erase_user(connection: AsyncConnection, thread: Thread) -> None:
    """A group's book stays, without the user's words. So do messages that came later and are not answered yet."""
    user_id, theirs = thread.user.id, threads.c.user_id == thread.user.id
    shared = select(threads.c.book_id).where(theirs, threads.c.book_id != thread.book.id)
    for book_id in await connection.scalars(shared.join(books).where(books.c.chat.is_not(None))):
        await tie_debts_to(connection, book_id, user_id)
    in_groups = actions.c.book_id.in_(shared), actions.c.user_id == user_id
    await connection.execute(update(actions).where(*in_groups).values(said=""))
    old_notes = changes.c.action_id.in_(select(actions.c.id).where(*in_groups)), changes.c.table_name == sessions.name
    await connection.execute(delete(changes).where(*old_notes))
    sent = turns.c.chat.in_(select(threads.c.chat).where(theirs)), turns.c.sender == thread.sender
    await connection.execute(delete(turns).where(*sent, turns.c.request.is_(None)))
    # This very answer has yet to be delivered.
    await connection.execute(update(turns).where(*sent, turns.c.reply.is_not(None)).values(sender=_NOBODY))
    await forget_visits_of(connection, thread.sender, but_for_chat=thread.chat)
    await connection.execute(delete(users).where(users.c.id == user_id))


async def drop_erased_turns(connection: AsyncConnection) -> None:
    await connection.execute(delete(turns).where(turns.c.sender == _NOBODY, turns.c.request.is_(None)))


async def delete_some_messages(database: Database, before: datetime) -> bool:
    """Of those that arrived before then, with all that quotes them. Returns whether there were any."""
    # Ids follow arrival, so the oldest are found without an index of their own.
    oldest = select(messages.c.id).order_by(messages.c.id).limit(_BATCH)
    old = delete(messages).where(messages.c.id.in_(oldest), messages.c.arrived_at < before)
    async with database.write() as connection:
        gone = (await connection.execute(old.returning(*messages.c["id", "session_id", "thread_id"]))).all()
        if gone:
            forgotten = changes.c.table_name == messages.name, changes.c.row_id.in_([row.id for row in gone])
            await connection.execute(delete(changes).where(*forgotten))
            await _clear_sessions(connection, {row.session_id for row in gone})
            silent = threads.c.id.in_({row.thread_id for row in gone}), threads.c.active_at < before
            await connection.execute(update(threads).where(*silent).values(dialogue="{}"))
        unquoted = await _unquote_some(connection, before)
    return bool(gone or unquoted)


async def _unquote_some(connection: AsyncConnection, before: datetime) -> int:
    """An action keeps the message that caused it, for Undo to quote, and a button may offer to remember one."""
    count = 0
    for table, quotes, at, blank in (
        (actions, QUOTING_ACTION, actions.c.at, {"said": ""}),
        (turns, QUOTING_BUTTON, turns.c.arrived_at, {"buttons": None}),
    ):
        old = select(table.c.id).where(text(quotes), at < before).limit(_BATCH)
        count += (await connection.execute(update(table).where(table.c.id.in_(old)).values(blank))).rowcount
    return count


async def erase_some_of_guests(database: Database, ended_before: datetime) -> bool:
    """Some rows of a web visit that is over, or the visit itself once few are left. Returns whether there was one."""
    async with database.write() as connection:
        visit = await first_ended(connection, ended_before)
        if visit and not await _thin_out(connection, visit.chat):
            await forget_visit(connection, visit)
    return visit is not None


async def _thin_out(connection: AsyncConnection, sender: str) -> bool:
    """A guest may have imported any number of rows, which would all go with the user in one statement."""
    user = select(users.c.id).where(users.c.sender == sender).scalar_subquery()
    book = select(books.c.id).where(books.c.user_id == user).scalar_subquery()
    of_the_book = [table for table in reversed(metadata.sorted_tables) if table.info.get("undoable")]
    for table, theirs in [
        (messages, messages.c.user_id == user),
        *((one, one.c.book_id == book) for one in of_the_book),
    ]:
        ids = (await connection.scalars(select(table.c.id).where(theirs).limit(_BATCH))).all()
        if len(ids) == _BATCH:
            await connection.execute(delete(table).where(table.c.id.in_(ids)))
            return True
    return False


async def _clear_sessions(connection: AsyncConnection, ids: set[int]) -> None:
    is_empty = ~exists().where(messages.c.session_id == sessions.c.id)
    is_over = ~exists().where(threads.c.id == sessions.c.thread_id, threads.c.session_id == sessions.c.id)
    await connection.execute(delete(sessions).where(sessions.c.id.in_(ids), is_empty, is_over))
    await drop_summaries(connection, ids)
