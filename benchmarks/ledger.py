"""The CPU time of the books' operations, each with its Undo, in a small book and a large one.

python -m benchmarks.ledger [ENTRIES]
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from datetime import date, timedelta
from statistics import median

from ai.intents.accounts import SetBalance
from ai.intents.entries import CorrectEntry, DeleteEntry, RecordEntry, RemoveCategory, RenameCategory, Undo
from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.books.bulk import Change
from storage.database import Database
from storage.schema.books import entries
from tests.chat import WEDNESDAY, Chat
from tests.commands.files.books import as_json
from tests.storage.books.ledger import ledger_of

_RUNS = 5
_YESTERDAY = WEDNESDAY.date() - timedelta(1)


def book(size: int) -> bytes:
    """Over eight years, in one account and one category."""
    alike = {"kind": "expense", "amount": "9.25", "currency": "EGP", "category": "Pets", "account": "Cash"}
    days = (date(2018, 1, 1) + timedelta(row * 2900 // size) for row in range(size))
    return as_json(transactions=[alike | {"date": str(day), "note": f"shop {day.day}"} for day in days])


async def cpu(work: Awaitable[object]) -> float:
    began = time.process_time()
    await work
    return 1000 * (time.process_time() - began)


async def measure(user: Chat) -> None:
    async def for_all(change: Change | None) -> None:
        async with ledger_of(user) as ledger:
            spending = entries.c.kind == "expense"
            await (ledger.change(spending, change) if change else ledger.delete(spending))

    await user.do(SetBalance(balance=100))
    await user.do(RecordEntry(amount=5))
    operations: dict[str, Callable[[], Awaitable[object]]] = {
        "an entry": lambda: user.do(RecordEntry(amount=5, note="tea", category="food")),
        "an entry before a stated balance": lambda: user.do(RecordEntry(amount=5, date=_YESTERDAY)),
        "a correction": lambda: user.do(CorrectEntry(target={"latest": True}, amount=6)),
        "a deletion": lambda: user.do(DeleteEntry(target={"latest": True})),
        "stating a balance": lambda: user.do(SetBalance(balance=50)),
        "renaming the category": lambda: user.do(RenameCategory(category="Pets", name="Cats")),
        "removing the category": lambda: user.do(RemoveCategory(category="Pets")),
        "tagging all": lambda: for_all(Change(add_tags=["home"])),
        "deleting all": lambda: for_all(None),
    }
    for name, operation in operations.items():
        times = [(await cpu(operation()), await cpu(user.do(Undo()))) for _ in range(_RUNS)]
        print(f"  {name}: {median(done for done, _ in times):.1f} ms; Undo {median(undo for _, undo in times):.1f} ms")


async def main(largest: int, url: str) -> None:
    async with Database.open(url) as database:
        assistant = Assistant(Settings(database_url=url), database)
        for size in (100, largest):
            user = Chat(assistant)
            await user.upload("daftar.json", book(size))
            print(f"{size:,} entries")
            await measure(user)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 50_000, f"sqlite:///{folder}/daftar.db"))
