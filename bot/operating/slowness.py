"""Tells the owner when replies have become slow."""

import asyncio
from collections import deque
from datetime import UTC, date, datetime
from typing import Any

from ai.intents.talk import Notice
from bot.log import log_failure
from bot.turn.assistant import Assistant
from storage.database import OutageError

SLOW_MS = 2000
_WINDOW, _FEWEST = 200, 20  # turns


def watch(assistant: Assistant) -> None:
    assistant.observers.append(_SlownessAlarm(assistant).observe)


class _SlownessAlarm:
    """Rings at most once a day."""

    def __init__(self, assistant: Assistant) -> None:
        self._alerts = assistant.alerts
        self._were_slow: deque[bool] = deque(maxlen=_WINDOW)
        self._rang_on: date | None = None
        self._ringing: asyncio.Task[None] | None = None

    def observe(self, figures: dict[str, Any]) -> None:
        self._were_slow.append(figures["ms"] > SLOW_MS)
        if self._were_slow[-1] and self._is_p95_slow() and self._rang_on != (today := datetime.now(UTC).date()):
            self._rang_on = today
            self._ringing = asyncio.create_task(self._ring(today))

    def _is_p95_slow(self) -> bool:
        return len(self._were_slow) >= _FEWEST and sum(self._were_slow) > 0.05 * len(self._were_slow)

    async def _ring(self, today: date) -> None:
        values = {"slow": str(sum(self._were_slow)), "turns": str(len(self._were_slow))}
        try:
            await self._alerts.tell_owner(f"slow:{today}", Notice(message="alert.slow", values=values))
        except OutageError as error:
            self._rang_on = None
            log_failure("telling the owner", error)
