"""The way to the Bot API, and patience with it."""

import contextlib
import os
import re
from collections.abc import AsyncIterator
from datetime import timedelta
from typing import Any, cast

from telegram import Bot, Update
from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError

from bot.patience import Patience, backoff
from bot.settings import Settings, SetupError
from bot.telegram.transport import AiohttpRequest, CertificateError, NotTelegramError

RawUpdate = dict[str, Any]

KINDS = (Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY, Update.MESSAGE_REACTION, Update.MY_CHAT_MEMBER)
_LONG_POLL = 25

os.environ["PTB_TIMEDELTA"] = "true"  # or the library warns whenever `retry_after` is read


class Api(Bot):
    async def raw_updates(self, offset: int | None) -> list[RawUpdate]:
        """Unparsed, since one update that the library cannot read would otherwise hold back all the others."""
        asked = {"offset": offset, "timeout": _LONG_POLL, "allowed_updates": KINDS}
        updates = await self._post("getUpdates", asked, read_timeout=_LONG_POLL + 10)
        return list(updates)

    async def send(self, method: str, **fields: Any) -> int:
        """The new message's id. The library's own methods would build objects for all that goes out and comes back."""
        return int((await self._post(method, fields))["message_id"])


def _pause(error: Exception, failures: int) -> float | None:
    if isinstance(error, RetryAfter):
        return cast(timedelta, error.retry_after).total_seconds()
    lasting = BadRequest | Forbidden | ChatMigrated | Conflict | InvalidToken
    return backoff(failures) if isinstance(error, TelegramError) and not isinstance(error, lasting) else None


def _trouble(error: Exception) -> str:
    return str(error) if isinstance(error, CertificateError) else "Telegram is busy or away"


until_telegram_answers = Patience(_trouble, _pause)


@contextlib.asynccontextmanager
async def connected(settings: Settings, *, patiently: bool = False) -> AsyncIterator[Api]:
    """`patiently` waits for a network that is down."""
    token = settings.telegram_bot_token.get_secret_value().strip() if settings.telegram_bot_token else ""
    if not token:
        raise SetupError(
            "Set TELEGRAM_BOT_TOKEN to the token that @BotFather gave you, or try `daftar chat` without one."
        )
    if not re.fullmatch(r"\d+:[\w-]+", token):
        raise SetupError("TELEGRAM_BOT_TOKEN should look like 123456:ABC…: copy it again from @BotFather.")
    url = settings.telegram_api_url.rstrip("/")
    request = AiohttpRequest(url)
    bot = Api(token, f"{url}/bot", f"{url}/file/bot", request=request, get_updates_request=request)
    try:
        await (until_telegram_answers(_greet) if patiently else _greet)(bot, url)
        yield bot
    except InvalidToken:
        raise SetupError("Telegram refused TELEGRAM_BOT_TOKEN: copy it again from @BotFather.") from None
    except TelegramError as error:
        raise SetupError(f"Cannot reach Telegram at {url} ({error.message}): check the network.") from None
    finally:
        await request.shutdown()


async def _greet(bot: Api, url: str) -> None:
    """A bad certificate, or an address that never was Telegram's, is a wrong setup. Later on, each is waited out."""
    try:
        await bot.initialize()
    except CertificateError as error:
        raise SetupError(f"{error}.") from None
    except (NotTelegramError, BadRequest, TypeError, AttributeError):  # the last two for a result that is no user
        raise SetupError(f"What answers at {url} is not Telegram: check TELEGRAM_API_URL and any proxy.") from None
