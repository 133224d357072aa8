"""One `daftar run` under load, and what a turn stores: python -m benchmarks.load [postgresql]"""

import asyncio
import os
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.postgresql import chosen_database
from storage.database import Database
from tests.bot.process import BotProcess
from tests.fakes.telegram import FakeTelegram, Person

TALK = ["paid 60 for parking", "اشتريت فاكهة بمية وعشرين", "what did I spend this week?", "اوبر ٨٥", "my balances"]
PEOPLE, ROUNDS = 100, 4
_SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


async def converse(person: Person, rounds: int) -> list[float]:
    """Milliseconds from each message to its reply."""
    waits = []
    for text in TALK * rounds:
        began = time.monotonic()
        waits.append(1000 * ((await person.say(text)).at - began))
    return waits


async def bytes_in(url: str) -> int:
    async with Database.open(url) as database, database.read() as connection:
        return int((await connection.exec_driver_sql(_SIZE[connection.dialect.name])).scalar_one())


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


async def main(url: str, folder: str) -> None:
    began = time.monotonic()
    async with FakeTelegram().serving() as telegram, BotProcess(telegram, url, folder) as bot:
        await bot.running()
        pid, first = bot.process.pid, await telegram.person().say(TALK[0])
        print(f"from start to the first reply: {first.at - began:.2f} s")
        alone = await converse(telegram.person(), 40)
        print(f"one user: median {statistics.median(alone):.1f} ms, p95 {statistics.quantiles(alone, n=20)[-1]:.1f} ms")

        turns, size, cpu, began = PEOPLE * ROUNDS * len(TALK), await bytes_in(url), cpu_seconds(pid), time.monotonic()
        await asyncio.gather(*(converse(telegram.person(), ROUNDS) for _ in range(PEOPLE)))
        print(f"{PEOPLE} users at once: {turns / (time.monotonic() - began):.0f} turns a second")
        print(f"a turn: {1000 * (cpu_seconds(pid) - cpu) / turns:.1f} ms of the bot's CPU")
        print(f"a turn: {(await bytes_in(url) - size) / turns:.0f} bytes stored")
        print(f"peak memory: {peak_megabytes(pid)} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chosen_database(scratch) as database_url:
        asyncio.run(main(database_url, scratch))
