"""Delivers answers to Telegram."""

import asyncio
import contextlib
import hmac
import itertools
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlencode

from telegram import InputFile
from telegram.constants import ChatAction, MessageLimit
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError

from bot.log import log
from bot.patience import until_database_answers
from bot.telegram.access import Gate
from bot.telegram.api import Api, until_telegram_answers
from bot.telegram.courtesy import in_passing
from bot.telegram.pacing import Pacer
from bot.telegram.parts import LONGEST, in_parts
from bot.telegram.updates import address, is_group, message_id, message_ref, telegram_id
from bot.turn.channel import Answer, Channel
from bot.turn.incoming import Incoming
from commands.turn import Host
from locales.catalog import template
from storage.database import Database, OutageError
from storage.service.moved_chats import current_address, move_chat

Fields = dict[str, Any]  # of a call to the Bot API

_NO_PREVIEW = {"is_disabled": True}
_BUTTONS_IN_A_ROW = 2
_SHOW_AFTER, _SHOW_EVERY = 0.4, 1.0
_TYPING_LASTS = 4  # of those pauses


class TelegramChannel(Channel):
    name = "telegram"

    def __init__(self, bot: Api, gate: Gate, pacer: Pacer, database: Database, app_url: str | None = None) -> None:
        self._app_url = app_url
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
        return Host(
            is_owner=incoming.sender == self._gate.owner,
            bot_link=self._bot.link,
            has_app=bool(self._app_url),
            seal=self._seal,
        )

    def _seal(self, seed: str) -> str:
        return hmac.new(self._bot.token.encode(), f"inbox {seed}".encode(), "sha256").hexdigest()[:32]

    async def may_remind(self, event: Incoming) -> bool:
        """A group keeps the reminders that were set by someone who is shut out."""
        return event.shared or await self._gate.knows(event.sender)

    @contextlib.asynccontextmanager
    async def working(self, incoming: Incoming) -> AsyncIterator[None]:
        showing: asyncio.TimerHandle | asyncio.Task[None]

        def show() -> None:
            nonlocal showing
            showing = asyncio.create_task(self._show_work(incoming.chat, incoming.topic))

        # Most turns end before it is due, and so cost no task.
        showing = asyncio.get_running_loop().call_later(_SHOW_AFTER, show)
        try:
            yield
        finally:
            showing.cancel()
            self._drafts.pop(incoming.chat, None)

    async def draft(self, chat: str, turn_id: int, text: str) -> None:
        if text.strip() and not is_group(telegram_id(chat)):  # Telegram has no drafts there
            self._drafts[chat] = (turn_id, text[-LONGEST:])

    async def _show_work(self, chat: str, topic: int | None) -> None:
        """Beside the turn, which never waits for it."""
        with contextlib.suppress(TelegramError, OutageError):
            chat_id = await self._chat_id(chat)
            for beat in itertools.count():
                if beat % _TYPING_LASTS == 0:
                    await self._bot.send_chat_action(chat_id, ChatAction.TYPING, message_thread_id=topic)
                if draft := self._drafts.pop(chat, None):
                    with contextlib.suppress(BadRequest):
                        await self._bot.send_message_draft(chat_id, *draft, message_thread_id=topic)
                await asyncio.sleep(_SHOW_EVERY)

    async def _chat_id(self, chat: str) -> int:
        if is_group(telegram_id(chat)):
            async with self._database.glance() as connection:
                chat = await current_address(connection, chat)
        return telegram_id(chat)

    async def _deliver(self, chat_id: int, turn_id: int, answer: Answer) -> str | None:
        if spent := message_id(chat_id, answer.spends):
            in_passing(self._bot.edit_message_reply_markup(chat_id, spent))
        if secret := message_id(chat_id, answer.removes):
            in_passing(self._bot.delete_message(chat_id, secret))
        try:
            return await self._send_all(chat_id, turn_id, answer)
        except (Forbidden, BadRequest) as error:
            log.warning("turn %d cannot be delivered: %s", turn_id, type(error).__name__)
            if isinstance(error, BadRequest):
                text = template(answer.language, "delivery.refused")
                in_passing(self._bot.send_message(chat_id, text, message_thread_id=answer.topic))
            return None

    async def _send_all(self, chat_id: int, turn_id: int, answer: Answer) -> str:
        messages = _messages(answer)
        if is_group(chat_id) and (quoted := message_id(chat_id, answer.quotes or answer.spends)):
            messages[0]["reply_parameters"] = {"message_id": quoted, "allow_sending_without_reply": True}
        if answer.is_quiet:
            messages = [message | {"disable_notification": True} for message in messages]
        messages[-1]["reply_markup"] = _keyboard(turn_id, answer, None if is_group(chat_id) else self._app_url)
        sent = [await self._send_to_topic(chat_id, answer.topic, message) for message in messages]
        return message_ref(chat_id, sent[-1])

    async def _send_to_topic(self, chat_id: int, topic: int | None, message: Fields) -> int:
        """Or to the chat itself, if the topic has been closed or deleted, as it may be long before a reminder."""
        try:
            return await self._send(chat_id, message | {"message_thread_id": topic})
        except BadRequest:
            if topic is None:
                raise
        return await self._send(chat_id, message | {"reply_parameters": None})

    @until_telegram_answers
    async def _send(self, chat_id: int, message: Fields) -> int:
        await self._pacer.wait(chat_id)
        return await self._bot.send(chat_id=chat_id, **message)


def _messages(answer: Answer) -> list[Fields]:
    parts = in_parts(answer.text, answer.language)
    texts: list[Fields] = [
        {"method": "sendMessage", "text": part, "link_preview_options": _NO_PREVIEW} for part in parts
    ]
    if (file := answer.file) is None:
        return texts
    method, field = ("sendPhoto", "photo") if file.kind == "picture" else ("sendDocument", "document")
    upload: Fields = {"method": method, field: InputFile(file.content, filename=file.name)}
    fits = len(parts) == 1 and len(parts[0]) <= MessageLimit.CAPTION_LENGTH
    return [upload | {"caption": parts[0]}] if fits else [upload, *texts]


def _keyboard(turn_id: int, answer: Answer, app_url: str | None) -> Fields | None:
    """A button's data only points at its intent, which is stored with the turn."""
    keys: list[Fields] = [
        {"text": b.label, "callback_data": f"{turn_id}:{index}"} for index, b in enumerate(answer.buttons)
    ]
    if app_url and answer.screen:
        url = f"{app_url}?{urlencode({'open': answer.screen})}"
        keys.append({"text": template(answer.language, "page.open_in_books"), "web_app": {"url": url}})
    rows = [keys[first : first + _BUTTONS_IN_A_ROW] for first in range(0, len(keys), _BUTTONS_IN_A_ROW)]
    return {"inline_keyboard": rows} if rows else None
