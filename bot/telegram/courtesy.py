"""Calls that nothing waits for, and that lose nothing if they fail."""

import asyncio
import contextlib
from collections.abc import Awaitable

from telegram.error import TelegramError

_under_way: set[asyncio.Task[None]] = set()  # the event loop keeps only weak references


def in_passing(call: Awaitable[object]) -> None:
    async def attempt() -> None:
        with contextlib.suppress(TelegramError):
            await call

    task = asyncio.create_task(attempt())
    _under_way.add(task)
    task.add_done_callback(_under_way.discard)
