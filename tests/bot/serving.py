"""The real server on a port of loopback, and a client of its WebSocket."""

import asyncio
import contextlib
import hmac
import json
import re
import time
from urllib.parse import urlencode

import aiohttp
from aiohttp.test_utils import unused_port

from ai.intents.settings import LinkWeb
from bot.operating.server import serve
from bot.turn.assistant import Assistant
from storage.service import keys
from storage.service.visits import CODE


@contextlib.asynccontextmanager
async def serving(settings, database, telegram=None, **changes):
    """A public bot with no rate limits, unless `changes` to the settings say otherwise."""
    changes = {"listen": f"127.0.0.1:{unused_port()}", "allowed_users": "*", "send_rate": 0, **changes}
    assistant, listening = Assistant(settings.model_copy(update=changes), database), asyncio.Event()
    async with asyncio.TaskGroup() as tasks:
        server = tasks.create_task(serve(assistant, listening=listening, telegram=telegram))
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


class Client:
    """Of the API. A call gives the answer's JSON, with its status."""

    def __init__(self, http, authorization):
        self.http, self.headers = http, {"Authorization": authorization}

    async def __call__(self, method, path, body=None, **headers):
        async with self.http.request(method, f"/api/{path}", json=body, headers=self.headers | headers) as response:
            return {"status": response.status, **await response.json()}

    async def entries(self, query=""):
        return (await self("GET", f"entries?{query}"))["entries"]

    async def notes(self, query=""):
        return [entry["note"] for entry in await self.entries(query)]


async def script_of(chat, site):
    key = re.search(rf"{keys.PREFIX}\w+", await chat.say("/token new"))[0]
    return Client(site.http, f"Bearer {key}")


def signed(user_id, token, age=0):
    """What Telegram hands a Mini App."""
    fields = {"auth_date": str(int(time.time() - age)), "query_id": "AA+E", "user": json.dumps({"id": user_id})}
    secret = hmac.new(b"WebAppData", token.encode(), "sha256").digest()
    lines = "\n".join(f"{name}={value}" for name, value in fields.items())
    return urlencode({**fields, "hash": hmac.new(secret, lines.encode(), "sha256").hexdigest()})
