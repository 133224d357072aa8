"""Tidying that no turn should wait for. It goes by when messages arrived, in short transactions."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta

from ai.memory.meaning import embed_some
from ai.memory.summaries import is_worth_a_model, summary_of, written_summary
from ai.model import Model, ModelError
from bot.log import log
from bot.operating.noticing import keep_passing_facts
from bot.turn.assistant import Assistant
from storage.database import Database
from storage.erasing import delete_some_messages, drop_erased_turns
from storage.service import queue
from storage.staging import discard_stale
from storage.talk.forgetting import seal
from storage.talk.search import index_some
from storage.talk.sessions import Due, Session, claim_session, due_sessions, read_sessions, save_summary

# Telegram gives up on an update after a day.
_REPEATS_END = timedelta(days=3)
_BREATH = 0.05  # seconds between batches, in which turns have the database to themselves
_SESSIONS_AT_ONCE = 50
_LONG_RUN = 40  # messages, after which a model sums up a session that has not ended


async def tidy(assistant: Assistant, now: datetime) -> None:
    database = assistant.database
    async with database.write() as connection:
        await drop_erased_turns(connection)
        await seal(connection, now)
        await queue.forget_keys(connection, now - _REPEATS_END)
        await discard_stale(connection, now)
    if days := assistant.settings.retention_days:
        await in_batches(lambda: delete_some_messages(database, now - timedelta(days)))
    await in_batches(lambda: index_some(database))
    await in_batches(lambda: _summarise_some(assistant, now))


async def in_batches(do_some: Callable[[], Awaitable[bool]]) -> None:
    """`do_some` returns whether there may be more to do."""
    is_left = True
    while is_left:
        is_left = await do_some()
        await asyncio.sleep(_BREATH * is_left)


async def _summarise_some(assistant: Assistant, now: datetime) -> bool:
    model, settings = assistant.model, assistant.settings
    idle_since = now - timedelta(minutes=settings.session_minutes)
    async with assistant.database.read() as connection:
        batch = await due_sessions(connection, idle_since, _LONG_RUN if model else None, _SESSIONS_AT_ONCE)
    for due in batch:
        session = await _quote(assistant.database, due)
        if session and model and (settings.web_model or not due.sender.startswith("web:")):
            await _improve(assistant.database, model, due, session, now)
    return len(batch) == _SESSIONS_AT_ONCE


async def _quote(database: Database, due: Due) -> Session | None:
    """Gives the session a summary that needs no model. Of several workers, only one gets the session back."""
    async with database.write() as connection:
        found = await read_sessions(connection, [due.id])
        if not await claim_session(connection, due) or not found:
            return None
        await save_summary(connection, due, found[0], summary_of(found[0], due.language))
        return found[0]


async def _improve(database: Database, model: Model, due: Due, session: Session, now: datetime) -> None:
    """A failure is not tried again: the quoted summary stands, and a search embeds what is missing."""
    if model.can("embedding"):
        with suppress(ModelError):
            await embed_some(database, model.consult(due.user_id))
    if not model.can("chat") or session.is_archived(now):
        return
    try:
        if is_worth_a_model(session.lines):
            summary = await written_summary(session.lines, due.language, model.consult(due.user_id))
            async with database.write() as connection:
                await save_summary(connection, due, session, summary)
        await keep_passing_facts(database, model.consult(due.user_id), due, session, now)
    except ModelError as error:
        log.warning("the model did not go over a session: %s", error)
