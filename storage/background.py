"""What is known beyond the last messages."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from storage.threads import Thread


@dataclass(frozen=True, slots=True)
class Background:
    facts: Sequence[str] = ()
    summary: str = ""  # of what came before the last messages
    note: str = ""  # pinned for this session


async def read_background(connection: AsyncConnection, thread: Thread) -> Background:
    return Background()
