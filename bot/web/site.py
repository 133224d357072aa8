"""The web chat's addresses, and the work that goes on behind them."""

import asyncio
import mimetypes
from datetime import datetime, timedelta
from urllib.parse import quote

from aiohttp import WSCloseCode, web

from bot.log import log
from bot.operating.chores import do_chores, repeat
from bot.operating.upkeep import in_batches
from bot.turn.assistant import Assistant
from bot.turn.worker import Worker
from bot.web.api.routes import Api
from bot.web.channel import WebChannel
from bot.web.door import Door, caller
from bot.web.line import Line
from bot.web.page import STATIC, add_safety_headers, show_app, show_page
from storage.erasing import erase_some_of_guests
from storage.service import mailbox, visits

LARGEST_FILE = 20 * 2**20

_LARGEST_FRAME = 64 * 2**10
_HEARTBEAT, _GRACE, _FIND_MAIL_EVERY = 25, 5, 1  # seconds
# A visit's last turn may still be running when it ends.
_LAST_TURN = timedelta(minutes=5)


class WebChat:
    def __init__(self, assistant: Assistant, *, lets_guests_in: bool, telegram: Worker | None = None) -> None:
        self._assistant, self._database = assistant, assistant.database
        self._door = Door(assistant.settings, self._database, lets_guests_in=lets_guests_in)
        self._channel = WebChannel(assistant.settings, self._database)
        self._worker = Worker(assistant, self._channel)
        workers = {self._channel.name: self._worker, **({"telegram": telegram} if telegram else {})}
        self._api = Api(assistant, self._door, workers)
        self._sockets: dict[web.WebSocketResponse, str] = {}  # with each one's caller

    def mount(self, app: web.Application) -> None:
        app.router.add_get("/", show_page)
        app.router.add_get("/app", show_app)
        app.add_routes(self._api.routes())
        app.router.add_post("/leave", self._leave)
        app.router.add_static("/static", STATIC)
        app.router.add_get("/ws", self._connect)
        app.router.add_post("/files", self._upload)
        app.router.add_get(r"/files/{key:[\w-]+}", self._download)
        app.on_response_prepare.append(add_safety_headers)
        app.on_shutdown.append(self._hang_up)

    async def run(self) -> None:
        """Until it is cancelled."""
        await self._worker.resume()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(do_chores(self._assistant, self._worker, self._channel))
                tasks.create_task(repeat("finding mail", lambda now: self._channel.find_mail(), _FIND_MAIL_EVERY))
                tasks.create_task(repeat("tidying visits", self.tidy))
        finally:
            await self._worker.stop(_GRACE)

    async def tidy(self, now: datetime) -> None:
        await in_batches(lambda: erase_some_of_guests(self._database, now - _LAST_TURN))
        async with self._database.write() as connection:
            await visits.forget_codes(connection, now)
            await mailbox.forget_old(connection, now)

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        self._check_origin(request)
        who = caller(request)
        if not await self._door.allows_socket(who, already_open=list(self._sockets.values()).count(who)):
            raise web.HTTPTooManyRequests
        socket = web.WebSocketResponse(heartbeat=_HEARTBEAT, max_msg_size=_LARGEST_FRAME, compress=False)
        await socket.prepare(request)
        self._sockets[socket] = who
        try:
            await Line(socket, who, self._door, self._channel, self._worker, self._database).run()
        finally:
            del self._sockets[socket]
        return socket

    async def _upload(self, request: web.Request) -> web.Response:
        """The body is read only once its sender is known."""
        self._check_origin(request)
        visit = await self._door.find(request.headers.get("Authorization", "").removeprefix("Bearer "))
        if visit is None or not await self._door.may_write(visit.sender):
            raise web.HTTPForbidden
        if (size := request.content_length or 0) > LARGEST_FILE:
            raise web.HTTPRequestEntityTooLarge(LARGEST_FILE, size)
        if not await self._door.allows("upload", caller(request)):
            raise web.HTTPTooManyRequests
        content = await request.clone(client_max_size=LARGEST_FILE + 1).read()
        async with self._database.write() as connection:
            return web.json_response({"key": await mailbox.keep_upload(connection, visit.id, content)})

    async def _leave(self, request: web.Request) -> web.Response:
        """By a mark that can only end the session, so a browser that is offline need not keep the session's id."""
        self._check_origin(request)
        if not await self._door.allows("connect", caller(request)):
            raise web.HTTPTooManyRequests
        async with self._database.write() as connection:
            await visits.end_visit(connection, request.headers.get("Authorization", "").removeprefix("Bearer "))
        return web.Response(status=204)

    async def _download(self, request: web.Request) -> web.Response:
        async with self._database.read() as connection:
            letter = await mailbox.find_file(connection, request.match_info["key"])
        if letter is None:
            raise web.HTTPNotFound
        name, is_picture = letter.frame["file"]["name"], letter.frame["file"]["kind"] == "picture"
        headers = {
            "Content-Disposition": f"{'inline' if is_picture else 'attachment'}; filename*=UTF-8''{quote(name, '')}",
            "Cache-Control": "no-store",
        }
        return web.Response(body=letter.file, content_type=mimetypes.guess_type(name)[0], headers=headers)

    def _check_origin(self, request: web.Request) -> None:
        if not self._door.is_own_page(request):
            log.warning("refused a page of another origin; if it is yours, set DAFTAR_WEB_URL to its address")
            raise web.HTTPForbidden

    async def _hang_up(self, app: web.Application) -> None:
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets))
