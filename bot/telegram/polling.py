"""Long polling. python-telegram-bot's own loop confirms updates while they are only in memory."""

from telegram import Bot

from bot.telegram.channel import until_telegram_answers
from bot.telegram.intake import Intake
from bot.telegram.updates import KINDS
from bot.worker import until_database_answers

_WAIT = 25


async def poll(bot: Bot, intake: Intake) -> None:
    await until_telegram_answers(bot.delete_webhook)()
    fetch, store = until_telegram_answers(bot.get_updates), until_database_answers(intake.store)
    offset = None
    while True:
        # Asking from an offset confirms all below it. After an idle week ids restart, perhaps lower, so none is kept.
        updates = await fetch(offset=offset, timeout=_WAIT, allowed_updates=KINDS)
        await store(updates)
        offset = updates[-1].update_id + 1 if updates else None
