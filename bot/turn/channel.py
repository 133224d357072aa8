"""What a turn needs from the place where people chat."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator

from bot.turn.incoming import Incoming
from commands.turn import Host
from commands.turn.reply import Reply
from locales import Language


class Answer(Reply):
    """A reply as it waits to be delivered."""

    language: Language
    # By the chat's own ids: the message that it answers in a group, and the one whose buttons are now used up.
    quotes: str | None = None
    spends: str | None = None
    topic: int | None = None
    removes: str | None = None  # the user's message, which held a password
    is_quiet: bool = False
    is_silent: bool = False  # nothing is sent


class Channel(ABC):
    name: str

    @abstractmethod
    async def deliver(self, chat: str, turn_id: int, answer: Answer) -> str | None:
        """Returns once it is delivered or never can be, with the chat's id for the message, if it has one."""

    async def download(self, file_id: str) -> bytes:
        raise FileNotFoundError(file_id)

    def host(self, incoming: Incoming) -> Host:
        return Host()

    def may_use_model(self, incoming: Incoming) -> bool:
        return True

    async def may_remind(self, event: Incoming) -> bool:
        return True

    @contextlib.asynccontextmanager
    async def working(self, incoming: Incoming) -> AsyncIterator[None]:
        """Shows that a slow answer is on its way."""
        yield

    async def draft(self, chat: str, turn_id: int, text: str) -> None:  # noqa: B027
        """Shows the answer so far, or a line of progress. It is not kept."""
