"""Delivers answers to Telegram."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, Message, ReplyParameters
from telegram.constants import ChatAction, MessageLimit
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError

from bot.channel import Answer, Channel
from bot.incoming import Incoming
from bot.log import log
from bot.patience import until_database_answers
from bot.telegram.access import Gate
from bot.telegram.api import until_telegram_answers
from bot.telegram.courtesy import in_passing
from bot.telegram.pacing import Pacer
from bot.telegram.parts import LONGEST, in_parts
from bot.telegram.updates import address, is_group, message_id, message_ref, telegram_id
from commands.turn import Host
from locales.catalog import template
from storage.database import Database, OutageError
from storage.moved_chats import current_address, move_chat

Send = Callable[..., Awaitable[Message]]

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_BUTTONS_IN_A_ROW = 2
_SHOW_AFTER, _SHOW_EVERY = 0.4, 1.0
_TYPING_LASTS = 4  # of those pauses


class TelegramChannel(Channel):
    name = "telegram"

    def __init__(self, bot: Bot, gate: Gate, pacer: Pacer, database: Database) -> None:
        self._bot, self._gate, self._pacer, self._database = bot, gate, pacer, database
        self._drafts: dict[str, tuple[int, str]] = {}  # the latest that each chat has yet to see

    @until_database_answers
    async def deliver(self, chat: str, turn_id: int, answer: Answer) -> str | None:
        try:
            return await self._deliver(await self._chat_id(chat), turn_id, answer)
        except ChatMigrated as moved:
            async with self._database.write() as connection:
                await move_chat(connection, chat, address(moved.new_chat_id))
            return await self._deliver(moved.new_chat_id, turn_id, answer)
        except InvalidToken:  # revoked: the answer stays stored for a run with a new one
            log.error("Telegram refused TELEGRAM_BOT_TOKEN: copy it again from @BotFather, and restart.")
            return await asyncio.Future[str]()

    async def download(self, file_id: str) -> bytes:
        try:
            file = await until_telegram_answers(self._bot.get_file)(file_id)
            return bytes(await until_telegram_answers(file.download_as_bytearray)())
        except TelegramError:
            raise FileNotFoundError(file_id) from None

    def host(self, incoming: Incoming) -> Host:
        return Host(is_owner=incoming.sender == self._gate.owner, bot_link=self._bot.link)

    @contextlib.asynccontextmanager
    async def working(self, chat: str) -> AsyncIterator[None]:
        showing = asyncio.create_task(self._show_work(chat))
        try:
            yield
        finally:
            showing.cancel()
            self._drafts.pop(chat, None)

    async def draft(self, chat: str, turn_id: int, text: str) -> None:
        if text.strip() and not is_group(telegram_id(chat)):  # Telegram has no drafts there
            self._drafts[chat] = (turn_id, text[-LONGEST:])

    async def _show_work(self, chat: str) -> None:
        """Beside the turn, which never waits for it."""
        await asyncio.sleep(_SHOW_AFTER)
        with contextlib.suppress(TelegramError, OutageError):
            chat_id = await self._chat_id(chat)
            for beat in itertools.count():
                if beat % _TYPING_LASTS == 0:
                    await self._bot.send_chat_action(chat_id, ChatAction.TYPING)
                if draft := self._drafts.pop(chat, None):
                    with contextlib.suppress(BadRequest):
                        await self._bot.send_message_draft(chat_id, *draft)
                await asyncio.sleep(_SHOW_EVERY)

    async def _chat_id(self, chat: str) -> int:
        if is_group(telegram_id(chat)):
            async with self._database.read() as connection:
                chat = await current_address(connection, chat)
        return telegram_id(chat)

    async def _deliver(self, chat_id: int, turn_id: int, answer: Answer) -> str | None:
        if spent := message_id(chat_id, answer.spends):
            in_passing(self._bot.edit_message_reply_markup(chat_id, spent))
        try:
            return await self._send_all(chat_id, turn_id, answer)
        except (Forbidden, BadRequest) as error:
            log.warning("turn %d cannot be delivered: %s", turn_id, type(error).__name__)
            if isinstance(error, BadRequest):
                in_passing(self._bot.send_message(chat_id, template(answer.language, "delivery.refused")))
            return None

    async def _send_all(self, chat_id: int, turn_id: int, answer: Answer) -> str:
        sends = self._sends(answer)
        # In a group with topics, an answer that quotes nothing lands in the general one.
        if is_group(chat_id) and (quoted := message_id(chat_id, answer.quotes or answer.spends)):
            sends[0] = partial(sends[0], reply_parameters=ReplyParameters(quoted, allow_sending_without_reply=True))
        sends[-1] = partial(sends[-1], reply_markup=_keyboard(turn_id, answer))
        sent = [await self._send(send, chat_id) for send in sends]
        return message_ref(chat_id, sent[-1].message_id)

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


def _keyboard(turn_id: int, answer: Answer) -> InlineKeyboardMarkup | None:
    """A button's data only points at its intent, which is stored with the turn."""
    keys = [InlineKeyboardButton(b.label, callback_data=f"{turn_id}:{index}") for index, b in enumerate(answer.buttons)]
    rows = [keys[first : first + _BUTTONS_IN_A_ROW] for first in range(0, len(keys), _BUTTONS_IN_A_ROW)]
    return InlineKeyboardMarkup(rows) if rows else None
