"""How long a big statement takes in and out, and how long another user waits for an answer meanwhile.

python -m benchmarks.importing [ROWS]
"""

import asyncio
import random
import resource
import string
import sys
import tempfile
import time
from collections.abc import Coroutine
from datetime import date, timedelta
from statistics import median

from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.database import Database
from tests.chat import Chat
from tests.commands.files.books import zipped

_PAUSE = 0.5  # seconds between the other user's messages


def statement(rows: int) -> bytes:
    """Of 500 shops, and with a reference that makes every description unlike the rest."""
    chance = random.Random(1)
    shops = ["SEOUDI MARKET", "CAREEM RIDE", "صيدلية النور", "مطعم البيك"] * 125
    shops = [f"{shop} {''.join(chance.choices(string.ascii_uppercase, k=7))}" for shop in shops]
    lines = (
        f"{date(2018, 1, 1) + timedelta(row * 2900 // rows)},POS {chance.choice(shops)} {row:09},-{1 + row % 900}.25"
        for row in range(rows)
    )
    return "\n".join(["Date,Description,Amount", *lines]).encode()


async def measure(name: str, work: Coroutine[None, None, str], other: Chat) -> None:
    began, busy, waits = time.perf_counter(), time.process_time(), []
    task = asyncio.create_task(work)
    while not task.done():
        due = time.perf_counter() + _PAUSE
        await asyncio.wait([task], timeout=_PAUSE)
        due = min(due, time.perf_counter())
        await other.say("coffee 20")
        waits.append(time.perf_counter() - due)
    print(
        f"{name}: {time.perf_counter() - began:.1f} s, CPU {time.process_time() - busy:.1f} s;",
        f"the other user waits {median(waits):.2f} s, at worst {max(waits):.2f} s;",
        f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB;",
        task.result().partition("\n")[0],
    )


async def main(rows: int, url: str) -> None:
    async with Database.open(url) as database:
        assistant = Assistant(Settings(database_url=url), database)
        user, other, newcomer = Chat(assistant), Chat(assistant), Chat(assistant)
        content = statement(rows)
        await other.say("coffee 20")
        await measure("import", user.upload("a.csv", content), other)
        await measure("the same file again", user.upload("a.csv", content), other)
        await measure("export", user.say("/export json"), other)
        export = zipped({"a.json": user.answers[-1].file.content})  # one this large is past the limit on files
        await measure("restore", newcomer.upload("a.zip", export), other)
        await measure("undo", user.say("/undo"), other)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 50_000, f"sqlite:///{folder}/daftar.db"))
