"""Telegram's updates as `Incoming`."""

import re
from datetime import UTC, datetime

from telegram import CallbackQuery, Message, Update, User

from bot.incoming import Incoming, Press, Upload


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


def incoming_from(update: Update, me: User) -> Incoming | None:
    """None if it is not for Daftar."""
    chat, user = update.effective_chat, update.effective_user
    if chat is None or user is None or user.is_bot:
        return None
    base = Incoming(
        key=f"{address(chat.id)}:{update.update_id}",
        chat=address(chat.id),
        sender=address(user.id),
        at=datetime.now(UTC),  # a button press has no date of its own
        name=user.first_name,
        language="ar" if (user.language_code or "").startswith("ar") else "en",
        shared=chat.type != chat.PRIVATE,
    )
    if update.callback_query:
        return _press(update.callback_query, base)
    message = update.message or update.edited_message
    if message is None or _is_notice(message) or (base.shared and not _is_addressed(message, me)):
        return None
    text = re.sub(rf"@{me.username}\b", "", message.text or message.caption or "", flags=re.IGNORECASE).strip()
    said = {
        "at": message.date,
        "text": text,
        "ref": message_ref(chat.id, message.message_id),
        "edited_at": message.edit_date if update.edited_message else None,
        "reply_to": message_ref(chat.id, replied.message_id) if (replied := message.reply_to_message) else None,
        "upload": None if message.text else _upload(message),
    }
    return base.model_copy(update=said)


def _press(query: CallbackQuery, base: Incoming) -> Incoming | None:
    found = re.fullmatch(r"([0-9]{1,18}):([0-9]{1,3})", query.data or "")
    ref = message_ref(query.message.chat.id, query.message.message_id) if query.message else None
    return found and base.model_copy(update={"press": Press(turn_id=int(found[1]), index=int(found[2]), ref=ref)})


def _is_notice(message: Message) -> bool:
    """Telegram's own line about something that the user did to the chat, which comes in their name."""
    return bool(message.pinned_message or message.message_auto_delete_timer_changed or message.chat_background_set)


def _is_addressed(message: Message, me: User) -> bool:
    text, replied = message.text or message.caption or "", message.reply_to_message
    is_mentioned = re.search(rf"@{me.username}\b", text, re.IGNORECASE) is not None
    is_plain_command = re.match(r"/\w+(\s|$)", text) is not None
    return is_mentioned or is_plain_command or bool(replied and replied.from_user and replied.from_user.id == me.id)


def _upload(message: Message) -> Upload:
    if document := message.document:
        kind = "photo" if (document.mime_type or "").startswith("image/") else "document"
        return Upload(kind=kind, id=document.file_id, name=document.file_name or "", size=document.file_size or 0)
    if sound := message.voice or message.audio:
        return Upload(
            kind="voice", id=sound.file_id, name=getattr(sound, "file_name", None) or "", size=sound.file_size or 0
        )
    if message.photo:
        return Upload(kind="photo", id=message.photo[-1].file_id, size=message.photo[-1].file_size or 0)
    return Upload(kind="other")
