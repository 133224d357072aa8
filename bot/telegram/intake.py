"""Takes updates in. Only what is stored may be confirmed to Telegram."""

from collections.abc import Sequence
from functools import lru_cache

from telegram import Bot
from telegram.error import TelegramError

from bot.log import log_failure
from bot.telegram.access import Gate
from bot.telegram.api import RawUpdate
from bot.telegram.courtesy import in_passing
from bot.telegram.joining import greet_group
from bot.telegram.updates import address, incoming_from, is_group, message_ref, telegram_id
from bot.telegram.wire import Message, Reaction, Update, User
from bot.turn.incoming import Incoming
from bot.turn.worker import Worker
from locales import Language
from locales.catalog import template
from locales.detection import language_of
from storage.books.membership import note_leaving
from storage.database import Database, OutageError
from storage.service import queue
from storage.service.moved_chats import first_address, move_chat
from storage.service.stats import set_reaction


class Intake:
    def __init__(self, bot: Bot, gate: Gate, worker: Worker, database: Database) -> None:
        self._bot, self._gate, self._worker, self._database = bot, gate, worker, database
        # Once each, so that a stranger cannot use up the bot's limit on sending.
        self._turn_away = lru_cache(maxsize=1000)(self._say)

    async def store(self, updates: Sequence[RawUpdate]) -> None:
        """After an OutageError, it is safe to store the same updates again."""
        await self._worker.accept([incoming for update in updates if (incoming := await self._taken(update))])
        for update in updates:
            if query := update.get("callback_query"):
                in_passing(self._bot.answer_callback_query(query.get("id")))

    async def _taken(self, raw: RawUpdate) -> Incoming | None:
        """An update that cannot be read is dropped: Telegram would offer it again, ahead of all the others."""
        try:
            return await self._take(Update.model_validate(raw))
        except OutageError:
            raise
        except Exception as error:
            log_failure("reading an update", error)
            return None

    async def _take(self, update: Update) -> Incoming | None:
        if (message := update.message) and (message.migrate_to_chat_id or message.migrate_from_chat_id):
            await self._note_move(message)
        elif message and message.left_chat_member:
            await self._note_leaving(message, message.left_chat_member)
        elif update.message_reaction:
            await self._note_reaction(update.message_reaction)
        elif (change := update.my_chat_member) and change.is_joining_a_group:
            if await self._gate.knows(address(change.sender.id)):
                in_passing(greet_group(self._bot, change))
        elif incoming := incoming_from(update, self._bot):
            return await self._admitted(incoming)
        return None

    async def _admitted(self, incoming: Incoming) -> Incoming | None:
        if admitted := await self._gate.admit(incoming):
            if await self._is_pressed_anonymously(admitted):
                admitted.sender = admitted.chat
            admitted.chat = await self._address(telegram_id(admitted.chat))
        elif incoming.shared and incoming.sender == incoming.chat:
            self._turn_away(incoming.chat, incoming.topic, language_of(incoming.text) or "en", "access.anonymous")
        elif incoming.text.startswith("/start") and not incoming.shared:
            self._turn_away(incoming.chat, incoming.topic, incoming.language, "access.private")
        return admitted

    async def _is_pressed_anonymously(self, incoming: Incoming) -> bool:
        """An anonymous admin writes as the group, but presses the answer's button as themselves."""
        if not (incoming.press and incoming.shared):
            return False
        async with self._database.glance() as connection:
            if await queue.sender_of(connection, incoming.press.turn_id) != incoming.chat:
                return False
        try:
            chat, user = telegram_id(incoming.chat), telegram_id(incoming.sender)
            return bool(getattr(await self._bot.get_chat_member(chat, user, read_timeout=2), "is_anonymous", False))
        except TelegramError:
            return False

    async def _address(self, chat_id: int) -> str:
        if not is_group(chat_id):
            return address(chat_id)
        async with self._database.glance() as connection:
            return await first_address(connection, address(chat_id))

    async def _note_move(self, message: Message) -> None:
        """Telegram tells of it in both chats, in either order."""
        old, new = message.migrate_from_chat_id or message.chat.id, message.migrate_to_chat_id or message.chat.id
        async with self._database.write() as connection:
            await move_chat(connection, address(old), address(new))

    async def _note_leaving(self, message: Message, user: User) -> None:
        chat, sender = await self._address(message.chat.id), None if user.id == self._bot.id else address(user.id)
        async with self._database.write() as connection:
            await note_leaving(connection, chat, sender, message.date)

    async def _note_reaction(self, reaction: Reaction) -> None:
        if reaction.user and await self._gate.knows(address(reaction.user.id)):
            chat, ref = await self._address(reaction.chat.id), message_ref(reaction.chat.id, reaction.message_id)
            emoji = next((new.emoji for new in reaction.new_reaction if new.emoji), None)
            async with self._database.write() as connection:
                await set_reaction(connection, chat, ref, emoji)

    def _say(self, chat: str, topic: int | None, language: Language, key: str) -> None:
        in_passing(self._bot.send_message(telegram_id(chat), template(language, key), message_thread_id=topic))
