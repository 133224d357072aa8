from typing import ClassVar

from pydantic import BaseModel

from ai.intents.base import Intent
from ai.intents.entries import RecordEntry


class Photo(BaseModel):
    file_id: str
    name: str = ""
    size: int = 0


class ReadReceipts(Intent):
    """A photo or an album, which may be of receipts."""

    offered: ClassVar[bool] = False

    photos: list[Photo]
    caption: str = ""


class ConfirmReceipt(Intent):
    """What a receipt seems to say, which is saved only on the user's word."""

    offered: ClassVar[bool] = False

    entry: RecordEntry
    others: tuple[RecordEntry, ...] = ()  # of the same album
    unread: int = 0  # photos of it that showed no total
    confirmed: bool | None = None
