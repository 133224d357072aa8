from typing import ClassVar, Literal

from ai.intents.base import Intent


class Export(Intent):
    """Send the user's data as a file."""

    format: Literal["json", "csv", "xlsx", "beancount"] | None = None


class ImportFile(Intent):
    """A statement or an export, sent as a file."""

    offered: ClassVar[bool] = False

    file_id: str
    name: str = ""
    size: int = 0
    caption: str = ""
