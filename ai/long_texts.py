"""Reading takes time by the word, so a long message is read beside the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_LONG = 200  # characters


def is_long(text: str) -> bool:
    return len(text) > _LONG


class Reader:
    """Of one kind of work. It has only one thread, as each busy one takes a share of the interpreter from the loop."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    async def __call__(self, text: str, read: Callable[[], T]) -> T:
        """A short text is read at once, which costs less than the trip."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, read) if is_long(text) else read()


read_apart = Reader()
# Polling waits for what it has fetched to be stored, so masking must never queue behind the parser.
mask_apart = Reader()
