"""How long one user waits for others' heavy work: python -m benchmarks.waiting [postgresql] [WORK ...]"""

import asyncio
import json
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta

from aiohttp.test_utils import unused_port
from sqlalchemy import func, select, update

from ai.intents.plans import SetDigest
from benchmarks.history import fill
from benchmarks.load import peak_megabytes
from benchmarks.postgresql import chosen_database
from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.database import Database
from storage.schema.people import users
from storage.schema.plans import digests
from storage.schema.talk import messages
from storage.schema.web import visits
from tests.bot.process import BotProcess
from tests.chat import Chat
from tests.commands.files.books import zipped
from tests.fakes.telegram import FakeTelegram, Person, until

ENTRIES, REMINDERS, GUESTS = 50_000, 600, 100
_PATIENCE = 300  # seconds

# By name. Each function that gives them first prepares the database, before the bot starts.
Works = dict[str, Callable[[], Awaitable[object]]]


async def ask(person: Person, text: str | None = None, **fields: object) -> None:
    before = len(person.received)
    person.send(text, **fields)
    await until(lambda: len(person.received) > before, _PATIENCE)


async def upload(person: Person, name: str, content: bytes) -> None:
    person.telegram.files[name] = content
    await ask(person, document={"file_id": name, "file_name": name, "file_size": len(content)})


async def reminders(telegram: FakeTelegram, database: Database) -> Works:
    assistant, due = Assistant(Settings(), database), datetime.now(UTC) - timedelta(days=2)
    for number in range(1, REMINDERS + 1):
        chat = Chat(assistant, sender=f"telegram:{number}", at=due - timedelta(days=7))
        await chat.say("coffee 5")
        await chat.do(SetDigest(every="week"))
    async with database.write() as connection:
        await connection.execute(update(digests).values(next_due=due.date(), quiet_until=due))
        await connection.execute(update(users).values(timezone="UTC" if due.hour >= 9 else "Etc/GMT-12"))  # past nine
    return {f"{REMINDERS} digests due together": lambda: until(lambda: len(telegram.sent) > REMINDERS, _PATIENCE)}


async def guests(telegram: FakeTelegram, database: Database) -> Works:
    threads = await fill(database)
    async with database.write() as connection:
        await connection.execute(update(messages).values(terms=""))
        for number, thread in enumerate(threads[:GUESTS], 1):
            ended = {
                "id": number,
                "digest": str(number),
                "sent_up_to": 0,
                "expires_at": datetime(2026, 1, 1, tzinfo=UTC),
            }
            await connection.execute(visits.insert(), ended)
            await connection.execute(update(users).where(users.c.id == thread.user.id).values(sender=f"web:{number}"))

    async def expire() -> None:
        while True:
            async with database.read() as connection:
                if not await connection.scalar(select(func.count()).select_from(visits)):
                    return
            await asyncio.sleep(0.2)

    return {f"{GUESTS} guests expire, among a million messages": expire}


async def oversized(telegram: FakeTelegram, database: Database) -> Works:
    row = '{"kind":"expense","amount":"1","currency":"EGP","date":"2026-01-01"}'
    export = zipped({"file": '{"transactions":[' + ",".join([row] * 1_300_000) + "]}"})
    statement = zipped({"file": "Date,Description,Amount\n" + "2026-01-01,Tea,-5\n" * 5_000_000})
    texts = ["paid 50 " + "pin " * 1020, "اشتريت عيش و" * 340, "I went out and paid 50 for lunch, then " * 99]

    async def write_at_length(number: int, text: str) -> None:
        await asyncio.sleep(number // 3 * 0.3)  # some come while others are being read
        await ask(telegram.person(), text)

    return {
        "a zip of 1.3 million entries is refused": lambda: upload(telegram.person(), "a.zip", export),
        "a zip of 5 million rows is refused": lambda: upload(telegram.person(), "b.zip", statement),
        "nine messages of 4,000 characters": lambda: asyncio.gather(*map(write_at_length, range(9), texts * 3)),
    }


async def book(telegram: FakeTelegram, database: Database) -> Works:
    owner, same = telegram.person(), {"kind": "expense", "currency": "EGP", "category": "Pets"}
    rows = [same | {"amount": str(1 + n % 900), "date": f"{2018 + n % 8}-{1 + n % 12:02}-11"} for n in range(ENTRIES)]
    export = json.dumps({"transactions": rows}).encode()

    async def erase() -> None:
        await ask(owner, "/erase")
        await ask(owner, "yes")

    return {
        "a category is added": lambda: ask(owner, "add a category Pets"),
        f"{ENTRIES:,} entries are restored": lambda: upload(owner, "daftar.json", export),
        "their category is renamed": lambda: ask(owner, "rename Pets to Animals"),
        "that is undone": lambda: ask(owner, "/undo"),
        "a question over them": lambda: ask(owner, "how much did I ever spend on pets?"),
        "they are exported": lambda: ask(owner, "/export json"),
        "they are erased": erase,
    }


async def measure(name: str, work: Awaitable[object], telegram: FakeTelegram, pid: int) -> None:
    """Each message is a new person's first, so that no wait is the pacing of their own chat."""
    task, waits, began = asyncio.ensure_future(work), [], time.monotonic()
    while not task.done():
        sent, other = time.monotonic(), telegram.person()
        await ask(other, "coffee 5")
        waits.append(telegram.sent.pop(other.id)[0].at - sent)
        await asyncio.sleep(0.1)
    await task
    took = time.monotonic() - began
    print(f"{name}: {took:.1f} s; another user waits at most {max(waits):.2f} s; peak {peak_megabytes(pid)} MB")


async def main(prepare: Callable[[FakeTelegram, Database], Awaitable[Works]], url: str, folder: str) -> None:
    async with FakeTelegram().serving() as telegram, Database.open(url) as database:
        works = await prepare(telegram, database)
        paced = {"DAFTAR_SEND_RATE": "30", "DAFTAR_LISTEN": f"127.0.0.1:{unused_port()}"}
        async with BotProcess(telegram, url, folder, **paced) as bot:
            await bot.running()
            await ask(first := telegram.person(), "coffee 5")  # a process's first turn loads the vocabulary
            del telegram.sent[first.id]
            for name, work in works.items():
                await measure(name, work(), telegram, bot.process.pid)


if __name__ == "__main__":
    everything = (reminders, guests, oversized, book)
    for chosen in [one for one in everything if one.__name__ in sys.argv] or everything:
        with tempfile.TemporaryDirectory() as scratch, chosen_database(scratch) as database_url:
            asyncio.run(main(chosen, database_url, scratch))
