"""One WebSocket: frames in become turns, and the visit's mail goes out."""

import asyncio
import contextlib
import uuid
from datetime import UTC, datetime
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from ai.intents.page import WelcomeBack
from ai.intents.talk import Notice
from bot.turn.incoming import Incoming, Press, Upload
from bot.turn.worker import Worker
from bot.web.channel import ENDED, Listener, WebChannel
from bot.web.door import Deed, Door
from bot.web.frames import REQUESTS, Attachment, Join, Leave, PressButton, Request, Resume, Say, reply_ref
from locales import Language
from locales.catalog import template
from locales.detection import language_of
from locales.formats import LRM, RLM
from storage.database import Database, OutageError
from storage.service import mailbox, queue, visits
from storage.service.hashing import digest
from storage.service.visits import Visit

_AROUND_A_CODE = f" \n{LRM}{RLM}"  # when it is copied from an Arabic message


class RefusedError(Exception):
    """The frame was not taken. Its text is the code that the client gets, and names a message of the catalog."""


class Line:
    """It belongs to the visit that its first frame names, or else to a new one."""

    def __init__(
        self,
        socket: web.WebSocketResponse,
        caller: str,
        door: Door,
        channel: WebChannel,
        worker: Worker,
        database: Database,
    ) -> None:
        self._socket, self._caller = socket, caller
        self._door, self._channel, self._worker, self._database = door, channel, worker, database
        self._language: Language = "en"
        self._secret: str | None = None
        self._tasks = asyncio.TaskGroup()
        self._on_close = contextlib.ExitStack()

    async def run(self) -> None:
        try:
            async with self._tasks:
                with self._on_close:
                    async for message in self._socket:
                        if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                            await self._receive(message.data)
        except* ConnectionError:
            pass
        except* OutageError:  # the client comes back, and sends again what was not acknowledged
            await self._socket.close(code=WSCloseCode.TRY_AGAIN_LATER)

    async def _receive(self, data: str | bytes) -> None:
        try:
            request = REQUESTS.validate_json(data)
        except ValidationError:
            await self._refuse("bad_frame", None)
            return
        said = language_of(request.content[:200]) if isinstance(request, Say) else None
        self._language = request.language or said or self._language
        try:
            await self._take(request, await self._visit(request))
        except RefusedError as refusal:
            await self._refuse(str(refusal), request.id)
        else:
            if request.id:
                await self._socket.send_json({"type": "ack", "id": request.id})

    async def _visit(self, request: Request) -> Visit:
        """Read again for each frame, since time or another tab may have ended it or joined it."""
        if self._secret:
            if (visit := await self._door.find(self._secret)) is None:
                raise RefusedError("expired")
            await self._count("frame", visit.chat)
            return visit
        secret = request.session_id
        while (visit := await self._door.find(secret)) is None:
            await self._count("visit", self._caller)
            async with self._database.write() as connection:
                secret = await visits.start_visit(connection)
        self._secret = secret
        await self._introduce(visit)
        after = request.after if isinstance(request, Resume) else None
        await self._listen(visit, after if secret == request.session_id else None)
        return visit

    async def _listen(self, visit: Visit, after: int | None) -> None:
        """For a client that does not say which reply it had last, the server keeps the place."""
        listener = Listener(visit.id, await self._channel.find_place(visit.id) if after is None else after)
        self._on_close.enter_context(self._channel.telling(listener))
        self._on_close.callback(listener.tell)
        self._tasks.create_task(self._forward(listener, keeps_place=after is None))

    async def _take(self, request: Request, visit: Visit) -> None:
        match request:
            case Join():
                await self._join(visit, request.code)
            case Say() if visits.CODE.fullmatch(request.content.strip(_AROUND_A_CODE)):
                await self._join(visit, request.content)
            case Say() if request.file or request.content.strip():
                await self._accept(visit, request.id, **await self._message(visit, request))
            case Say():
                raise RefusedError("empty")
            case PressButton():
                press = Press(turn_id=request.turn, index=request.index, ref=reply_ref(request.turn))
                await self._accept(visit, request.id, press=press)
            case Leave():
                async with self._database.write() as connection:
                    await visits.end_visit(connection, digest(self._secret or ""))
                raise RefusedError("expired")

    async def _accept(self, visit: Visit, request_id: str | None, **what: Any) -> None:
        if not await self._door.may_write(visit.sender):
            raise RefusedError("private")
        place = {"chat": visit.chat, "sender": visit.sender, "key": f"{visit.chat}:{request_id or uuid.uuid4()}"}
        usual = {"ref": request_id, "at": datetime.now(UTC), "language": self._language}
        await self._worker.accept([Incoming.model_validate(place | usual | what)])

    async def _message(self, visit: Visit, request: Say) -> dict[str, Any]:
        """A command has no language of its own, so it is answered in the page's."""
        text = request.content.strip()
        what: dict[str, Any] = {
            "text": text,
            "upload": await self._upload(visit, request.file) if request.file else None,
            "reply_to": reply_ref(request.reply_to) if request.reply_to else None,
            "answer_in": request.language if text.startswith("/") else None,
        }
        if request.edits is None:
            return what
        async with self._database.glance() as connection:
            if (at := await queue.first_arrival(connection, visit.chat, request.edits)) is None:
                raise RefusedError("no_message")
        return what | {"ref": request.edits, "at": at, "edited_at": datetime.now(UTC)}

    async def _upload(self, visit: Visit, file: Attachment) -> Upload:
        async with self._database.read() as connection:
            if (size := await mailbox.upload_size(connection, visit.id, file.key)) is None:
                raise RefusedError("no_file")
        return Upload(kind=file.kind, id=file.key, name=file.name, size=size)

    async def _join(self, visit: Visit, code: str) -> None:
        await self._count("guess", self._caller)
        async with self._database.write() as connection:
            if not await visits.join(connection, visit, code):
                raise RefusedError("bad_code")
        if joined := await self._door.find(self._secret):
            await self._introduce(joined)
            await self._accept(joined, None, event=Notice(message="web.joined") if visit.joined_to else WelcomeBack())

    async def _forward(self, listener: Listener, *, keeps_place: bool) -> None:
        while not self._socket.closed:
            if frame := await listener.news.get():
                await (self._refuse("expired", None) if frame is ENDED else self._socket.send_json(frame))
                continue
            async with self._database.read() as connection:
                letters = await mailbox.letters_after(connection, listener.visit_id, listener.after)
            for letter in letters:
                await self._socket.send_json(letter.frame)
                listener.after = letter.turn_id
                if keeps_place:
                    await self._channel.keep_place(listener)

    async def _introduce(self, visit: Visit) -> None:
        state = {
            "joined": bool(visit.joined_to),
            "name": visit.name,
            "may_write": await self._door.may_write(visit.sender),
        }
        ids = {"session_id": self._secret, "leave_with": digest(self._secret or "")}
        await self._socket.send_json({"type": "session", **ids, **state})

    async def _count(self, deed: Deed, who: str) -> None:
        if not await self._door.allows(deed, who):
            raise RefusedError("too_many_guesses" if deed == "guess" else "too_fast")

    async def _refuse(self, code: str, request_id: str | None) -> None:
        content = template(self._language, f"web.error.{code}")
        await self._socket.send_json({"type": "error", "code": code, "content": content, "id": request_id})
        if code == "expired":
            await self._socket.close()
        elif not await self._door.allows("refusal", self._caller):  # a flood of them would hold up every chat
            await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)
