"""A thread is one user in one chat: who they are, which book they write in, and where the talk stands."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from locales import Language
from storage.books.categories import add_built_in_categories
from storage.database import upsert
from storage.records import Book, User
from storage.schema.books import books
from storage.schema.people import users
from storage.schema.talk import sessions, threads

_THREAD = (
    select(
        threads,
        *users.c["name", "language", "timezone"],
        *books.c["currency", "payday"],
        books.c.chat.is_not(None).label("shared"),
    )
    .join(users, users.c.id == threads.c.user_id)
    .join(books, books.c.id == threads.c.book_id)
    .where(threads.c.chat == bindparam("chat"), threads.c.sender == bindparam("sender"))
)
_SET_LANGUAGE = update(users).where(users.c.id == bindparam("user"))
_START_SESSION = insert(sessions).returning(sessions.c.id)
_SAVE = update(threads).where(threads.c.id == bindparam("thread"))


@dataclass(frozen=True, slots=True)
class Thread:
    id: int
    chat: str
    sender: str
    user: User
    book: Book
    dialogue: str  # as JSON
    session_id: int | None
    active_at: datetime | None
    history_after: int


@dataclass(frozen=True, slots=True)
class Newcomer:
    """How a user and their book start out."""

    name: str
    language: Language
    timezone: str
    currency: str
    at: datetime


async def find_thread(connection: AsyncConnection, chat: str, sender: str) -> Thread | None:
    row = (await connection.execute(_THREAD, {"chat": chat, "sender": sender})).first()
    if row is None:
        return None
    user = User(row.user_id, row.name, row.language, row.timezone)
    book = Book(row.book_id, row.currency, row.payday, bool(row.shared))
    return Thread(row.id, chat, sender, user, book, row.dialogue, row.session_id, row.active_at, row.history_after)


async def start_thread(connection: AsyncConnection, chat: str, sender: str, new: Newcomer, *, shared: bool) -> Thread:
    profile = {"name": new.name, "language": new.language, "timezone": new.timezone, "created_at": new.at}
    await connection.execute(upsert(connection, users).on_conflict_do_nothing(), {"sender": sender, **profile})
    user_id = (await connection.execute(select(users.c.id).where(users.c.sender == sender))).scalar_one()
    holder = {"chat": chat} if shared else {"user_id": user_id}
    if (book_id := await connection.scalar(select(books.c.id).filter_by(**holder))) is None:
        book = {**holder, "currency": new.currency, "payday": 1}
        book_id = (await connection.execute(insert(books).returning(books.c.id), book)).scalar_one()
        await add_built_in_categories(connection, book_id)
    await connection.execute(
        upsert(connection, threads).on_conflict_do_nothing(),
        {"chat": chat, "sender": sender, "user_id": user_id, "book_id": book_id, "dialogue": "{}", "history_after": 0},
    )
    thread = await find_thread(connection, chat, sender)
    assert thread
    return thread


async def save_thread(connection: AsyncConnection, thread: Thread) -> None:
    state = {name: getattr(thread, name) for name in ("dialogue", "session_id", "active_at", "history_after")}
    await connection.execute(_SAVE, {"thread": thread.id, **state})


async def start_session(connection: AsyncConnection, thread_id: int, at: datetime) -> int:
    return int((await connection.execute(_START_SESSION, {"thread_id": thread_id, "started_at": at})).scalar_one())


async def set_language(connection: AsyncConnection, user_id: int, language: Language) -> None:
    """Outside any action: the language follows the writer, and an undo must not turn it back."""
    await connection.execute(_SET_LANGUAGE, {"user": user_id, "language": language})
