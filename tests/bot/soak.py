"""Many people's entries through workers that are killed at random, and a check of what came of them."""

import asyncio
import contextlib
import random
import re
from dataclasses import dataclass
from functools import partial

import aiohttp
from aiohttp.test_utils import unused_port

from tests.bot.process import BotProcess
from tests.fakes.telegram import FakeTelegram, until

_FIRST_AMOUNT = 101
_REPEATED = 0.1
_AHEAD = 5  # of the replies, so that updates keep coming through all the trouble


@dataclass
class Outcome:
    """Counts of entries and of replies, and of the chats where they stand out of order."""

    lost: int = 0
    doubled: int = 0
    unanswered: int = 0
    out_of_order: int = 0
    answered_again: int = 0  # allowed: a worker may die between sending a reply and noting that it did

    @property
    def is_sound(self):
        return not (self.lost or self.doubled or self.unanswered or self.out_of_order)

    def add(self, wanted, booked, answered):
        first_answers = list(dict.fromkeys(answered))
        self.lost += len(set(wanted) - set(booked))
        self.doubled += len(booked) - len(set(booked))
        self.unanswered += len(set(wanted) - set(answered))
        self.out_of_order += booked != sorted(booked) or first_answers != sorted(first_answers)
        self.answered_again += len(answered) - len(first_answers)


async def outcome_of(people, wanted):
    """Each person's last message was /export json."""
    outcome = Outcome()
    for person in people:
        books = await person.exported(1, seconds=300)
        booked = [int(float(entry["amount"])) for entry in books["transactions"]]
        answered = [int(saved[1]) for call in person.received if (saved := re.search(r"Saved: (\d+)", call.text))]
        outcome.add(wanted, booked, answered)
    return outcome


async def soak(database_url, folder, *, people, entries, kills, workers=3, restart_database=None):
    """Telegram posts each chat's updates one by one to any worker, until one confirms, and repeats some."""
    chance, wanted = random.Random(5), range(_FIRST_AMOUNT, _FIRST_AMOUNT + entries)
    addresses = [f"127.0.0.1:{unused_port()}" for _ in range(workers)]
    async with contextlib.AsyncExitStack() as stack:
        telegram = await stack.enter_async_context(FakeTelegram().serving())
        session = await stack.enter_async_context(aiohttp.ClientSession())
        hooked = {"DAFTAR_WEBHOOK_URL": f"http://{addresses[0]}/hook"}
        bots = [BotProcess(telegram, database_url, folder, DAFTAR_LISTEN=address, **hooked) for address in addresses]
        for bot in bots:
            await stack.enter_async_context(bot)
        await until(lambda: len(telegram.called("setWebhook")) == workers, seconds=90)
        session.headers["X-Telegram-Bot-Api-Secret-Token"] = telegram.webhook["secret_token"]
        post = partial(_post, session, partial(chance.choice, addresses))
        crowd = [telegram.person() for _ in range(people)]

        async def talk(person):
            for sent, text in enumerate([*(f"spent {amount} on tea" for amount in wanted), "/export json"]):
                await until(lambda sent=sent: len(person.received) >= sent - _AHEAD, seconds=120, every=0.2)
                await post(update := person.send(text))
                if chance.random() < _REPEATED:
                    await post(update)

        async def answered(share):
            """With no deadline: a chat that stalls ends the soak."""
            await until(lambda: sum(map(len, telegram.sent.values())) >= share * people * entries, None, every=0.02)

        async def kill():
            for share in sorted(chance.uniform(0.05, 0.9) for _ in range(kills)):
                await answered(share)
                await chance.choice(bots).kill_and_restart()

        async def interrupt():
            if restart_database:
                await answered(0.5)
                await restart_database()

        await asyncio.gather(kill(), interrupt(), *map(talk, crowd))
        return await outcome_of(crowd, wanted)


async def _post(session, any_address, update):
    while True:
        with contextlib.suppress(aiohttp.ClientError):
            async with session.post(f"http://{any_address()}/hook", json=update) as response:
                if response.ok:
                    return
        await asyncio.sleep(0.2)
