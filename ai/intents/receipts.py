from typing import ClassVar

from ai.intents.base import Intent
from ai.intents.entries import RecordEntry


class ReadReceipt(Intent):
    """A photo, which may be of a receipt."""

    offered: ClassVar[bool] = False

    file_id: str
    name: str = ""
    size: int = 0
    caption: str = ""


class ConfirmReceipt(Intent):
    """What a receipt seems to say, which is saved only on the user's word."""

    offered: ClassVar[bool] = False

    entry: RecordEntry
    confirmed: bool | None = None
