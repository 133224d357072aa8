"""Delivers answers to Telegram."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta
from functools import partial

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, Message
from telegram.constants import ChatAction, MessageLimit
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError
from tenacity import RetryCallState, retry, retry_if_exception, wait_exponential

from bot.channel import Answer, Channel
from bot.incoming import Incoming
from bot.log import log
from bot.telegram.access import Gate
from bot.telegram.pacing import Pacer
from bot.telegram.parts import in_parts
from bot.telegram.updates import telegram_id
from commands.turn import Host

Send = Callable[..., Awaitable[Message]]

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_BUTTONS_IN_A_ROW = 2
_TYPING_AFTER, _TYPING_LASTS = 0.4, 4.5


def _pause(attempt: RetryCallState) -> float:
    error = attempt.outcome and attempt.outcome.exception()
    if isinstance(error, RetryAfter):
        wait = error.retry_after
        return wait.total_seconds() if isinstance(wait, timedelta) else wait
    return wait_exponential(multiplier=0.5, max=30)(attempt)


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, TelegramError) and not isinstance(error, BadRequest | Forbidden | ChatMigrated)


until_telegram_answers = retry(
    retry=retry_if_exception(_may_pass),
    wait=_pause,
    before_sleep=lambda attempt: log.warning("Telegram is busy or away; trying again"),
)


class TelegramChannel(Channel):
    name = "telegram"

    def __init__(self, bot: Bot, gate: Gate, pacer: Pacer) -> None:
        self._bot, self._gate, self._pacer = bot, gate, pacer

    async def deliver(self, chat: str, turn_id: int, answer: Answer) -> str | None:
        chat_id = telegram_id(chat)
        *first, last = self._sends(answer)
        try:
            for send in first:
                await self._send(send, chat_id)
            sent = await self._send(partial(last, reply_markup=_keyboard(turn_id, answer)), chat_id)
        except ChatMigrated as moved:
            return await self.deliver(f"{self.name}:{moved.new_chat_id}", turn_id, answer)
        except (Forbidden, BadRequest) as error:
            log.warning("turn %d cannot be delivered: %s", turn_id, type(error).__name__)
            return None
        return str(sent.message_id)

    @until_telegram_answers
    async def download(self, file_id: str) -> bytes:
        return bytes(await (await self._bot.get_file(file_id)).download_as_bytearray())

    def host(self, incoming: Incoming) -> Host:
        return Host(is_owner=incoming.sender == self._gate.owner, bot_link=self._bot.link)

    @contextlib.asynccontextmanager
    async def working(self, chat: str) -> AsyncIterator[None]:
        typing = asyncio.create_task(self._keep_typing(telegram_id(chat)))
        try:
            yield
        finally:
            typing.cancel()

    def _sends(self, answer: Answer) -> list[Send]:
        parts = in_parts(answer.text, answer.language)
        texts: list[Send] = [
            partial(self._bot.send_message, text=part, link_preview_options=_NO_PREVIEW) for part in parts
        ]
        if (file := answer.file) is None:
            return texts
        send_file: Send = (
            partial(self._bot.send_photo, photo=file.content, filename=file.name)
            if file.kind == "picture"
            else partial(self._bot.send_document, document=file.content, filename=file.name)
        )
        fits = len(parts) == 1 and len(parts[0]) <= MessageLimit.CAPTION_LENGTH
        return [partial(send_file, caption=parts[0])] if fits else [send_file, *texts]

    @until_telegram_answers
    async def _send(self, send: Send, chat_id: int) -> Message:
        await self._pacer.wait(chat_id)
        return await send(chat_id=chat_id)

    async def _keep_typing(self, chat_id: int) -> None:
        await asyncio.sleep(_TYPING_AFTER)
        with contextlib.suppress(TelegramError):
            while True:
                await self._bot.send_chat_action(chat_id, ChatAction.TYPING)
                await asyncio.sleep(_TYPING_LASTS)


def _keyboard(turn_id: int, answer: Answer) -> InlineKeyboardMarkup | None:
    """A button's data only points at its intent, which is stored with the turn."""
    keys = [InlineKeyboardButton(b.label, callback_data=f"{turn_id}:{index}") for index, b in enumerate(answer.buttons)]
    rows = [keys[first : first + _BUTTONS_IN_A_ROW] for first in range(0, len(keys), _BUTTONS_IN_A_ROW)]
    return InlineKeyboardMarkup(rows) if rows else None
