"""The real server on a port of loopback, and a client of its WebSocket."""

import asyncio
import contextlib
import re

import aiohttp
from aiohttp.test_utils import unused_port

from ai.intents.settings import LinkWeb
from bot.operating.server import serve
from bot.turn.assistant import Assistant
from storage.service.visits import CODE


@contextlib.asynccontextmanager
async def serving(settings, database, **changes):
    """A public bot with no rate limits, unless `changes` to the settings say otherwise."""
    changes = {"listen": f"127.0.0.1:{unused_port()}", "allowed_users": "*", "send_rate": 0, **changes}
    assistant, listening = Assistant(settings.model_copy(update=changes), database), asyncio.Event()
    async with asyncio.TaskGroup() as tasks:
        server = tasks.create_task(serve(assistant, listening=listening))
        await listening.wait()
        async with aiohttp.ClientSession(f"http://{changes['listen']}") as http:
            yield Site(assistant, http)
        server.cancel()


class Site:
    def __init__(self, assistant, http):
        self.assistant, self.http, self.url = assistant, http, f"http://{assistant.settings.listen}"

    async def visitor(self, session_id=None, **options):
        return Visitor(await self.http.ws_connect("/ws", **options), session_id)

    async def status(self, path, **headers):
        async with self.http.get(path, headers=headers) as response:
            return response.status


class Visitor:
    def __init__(self, socket, session_id):
        self.socket, self.session_id, self.frames = socket, session_id, []

    async def send(self, type, **fields):
        await self.socket.send_json({"type": type, "session_id": self.session_id, **fields})

    async def next(self, *types):
        """The next frame of one of those types, drafts aside."""
        while True:
            self.frames.append(frame := await self.socket.receive_json(timeout=10))
            self.session_id = frame.get("session_id", self.session_id)
            if frame["type"] in types and not frame.get("streaming"):
                return frame

    async def ask(self, type, **fields):
        await self.send(type, **fields)
        return await self.next("response", "error")

    async def say(self, content):
        return (await self.ask("message", content=content))["content"]


async def code_from(chat):
    return re.search(CODE, await chat.do(LinkWeb()))[0]
