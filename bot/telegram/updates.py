"""Telegram's updates as `Incoming`."""

import mimetypes
import re
from datetime import UTC, datetime
from typing import Any

from telegram import Bot
from telegram.constants import ChatType

from bot.telegram.wire import Message, Quoted, Update, User
from bot.turn.incoming import Incoming, Press, Upload


def address(telegram_id: int | str) -> str:
    return f"telegram:{telegram_id}"


def telegram_id(chat: str) -> int:
    return int(chat.partition(":")[2])


def is_group(chat_id: int) -> bool:
    return chat_id < 0


def message_ref(chat_id: int, number: int) -> str:
    """A group numbers its messages anew when it becomes a supergroup, so there the chat's id is a part of it."""
    return f"{chat_id}/{number}" if is_group(chat_id) else str(number)


def message_id(chat_id: int, ref: str | None) -> int | None:
    """None unless the message is in that very chat."""
    number = int(ref.rpartition("/")[2]) if ref else None
    return number if number and ref == message_ref(chat_id, number) else None


def incoming_from(update: Update, me: Bot) -> Incoming | None:
    """None if it is not for Daftar."""
    if (query := update.callback_query) and query.message and (press := _press(query.data, query.message)):
        # A press has no date of its own. It gets whole seconds, as messages have, or the next one could sort before it.
        now = datetime.now(UTC).replace(microsecond=0)
        return _incoming(update, query.message, query.sender, at=now, press=press)
    message = update.message or update.edited_message
    if message is None or (author := message.author) is None or message.is_notice or not _is_addressed(message, me):
        return None
    if update.edited_message and not message.words:  # a live location that moved, or a reaction to a voice note
        return None
    chat, replied, origin = message.chat, _replied(message), message.forward_origin
    upload = None if message.text else _upload(message)
    return _incoming(
        update,
        message,
        author,
        at=message.date,
        title=chat.title if is_group(chat.id) else None,
        text=_mention(me.username).sub("", message.words).strip(),
        ref=message_ref(chat.id, message.message_id),
        edited_at=(message.edit_date or message.date) if update.edited_message else None,
        reply_to=message_ref(chat.id, replied.message_id) if replied else None,
        first_sent=origin and origin.date,
        forwarded=origin is not None and not origin.is_by(author),
        upload=upload,
        # Each document or sound of an album is a matter of its own.
        album=message.media_group_id if update.message and upload and upload.kind in ("photo", "other") else None,
    )


def _incoming(update: Update, where: Quoted, user: User, **what: Any) -> Incoming:
    return Incoming(
        key=f"{address(where.chat.id)}:{update.update_id}",
        chat=address(where.chat.id),
        sender=address(user.id),
        name=user.first_name,
        language=user.language,
        shared=where.chat.type != ChatType.PRIVATE,
        topic=where.topic,
        **what,
    )


def _replied(message: Message) -> Quoted | None:
    """In a topic, Telegram gives any other message as a reply to the topic's first."""
    replied = message.reply_to_message
    return replied if replied and replied.message_id != message.topic else None


def _press(data: str, under: Quoted) -> Press | None:
    found = re.fullmatch(r"([0-9]{1,18}):([0-9]{1,3})", data)
    return found and Press(turn_id=int(found[1]), index=int(found[2]), ref=message_ref(under.chat.id, under.message_id))


def _is_addressed(message: Message, me: Bot) -> bool:
    if message.chat.type == ChatType.PRIVATE:
        return True
    replied = _replied(message)
    is_reply = replied and replied.sender and replied.sender.id == me.id
    is_plain_command = re.match(r"/\w+(\s|$)", message.words)
    return bool(is_reply or is_plain_command or _mention(me.username).search(message.words))


def _mention(username: str) -> re.Pattern[str]:
    return re.compile(rf"@{username}\b", re.IGNORECASE)


def _upload(message: Message) -> Upload:
    if file := message.document:
        kind = "photo" if file.mime_type.startswith("image/") else "document"
    elif file := message.voice or message.audio:
        kind = "voice"
    elif message.photo:
        kind, file = "photo", message.photo[-1]
    else:
        return Upload(kind="other")
    extension = mimetypes.guess_extension(file.mime_type) if message.audio else None
    name = file.file_name or (f"audio{extension}" if extension else "")
    return Upload(kind=kind, id=file.file_id, name=name, size=file.file_size)
