"""Delivers answers to the web chat: into the visit's mailbox, from which its sockets read, on whichever worker."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field

from bot.patience import until_database_answers
from bot.settings import Settings
from bot.turn.channel import Answer, Channel
from bot.turn.incoming import Incoming
from bot.web import frames
from bot.web.frames import Frame
from commands.turn import Host
from storage.database import Database
from storage.service import mailbox, queue, visits

ENDED: Frame = {"type": "ended"}  # news for the line itself

_BACKLOG = 100


@dataclass(eq=False)
class Listener:
    """One open socket. Its news is a passing frame, or None when there may be mail."""

    visit_id: int
    after: int  # the last turn whose reply it has
    news: asyncio.Queue[Frame | None] = field(default_factory=lambda: asyncio.Queue(_BACKLOG))

    def tell(self, frame: Frame | None = None) -> None:
        # A slow reader must not hold up a turn: it misses a draft, and `find_mail` wakes it for the rest.
        with contextlib.suppress(asyncio.QueueFull):
            self.news.put_nowait(frame)


class WebChannel(Channel):
    name = visits.CHANNEL

    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings, self._database = settings, database
        self._listeners: dict[int, set[Listener]] = {}
        # A client may be back before its place is written.
        self._keeping_place = asyncio.Lock()

    @until_database_answers
    async def deliver(self, chat: str, turn_id: int, answer: Answer) -> str | None:
        key, content = (mailbox.new_key(), answer.file.content) if answer.file else (None, None)
        async with self._database.write() as connection:
            request = await mailbox.request_of(connection, turn_id)
            asked = Incoming.model_validate_json(request) if request else None
            frame = frames.final_response(turn_id, answer, asked, key)
            if not await queue.sender_of(connection, turn_id):  # this turn erased them
                frame["erased"] = True
            await mailbox.post(connection, visits.visit_id(chat), mailbox.Letter(turn_id, frame, key, content))
        self._tell(chat, None)
        return frames.reply_ref(turn_id)

    def host(self, incoming: Incoming) -> Host:
        return Host(has_app=True)

    async def download(self, file_id: str) -> bytes:
        async with self._database.read() as connection:
            content = await mailbox.read_upload(connection, file_id)
        if content is None:
            raise FileNotFoundError
        return content

    def may_use_model(self, incoming: Incoming) -> bool:
        is_guest = incoming.sender == incoming.chat
        return self._settings.web_model or not is_guest

    @contextlib.asynccontextmanager
    async def working(self, incoming: Incoming) -> AsyncIterator[None]:
        self._tell(incoming.chat, {"type": "typing", "typing": True})
        try:
            yield
        finally:
            self._tell(incoming.chat, {"type": "typing", "typing": False})

    async def draft(self, chat: str, turn_id: int, text: str) -> None:
        self._tell(chat, frames.response(turn_id, text, streaming=True))

    @contextlib.contextmanager
    def telling(self, listener: Listener) -> Iterator[None]:
        of_visit = self._listeners.setdefault(listener.visit_id, set())
        of_visit.add(listener)
        listener.tell()
        try:
            yield
        finally:
            of_visit.remove(listener)
            if not of_visit:
                del self._listeners[listener.visit_id]

    async def keep_place(self, listener: Listener) -> None:
        async with self._keeping_place, self._database.write() as connection:
            await visits.mark_sent(connection, listener.visit_id, listener.after)

    async def find_place(self, visit_id: int) -> int:
        async with self._keeping_place, self._database.read() as connection:
            return await visits.last_sent(connection, visit_id)

    async def find_mail(self) -> None:
        """Finds what other workers delivered, and which visits have ended, for all the sockets here at once."""
        if not self._listeners:
            return
        async with self._database.read() as connection:
            latest = await mailbox.latest_turns(connection, here := list(self._listeners))
            ended = set(here) - await visits.still_going(connection, here)
        for visit_id in ended:
            self._tell(visits.Visit(visit_id).chat, ENDED)
        for visit_id, turn_id in latest.items():
            for listener in self._listeners.get(visit_id, ()):
                if listener.after < turn_id:
                    listener.tell()

    def _tell(self, chat: str, frame: Frame | None) -> None:
        visit_id = visits.visit_id(chat) if chat.partition(":")[2].isdecimal() else 0  # a script has no socket
        for listener in self._listeners.get(visit_id, ()):
            listener.tell(frame)
