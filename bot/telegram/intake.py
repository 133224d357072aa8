"""Takes updates in. Only what is stored may be confirmed to Telegram."""

import asyncio
import contextlib
from collections.abc import Awaitable, Sequence

from telegram import Bot, Update
from telegram.error import TelegramError

from bot.incoming import Incoming
from bot.telegram.access import Gate
from bot.telegram.updates import address, incoming_from, telegram_id
from bot.worker import Worker
from locales.catalog import template
from storage.database import Database
from storage.threads import move_chat


class Intake:
    def __init__(self, bot: Bot, gate: Gate, worker: Worker, database: Database) -> None:
        self._bot, self._gate, self._worker, self._database = bot, gate, worker, database
        self._courtesies: set[asyncio.Task[None]] = set()

    async def store(self, updates: Sequence[Update]) -> None:
        await self._worker.accept([incoming for update in updates if (incoming := await self._admitted(update))])
        for update in updates:
            if update.callback_query:
                self._in_passing(self._bot.answer_callback_query(update.callback_query.id))

    async def _admitted(self, update: Update) -> Incoming | None:
        if (message := update.message) and (message.migrate_to_chat_id or message.migrate_from_chat_id):
            old, new = message.migrate_from_chat_id or message.chat_id, message.migrate_to_chat_id or message.chat_id
            async with self._database.write() as connection:
                await move_chat(connection, address(old), address(new))
            return None
        incoming = incoming_from(update, self._bot.bot)
        admitted = incoming and await self._gate.admit(incoming)
        if incoming and not admitted and incoming.text.startswith("/start"):
            self._in_passing(
                self._bot.send_message(telegram_id(incoming.chat), template(incoming.language, "access.private"))
            )
        return admitted

    def _in_passing(self, call: Awaitable[object]) -> None:
        """Nothing waits for it, and nothing is lost if it fails."""

        async def attempt() -> None:
            with contextlib.suppress(TelegramError):
                await call

        task = asyncio.create_task(attempt())
        self._courtesies.add(task)
        task.add_done_callback(self._courtesies.discard)
