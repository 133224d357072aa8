"""Reading takes time by the word, so a long message is read beside the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_LONG = 200  # characters
# Only one, as each busy thread takes a share of the interpreter from the loop.
_READER = ThreadPoolExecutor(1, "reader")


async def read_apart(text: str, read: Callable[[], T]) -> T:
    """A short one is read at once, which costs less than the trip to a thread."""
    return await asyncio.get_running_loop().run_in_executor(_READER, read) if len(text) > _LONG else read()
