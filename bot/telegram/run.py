"""Starts the Telegram bot."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from telegram import Bot, BotCommand, MenuButtonWebApp, WebAppInfo
from telegram.error import TelegramError

from bot.log import log
from bot.operating import slowness
from bot.operating.chores import do_chores
from bot.telegram.access import Gate
from bot.telegram.api import Api, connected, until_telegram_answers
from bot.telegram.channel import TelegramChannel
from bot.telegram.intake import Intake
from bot.telegram.pacing import Pacer
from bot.telegram.polling import poll
from bot.turn.assistant import Assistant
from bot.turn.worker import Worker
from commands.turn.slash import SLASH_COMMANDS
from locales import LANGUAGES
from locales.catalog import template

Work = Coroutine[Any, Any, None]

_GRACE = 5


async def run_bot(assistant: Assistant) -> None:
    """Until it is cancelled."""
    settings, database = assistant.settings, assistant.database
    async with connected(settings, patiently=True) as bot:
        gate = Gate(settings, database)
        if code := await gate.claim_code():
            print(f"Open this link to become the bot's owner: {bot.link}?start={code}", flush=True)
        channel = TelegramChannel(bot, gate, Pacer(settings.send_rate, database), database, settings.app_url)
        worker = Worker(assistant, channel)
        assistant.alerts.connect(lambda: gate.owner, worker.accept)
        slowness.watch(assistant)
        await worker.resume()
        log.info("running as @%s", bot.username)
        try:
            await _side_by_side(
                *_listeners(assistant, bot, Intake(bot, gate, worker, database), worker, channel),
                do_chores(assistant, worker, channel),
                gate.await_owner(),
                _set_menus(bot),
                _set_menu_button(bot, settings.app_url),
            )
        finally:
            await worker.stop(_GRACE)


def _listeners(assistant: Assistant, bot: Api, intake: Intake, worker: Worker, channel: TelegramChannel) -> list[Work]:
    settings = assistant.settings
    if not (settings.listen or settings.webhook_url):
        return [poll(bot, intake, assistant.database)]
    # Only now, as a bot that just polls would start slower for them.
    from bot.operating.server import serve
    from bot.telegram.webhook import Webhook
    from bot.turn.inbox import Inbox

    inbox = Inbox(assistant, worker, channel).route
    if not settings.webhook_url:
        return [poll(bot, intake, assistant.database), serve(assistant, [inbox], telegram=worker)]
    webhook, listening = Webhook(settings.webhook_url, bot, intake), asyncio.Event()
    return [serve(assistant, [webhook.route, inbox], listening, worker), webhook.register(listening)]


async def _side_by_side(*works: Work) -> None:
    """The first failure ends them all, and is raised as it is."""
    try:
        async with asyncio.TaskGroup() as tasks:
            for work in works:
                tasks.create_task(work)
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _set_menus(bot: Bot) -> None:
    for language in LANGUAGES:
        menu = [BotCommand(name, template(language, f"menu.{name}")) for name in SLASH_COMMANDS]
        try:
            await until_telegram_answers(bot.set_my_commands)(
                menu, language_code=None if language == "en" else language
            )
        except TelegramError as error:
            log.warning("the command menu was not set: %s", type(error).__name__)


async def _set_menu_button(bot: Bot, app_url: str | None) -> None:
    """One button serves both languages. With no address, whatever the owner set in BotFather stays."""
    if app_url:
        button = MenuButtonWebApp(" · ".join(template(one, "page.title") for one in LANGUAGES), WebAppInfo(app_url))
        try:
            await until_telegram_answers(bot.set_chat_menu_button)(menu_button=button)
        except TelegramError as error:
            log.warning("the menu button was not set: %s", type(error).__name__)
