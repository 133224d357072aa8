"""Waits out troubles that pass with time."""

import asyncio
import functools
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, ParamSpec, TypeVar

from bot.log import log
from storage.database import OutageError

P = ParamSpec("P")
T = TypeVar("T")


class Patience:
    """A decorator that tries again for as long as `pause` gives seconds for an error and the count of those before it.

    A turn passes through five of these. Unlike a retry library's, they cost nothing until something fails.
    """

    def __init__(self, trouble: Callable[[Exception], str], pause: Callable[[Exception, int], float | None]) -> None:
        self._trouble, self._pause = trouble, pause

    def __call__(self, work: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
        @functools.wraps(work)
        async def patiently(*args: P.args, **kwargs: P.kwargs) -> T:
            failures = 0
            while True:
                try:
                    return await work(*args, **kwargs)
                except Exception as error:
                    if (seconds := self._pause(error, failures)) is None:
                        raise
                    log.warning("%s (%s); trying again in %g s", self._trouble(error), type(error).__name__, seconds)
                await asyncio.sleep(seconds)
                failures += 1

        return patiently


def backoff(failures: int) -> float:
    """From a quarter of a second, doubling up to eight."""
    return 0.25 * (1 << min(failures, 5))


until_database_answers = Patience(
    lambda error: "the database is away or full",
    lambda error, failures: backoff(failures) if isinstance(error, OutageError) else None,
)
