"""Three workers on a PostgreSQL of their own, killed at random: python -m benchmarks.soak [UPDATES]"""

import asyncio
import sys
import tempfile
import time

from benchmarks.postgresql import own_postgresql
from tests.bot.soak import soak

PEOPLE, KILLS = 100, 10


async def main(updates: int) -> bool:
    with tempfile.TemporaryDirectory() as folder, own_postgresql() as server:
        began = time.perf_counter()
        outcome = await soak(
            server.url,
            folder,
            people=PEOPLE,
            entries=updates // PEOPLE,
            kills=KILLS,
            restart_database=lambda: asyncio.to_thread(server.crash_and_restart),
        )
    print(f"{updates:,} updates, {KILLS} kills, one database crash, {time.perf_counter() - began:.0f} s: {outcome}")
    return bool(outcome.is_sound)


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10_000)))
