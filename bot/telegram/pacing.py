"""Keeps sending within Telegram's limits."""

from functools import lru_cache

from aiolimiter import AsyncLimiter

_EACH_SECOND = 30


class Pacer:
    def __init__(self, rate: float | None) -> None:
        """A rate of 0 turns pacing off."""
        self._all = AsyncLimiter(1, 1 / (rate or _EACH_SECOND)) if rate != 0 else None
        self._of_chat = lru_cache(maxsize=10_000)(_chat_limiter)

    async def wait(self, chat_id: int) -> None:
        if self._all is not None:
            await self._of_chat(chat_id).acquire()
            await self._all.acquire()


def _chat_limiter(chat_id: int) -> AsyncLimiter:
    """20 a minute in a group and one a second in private, each with a short burst."""
    return AsyncLimiter(3, 10) if chat_id < 0 else AsyncLimiter(2, 2)
