"""Updates that Telegram posts. A 200 confirms one, so it is stored first."""

import asyncio
import hmac
from urllib.parse import urlsplit

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest

from bot.settings import SetupError
from bot.telegram.api import KINDS, until_telegram_answers
from bot.telegram.intake import Intake


class Webhook:
    def __init__(self, url: str, bot: Bot, intake: Intake) -> None:
        self._url, self._bot, self._intake = url, bot, intake
        # Derived from the token, so that all workers agree on it with nothing more to set.
        self._secret = hmac.new(bot.token.encode(), b"webhook", "sha256").hexdigest()
        self.route = web.post(urlsplit(url).path or "/", self._receive)

    async def register(self, listening: asyncio.Event) -> None:
        """Updates that wait at Telegram are kept, here as when polling starts."""
        await listening.wait()
        set_webhook = until_telegram_answers(self._bot.set_webhook)
        try:
            await set_webhook(self._url, allowed_updates=KINDS, secret_token=self._secret)
        except BadRequest as error:
            raise SetupError(f"Telegram refused DAFTAR_WEBHOOK_URL ({error.message}).") from None

    async def _receive(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            raise web.HTTPForbidden
        try:
            update = await request.json()  # a body past the server's limit gets a 413 here
        except ValueError:
            raise web.HTTPBadRequest from None
        if not isinstance(update, dict):
            raise web.HTTPBadRequest
        await self._intake.store([update])  # an outage is a 503, and Telegram sends it again
        return web.Response()
