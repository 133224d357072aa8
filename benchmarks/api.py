"""Each request to the API as a script makes it, and a message over the WebSocket, in a small book and a large one.

python -m benchmarks.api [postgresql]
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable
from datetime import UTC, datetime
from statistics import median
from typing import Any, TypeVar

from benchmarks.postgresql import chosen_database
from benchmarks.questions import SIZES, book
from bot.settings import Settings
from storage.database import Database
from tests.bot.serving import Client, Site, code_from, script_of, serving
from tests.chat import Chat

T = TypeVar("T")

_RUNS, _IN_BULK = 5, 100
READS = (
    "book",
    "home",
    "entries",
    "entries?limit=500",
    "entries?search=zorbo",
    "report",
    "report?by=payee",
    "net-worth",
    "export?format=csv",
    "export?format=xlsx",
)


class Stopwatch:
    def __init__(self) -> None:
        self.runs: dict[str, list[float]] = defaultdict(list)

    async def __call__(self, name: str, work: Awaitable[T]) -> T:
        began = time.perf_counter()
        result = await work
        self.runs[name].append(1000 * (time.perf_counter() - began))
        return result


async def request(api: Client, method: str, path: str, body: object = None) -> Any:
    async with api.http.request(method, f"/api/{path}", json=body, headers=api.headers) as response:
        response.raise_for_status()
        return await (response.json() if response.content_type == "application/json" else response.read())


async def time_changes(api: Client, timed: Stopwatch) -> None:
    saved = await timed("POST entries", request(api, "POST", "entries", {"amount": "45", "category": "food"}))
    path = f"entries/{saved['saved'][0]}"
    await timed("GET entries/ID", request(api, "GET", path))
    await timed("PATCH entries/ID", request(api, "PATCH", path, {"amount": "50"}))
    await timed("POST entries/ID/split", request(api, "POST", f"{path}/split", {"people": ["Ali"]}))
    await timed("DELETE entries/ID", request(api, "DELETE", path))
    ids = [entry["id"] for entry in await api.entries(f"limit={_IN_BULK}")]
    await timed(f"PATCH entries, {_IN_BULK}", request(api, "PATCH", "entries", {"ids": ids, "category": "travel"}))
    await timed("POST undo", request(api, "POST", "undo", {}))


async def measure(size: int, site: Site) -> None:
    user, timed = Chat(site.assistant, at=datetime.now(UTC)), Stopwatch()
    await user.upload("daftar.json", book(size, user.now.date()))
    api, visitor = await script_of(user, site), await site.visitor()
    await visitor.say(await code_from(user))
    for _ in range(_RUNS):
        for path in READS:
            await timed(f"GET {path}", request(api, "GET", path))
        await time_changes(api, timed)
        await timed("an entry over the WebSocket", visitor.say("coffee 45"))
    print(f"{size:,} entries", *(f"  {name}: {median(runs):.0f} ms" for name, runs in timed.runs.items()), sep="\n")


async def main(url: str) -> None:
    async with Database.open(url) as database, serving(Settings(database_url=url), database) as site:
        for size in SIZES:
            await measure(size, site)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chosen_database(folder) as url:
        asyncio.run(main(url))
