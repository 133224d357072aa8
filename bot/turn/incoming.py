"""A message, an edit, a button press or a timed event, in no channel's terms."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from ai.intents import AnyIntent
from ai.masking import mask, mask_cards, storable
from locales import Language

LONGEST_MESSAGE = 4096


class Upload(BaseModel):
    kind: Literal["document", "voice", "photo", "other"]
    id: str = ""
    name: str = ""
    size: int = 0


class Press(BaseModel):
    turn_id: int
    index: int
    ref: str | None = None  # the chat's own id for the message that has the button


class Incoming(BaseModel):
    """`chat` and `sender` are addresses that begin with the channel's name, such as "telegram:42"."""

    key: str  # the same for a repeat
    chat: str
    sender: str
    at: datetime
    name: str = ""
    language: Language = "en"  # for a new user whose message has no words
    shared: bool = False  # a group
    title: str | None = None  # the group's, if this was written there
    answer_in: Language | None = None  # the page's, where it is not to be told from the words
    topic: int | None = None
    text: str = ""
    ref: str | None = None  # the chat's own id for this message
    edited_at: datetime | None = None
    reply_to: str | None = None
    first_sent: datetime | None = None  # of a forward
    forwarded: bool = False  # from someone else
    upload: Upload | None = None
    album: str | None = None  # until its photos are gathered
    more_photos: list[Upload] = Field(default_factory=list)
    is_secret: bool = False  # its text was a password: that is withheld, and the message is to be removed
    is_quiet: bool = False  # its answer makes no sound
    press: Press | None = None
    seal: int | None = None  # of a request to the API, which gets a receipt where the chat would get an answer
    event: AnyIntent | None = None  # from Daftar itself, such as a reminder

    @property
    def channel(self) -> str:
        return self.chat.partition(":")[0]

    @property
    def active_at(self) -> datetime:
        return self.edited_at or self.at

    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def masked(self) -> "Incoming":
        # One character past the limit is enough to refuse it by.
        text = mask(self.text[: LONGEST_MESSAGE + 1])
        upload = self.upload and self.upload.model_copy(update={"name": mask_cards(storable(self.upload.name))})
        names = {"name": storable(self.name), "title": self.title and storable(self.title)}
        return self.model_copy(update={"text": text, "upload": upload, **names})
