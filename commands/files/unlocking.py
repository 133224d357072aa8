"""A PDF that has been read waits in memory while questions about it are asked, so its password is needed once."""

import asyncio
from datetime import timedelta

from ai.statements import Source

_KEPT_FOR = timedelta(minutes=30)
_MOST_KEPT = 50

Key = tuple[int, str]  # the thread, and the file's id
_waiting: dict[Key, Source] = {}


def keep(key: Key, source: Source) -> None:
    if len(_waiting) < _MOST_KEPT:
        _waiting[key] = source
        asyncio.get_running_loop().call_later(_KEPT_FOR.total_seconds(), take, key)


def take(key: Key) -> Source | None:
    return _waiting.pop(key, None)
