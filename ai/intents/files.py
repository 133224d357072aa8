from typing import Literal

from ai.intents.base import Intent


class Export(Intent):
    """Send the user's data as a file."""

    format: Literal["json", "csv", "xlsx", "beancount"] | None = None
