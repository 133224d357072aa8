"""As much of an update as Daftar reads. python-telegram-bot's own classes are slow to build."""

from datetime import datetime

from pydantic import BaseModel, Field


class User(BaseModel):
    id: int
    is_bot: bool = False
    first_name: str = ""
    language_code: str | None = None


class Chat(BaseModel):
    id: int
    type: str


class File(BaseModel):
    file_id: str
    file_name: str = ""
    file_size: int = 0
    mime_type: str = ""


class Quoted(BaseModel):
    """A message that another one, or a button, refers to."""

    message_id: int
    chat: Chat
    sender: User | None = Field(None, alias="from")


class Message(Quoted):
    date: datetime
    edit_date: datetime | None = None
    text: str | None = None
    caption: str | None = None
    reply_to_message: Quoted | None = None
    document: File | None = None
    voice: File | None = None
    audio: File | None = None
    photo: list[File] | None = None  # from the smallest size to the largest
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None
    location: object = None
    pinned_message: object = None
    message_auto_delete_timer_changed: object = None
    chat_background_set: object = None

    @property
    def words(self) -> str:
        return self.text or self.caption or ""

    @property
    def is_notice(self) -> bool:
        """Telegram's own line about something that the user did to the chat, which comes in their name."""
        return bool(self.pinned_message or self.message_auto_delete_timer_changed or self.chat_background_set)


class CallbackQuery(BaseModel):
    sender: User = Field(alias="from")
    message: Quoted | None = None
    data: str = ""


class ReactionType(BaseModel):
    emoji: str | None = None  # a custom or a paid one has none


class Reaction(BaseModel):
    chat: Chat
    message_id: int
    user: User | None = None
    new_reaction: list[ReactionType]


class Update(BaseModel):
    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: CallbackQuery | None = None
    message_reaction: Reaction | None = None
