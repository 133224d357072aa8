"""Starts the Telegram bot."""

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator

from telegram import Bot, BotCommand
from telegram.error import InvalidToken, TelegramError

from bot.assistant import Assistant
from bot.chores import do_chores
from bot.log import log
from bot.settings import Settings, SetupError
from bot.telegram.access import Gate
from bot.telegram.channel import TelegramChannel
from bot.telegram.intake import Intake
from bot.telegram.pacing import Pacer
from bot.telegram.polling import poll
from bot.telegram.transport import AiohttpRequest
from bot.worker import Worker
from commands.slash import SLASH_COMMANDS
from locales import LANGUAGES
from locales.catalog import template

_GRACE = 5


async def run_bot(assistant: Assistant) -> None:
    """Until it is cancelled."""
    settings, database = assistant.settings, assistant.database
    async with connected(settings) as bot:
        gate = Gate(settings, database)
        if code := await gate.claim_code():
            print(f"Open this link to become the bot's owner: {bot.link}?start={code}", flush=True)
        worker = Worker(assistant, TelegramChannel(bot, gate, Pacer(settings.send_rate)))
        assistant.alerts.connect(lambda: gate.owner, worker.accept)
        await worker.resume()
        log.info("running as @%s", bot.username)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(poll(bot, Intake(bot, gate, worker, database)))
                tasks.create_task(do_chores(assistant, worker, TelegramChannel.name))
                tasks.create_task(_set_menus(bot))
        finally:
            await worker.stop(_GRACE)


@contextlib.asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Bot]:
    token = settings.telegram_bot_token.get_secret_value().strip() if settings.telegram_bot_token else ""
    if not re.fullmatch(r"\d+:[\w-]+", token):
        raise SetupError(
            "Set TELEGRAM_BOT_TOKEN to the token that @BotFather gave you, or try `daftar chat` without one."
        )
    url, request = settings.telegram_api_url.rstrip("/"), AiohttpRequest()
    bot = Bot(token, f"{url}/bot", f"{url}/file/bot", request=request, get_updates_request=request)
    try:
        await bot.initialize()
        yield bot
    except InvalidToken:
        raise SetupError("Telegram refused TELEGRAM_BOT_TOKEN: copy it again from @BotFather.") from None
    except TelegramError as error:
        raise SetupError(f"Cannot reach Telegram at {url} ({error.message}): check the network.") from None
    finally:
        await request.shutdown()


async def _set_menus(bot: Bot) -> None:
    for language in LANGUAGES:
        menu = [BotCommand(name, template(language, f"menu.{name}")) for name in SLASH_COMMANDS]
        try:
            await bot.set_my_commands(menu, language_code=None if language == "en" else language)
        except TelegramError as error:
            log.warning("the command menu was not set: %s", type(error).__name__)
