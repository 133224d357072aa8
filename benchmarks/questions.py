"""Questions and look-ups in a large book: the CPU time of each, and the longest that it holds the event loop.

python -m benchmarks.questions [postgresql]
"""

import asyncio
import random
import tempfile
import time
from collections.abc import Awaitable
from datetime import date, timedelta
from statistics import median

from ai.intents import Intent
from ai.intents.entries import CorrectEntry, EntryRef, ShowEntry, Undo
from ai.intents.questions import Query, Selection
from benchmarks.postgresql import chosen_database
from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.calendar import Period
from storage.database import Database
from tests.chat import WEDNESDAY, Chat
from tests.commands.files.books import as_json

SIZES, _RUNS = (100, 100_000), 5
_TODAY = WEDNESDAY.date()
_THINGS = {"taxi": "transport", "غدا": "food", "coffee": "food", "Carrefour": "groceries", "rent": "housing"}
_EVER, _YEARS = Selection(ever=True), Period(WEDNESDAY.date() - timedelta(1400), WEDNESDAY.date())
ASKED: dict[str, Intent] = {
    "this month's total": Query(),
    "this month on a word": Query(where=Selection(words=("تاكسي",))),
    "a list's first page": Query(measure="list"),
    "all time by category": Query(where=_EVER, by="category"),
    "all time by month": Query(by="month"),
    "all time by payee": Query(where=_EVER, by="payee", limit=5),
    "the largest ever": Query(where=_EVER, measure="largest"),
    "an entry by its amount": ShowEntry(target=EntryRef(amount=77)),
    "an entry that is not there": ShowEntry(target=EntryRef(words="zorbo")),
    "moving a tenth to a category": CorrectEntry(
        target=EntryRef(words="taxi", period=_YEARS, every=True), category="travel"
    ),
}


def book(size: int, today: date = _TODAY) -> bytes:
    """Over eight years, at 2,000 shops."""
    pick, alike = random.Random(1), {"kind": "expense", "currency": "EGP", "account": "Cash"}
    return as_json(
        transactions=[
            alike
            | {"amount": str(pick.randint(1, 900)), "date": str(today - timedelta(row * 2900 // size))}
            | {"note": f"{thing} at shop {pick.randrange(400)}", "category": _THINGS[thing]}
            for row, thing in enumerate(pick.choices(list(_THINGS), k=size))
        ]
    )


async def milliseconds(work: Awaitable[object]) -> tuple[float, float]:
    """Of CPU in all, and of the loop's CPU without a break."""
    task, began, longest = asyncio.ensure_future(work), time.process_time(), 0.0
    while not task.done():
        before = time.thread_time()
        await asyncio.sleep(0.002)
        longest = max(longest, time.thread_time() - before)
    return 1000 * (time.process_time() - began), 1000 * longest


async def once(intent: Intent, user: Chat) -> tuple[float, float]:
    times = await milliseconds(user.do(intent))
    if isinstance(intent, CorrectEntry):
        await user.do(Undo())
    return times


async def main(url: str) -> None:
    async with Database.open(url) as database:
        assistant = Assistant(Settings(database_url=url), database)
        for size in SIZES:
            user = Chat(assistant)
            await user.upload("daftar.json", book(size))
            print(f"{size:,} entries")
            for name, intent in ASKED.items():
                whole, held = zip(*[await once(intent, user) for _ in range(_RUNS)], strict=True)
                print(f"  {name}: {median(whole):.0f} ms, the loop held {median(held):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chosen_database(folder) as url:
        asyncio.run(main(url))
