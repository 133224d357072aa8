"""Tells the owner what they should know about the bot."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime

from ai.intents.talk import Notice
from bot.log import log
from bot.turn.incoming import Incoming

Accept = Callable[[Sequence[Incoming]], Awaitable[None]]


class Alerts:
    def __init__(self) -> None:
        self._owner: Callable[[], str | None] = lambda: None
        self._accept: Accept | None = None

    def connect(self, owner: Callable[[], str | None], accept: Accept) -> None:
        self._owner, self._accept = owner, accept

    async def tell_owner(self, occasion: str, notice: Notice) -> None:
        """Once for each `occasion`, however many workers notice it."""
        log.warning("alert: %s", occasion)
        if self._accept and (owner := self._owner()):
            key = f"alert:{occasion}"
            await self._accept([Incoming(key=key, chat=owner, sender=owner, at=datetime.now(UTC), event=notice)])
