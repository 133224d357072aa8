"""Tidying that no turn should wait for."""

from datetime import datetime, timedelta

from bot.assistant import Assistant
from storage import queue

# Telegram gives up on an update after a day.
_REPEATS_END = timedelta(days=3)


async def tidy(assistant: Assistant, now: datetime) -> None:
    async with assistant.database.write() as connection:
        await queue.forget_keys(connection, now - _REPEATS_END)
