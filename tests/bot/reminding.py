"""Lets time pass for a chat, as the bot's clock would."""

from datetime import UTC, datetime

from sqlalchemy import update

from bot.operating.reminders import due_events
from storage.schema.plans import digests, schedules


async def reminders_at(chat, moment):
    """The texts that the chat is sent unasked at that time, in UTC."""
    chat.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    database, before = chat.assistant.database, len(chat.answers)
    async with database.write() as connection:  # the quiet minutes go by the wall clock
        for table in (schedules, digests):
            await connection.execute(update(table).values(quiet_until=chat.now))
    await chat.worker.accept(await due_events(database, chat.name, chat.now))
    await chat.worker.idle()
    return [answer.text for answer in chat.answers[before:]]
