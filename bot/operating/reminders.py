"""Turns what has come due into events for the queue."""

from datetime import datetime

from ai.intents import Intent
from ai.intents.plans import Remind, SendDigest
from bot.turn.incoming import Incoming
from storage.database import Database
from storage.plans.alarms import Alarm, ringing
from storage.schema.plans import digests, schedules


async def due_events(database: Database, channel: str, now: datetime) -> list[Incoming]:
    """It writes nothing: an event stays due until its own turn moves the schedule on."""
    async with database.read() as connection:
        return [
            _event(intent(id=alarm.id), alarm, now)
            for table, intent in ((schedules, Remind), (digests, SendDigest))
            for alarm in await ringing(connection, table, channel, now)
        ]


def _event(intent: Intent, alarm: Alarm, now: datetime) -> Incoming:
    """Each worker gives the same occasion the same key, so the queue takes it once."""
    key = f"{intent.key}:{alarm.id}:{alarm.due}"
    return Incoming(
        key=key, chat=alarm.chat, sender=alarm.sender, shared=alarm.shared, topic=alarm.topic, at=now, event=intent
    )
