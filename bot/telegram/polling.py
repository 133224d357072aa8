"""Long polling. python-telegram-bot's own loop confirms updates while they are only in memory."""

import asyncio

from telegram.error import Conflict

from bot.log import log
from bot.patience import until_database_answers
from bot.telegram.api import Api, until_telegram_answers
from bot.telegram.intake import Intake
from storage.database import Database
from storage.service.workers import lease

_AFTER_CONFLICT = 5
_STANDING_BY = 1


async def poll(bot: Api, intake: Intake, database: Database) -> None:
    await until_telegram_answers(bot.delete_webhook)()
    while True:
        await _become_poller(database)
        try:
            await _keep_fetching(bot, intake)
        except Conflict:
            log.warning("another program takes this bot's updates, by polling or by a webhook: stop one of the two")
            await asyncio.sleep(_AFTER_CONFLICT)


async def _keep_fetching(bot: Api, intake: Intake) -> None:
    fetch, store = until_telegram_answers(bot.raw_updates), until_database_answers(intake.store)
    offset = None
    while True:
        # Asking from an offset confirms all below it. After an idle week ids restart, perhaps lower, so none is kept.
        updates = await fetch(offset)
        await store(updates)
        offset = updates[-1]["update_id"] + 1 if updates else None


@until_database_answers
async def _become_poller(database: Database) -> None:
    """Telegram allows one. Other workers stand by until it dies."""
    while database.worker_id:
        async with database.write() as connection:
            if await lease(connection, "polling", database.worker_id):
                return
        await asyncio.sleep(_STANDING_BY)
