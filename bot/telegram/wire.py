"""As much of an update as Daftar reads. python-telegram-bot's own classes are slow to build."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

from locales import Language

# What a person can send that Daftar cannot read. A message with no content at all is Telegram's own notice.
_UNREAD = {"sticker", "video", "video_note", "animation", "contact", "location", "poll", "dice", "story", "checklist"}


class User(BaseModel):
    id: int
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    language_code: str | None = None

    @property
    def language(self) -> Language:
        return "ar" if (self.language_code or "").startswith("ar") else "en"


class Chat(BaseModel):
    id: int
    type: str
    title: str = ""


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
    message_thread_id: int | None = None  # outside topics, that of a chain of replies
    is_topic_message: bool = False

    @property
    def topic(self) -> int | None:
        return self.message_thread_id if self.is_topic_message else None


class Origin(BaseModel):
    """Of a forward. An author who hides their account is given only by name."""

    date: datetime
    sender_user: User | None = None
    sender_user_name: str | None = None

    def is_by(self, user: User) -> bool:
        if self.sender_user:
            return self.sender_user.id == user.id
        return self.sender_user_name == f"{user.first_name} {user.last_name}".strip()


class Message(Quoted):
    model_config = ConfigDict(extra="allow")

    sender_chat: Chat | None = None
    forward_origin: Origin | None = None
    media_group_id: str | None = None
    date: datetime
    edit_date: datetime | None = None
    text: str | None = None
    caption: str | None = None
    reply_to_message: Quoted | None = None
    document: File | None = None
    voice: File | None = None
    audio: File | None = None
    photo: list[File] | None = None  # from the smallest size to the largest
    left_chat_member: User | None = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None

    @property
    def words(self) -> str:
        return self.text or self.caption or ""

    @property
    def is_notice(self) -> bool:
        """Telegram's own line about something that the user did to the chat, which comes in their name."""
        is_read = self.words or self.document or self.voice or self.audio or self.photo
        return not is_read and _UNREAD.isdisjoint(self.model_extra or ())

    @property
    def author(self) -> User | None:
        """The group itself stands for its anonymous admins. None for a bot or a channel."""
        if self.sender_chat:
            return User(id=self.chat.id, first_name=self.chat.title) if self.sender_chat.id == self.chat.id else None
        return None if self.sender is None or self.sender.is_bot else self.sender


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


class Member(BaseModel):
    status: str


class Membership(BaseModel):
    """A change in the bot's own place in a chat."""

    chat: Chat
    sender: User = Field(alias="from")
    old_chat_member: Member
    new_chat_member: Member

    @property
    def is_joining_a_group(self) -> bool:
        was_out, is_out = (one.status in ("left", "kicked") for one in (self.old_chat_member, self.new_chat_member))
        return was_out and not is_out and self.chat.type in ("group", "supergroup")


class Update(BaseModel):
    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: CallbackQuery | None = None
    message_reaction: Reaction | None = None
    my_chat_member: Membership | None = None
