"""What a picture shows, already in the user's words, and the way to have it drawn."""

import asyncio
import importlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

Tone = Literal["spent", "earned", "faint", "fine", "tight", "over"]

# One picture at a time: matplotlib is not safe across threads, and each canvas takes megabytes.
_EASEL = ThreadPoolExecutor(1, "drawing")


@dataclass(frozen=True, slots=True)
class Bar:
    size: float  # from 0 to 1
    figure: str
    tone: Tone = "spent"
    name: str = ""


@dataclass(frozen=True, slots=True)
class Rows:
    bars: Sequence[Bar]
    mark: float | None = None  # a tick at this size on each row
    footnote: str = ""


@dataclass(frozen=True, slots=True)
class Columns:
    groups: Sequence[tuple[str, Sequence[Bar]]]
    legend: Sequence[tuple[str, Tone]] = ()
    footnote: str = ""


@dataclass(frozen=True, slots=True)
class Picture:
    title: str
    headline: str
    subtitle: str
    body: Rows | Columns
    right_to_left: bool


async def draw(picture: Picture) -> bytes:
    """As a PNG. Both the drawing and the first, slow import of matplotlib stay off the event loop."""

    def work() -> bytes:
        return bytes(importlib.import_module("commands.reports.pictures.drawing").png(picture))

    return await asyncio.get_running_loop().run_in_executor(_EASEL, work)
