"""Turns what has come due into events for the queue."""

from datetime import datetime

from bot.incoming import Incoming
from storage.database import Database


async def due_events(database: Database, channel: str, now: datetime) -> list[Incoming]:
    return []
