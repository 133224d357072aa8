"""A Bot API on loopback that keeps Telegram's rules for updates, and the people who write through it."""

import asyncio
import contextlib
import itertools
import json
import time
from dataclasses import dataclass, field

from aiohttp import web

from locales.formats import LRM, RLM

TOKEN = "4242:not-a-real-token"
ME = {"id": 4242, "is_bot": True, "first_name": "Daftar", "username": "fake_daftar_bot"}
SENDS = ("sendMessage", "sendDocument", "sendPhoto")


async def until(condition, seconds=20, every=0.005):
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(every)
    return result


def refusal(status, description="Refused", **parameters):
    body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}
    return web.json_response(body, status=status)


@dataclass
class Call:
    method: str
    fields: dict
    message_id: int | None = None  # of what it sent, if it was taken
    at: float = field(default_factory=time.monotonic)

    @property
    def text(self):
        return (self.fields.get("text") or self.fields.get("caption", "")).replace(RLM, "").replace(LRM, "")

    @property
    def buttons(self):
        rows = json.loads(self.fields.get("reply_markup", "{}")).get("inline_keyboard", [])
        return {
            button["text"]: button.get("callback_data") or button["web_app"]["url"] for row in rows for button in row
        }


class FakeTelegram:
    def __init__(self):
        self.calls, self.unconfirmed, self.files, self.sent = [], [], {}, {}
        self.webhook = None  # the fields of setWebhook
        self.fault = lambda call: None  # may give a response in place of the usual one
        self.ids = itertools.count(100)
        self._news = asyncio.Event()

    @contextlib.asynccontextmanager
    async def serving(self, port=0):
        app = web.Application(client_max_size=50 << 20)
        app.add_routes([web.post("/bot{token}/{method}", self._call), web.get("/file/bot{token}/{id}", self._file)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", port).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    def called(self, method):
        return [call for call in self.calls if call.method == method]

    def push(self, **update):
        self.unconfirmed.append({"update_id": next(self.ids), **update})
        self._news.set()
        return self.unconfirmed[-1]

    def person(self, user_id=None, *, group=None, language="en"):
        return Person(self, user_id or 5_000_000_000 + next(self.ids), group, language)

    async def _file(self, request):
        content = self.files.get(request.match_info["id"])
        return refusal(404) if content is None else web.Response(body=content)

    async def _call(self, request):
        if request.match_info["token"] != TOKEN:
            return refusal(401, "Unauthorized")
        given = await (request.json() if request.content_type == "application/json" else request.post())
        fields = {name: _read(value) for name, value in given.items()}
        self.calls.append(call := Call(request.match_info["method"], fields))
        for response in (self.fault(call), self._broken_rule(call)):
            if response is not None:
                return response
        return web.json_response({"ok": True, "result": await self._result(call)})

    def _broken_rule(self, call):
        if call.method == "getUpdates" and self.webhook:
            return refusal(409, "Conflict: a webhook is set")
        if call.method == "sendMessage" and not 0 < len(call.fields.get("text", "").strip()) <= 4096:
            return refusal(400, "Bad Request: the text is empty or too long")
        if len(call.fields.get("caption", "")) > 1024:
            return refusal(400, "Bad Request: the caption is too long")
        return None

    async def _result(self, call):
        fields = call.fields
        if call.method in SENDS:
            call.message_id, chat_id = next(self.ids), int(fields["chat_id"])
            self.sent.setdefault(chat_id, []).append(call)
            return {"message_id": call.message_id, "date": int(time.time()), "chat": _chat(chat_id), "from": ME}
        match call.method:
            case "getMe":
                return ME
            case "getUpdates":
                return await self._updates(int(fields.get("offset", 0)), float(fields["timeout"]))
            case "getFile":
                return {"file_id": fields["file_id"], "file_unique_id": "u", "file_path": fields["file_id"]}
            case "setWebhook" | "deleteWebhook":
                self.webhook = fields if call.method == "setWebhook" else None
                if fields.get("drop_pending_updates") == "true":
                    self.unconfirmed.clear()
        return True

    async def _updates(self, offset, seconds):
        self.unconfirmed[:] = [update for update in self.unconfirmed if update["update_id"] >= offset]
        if not self.unconfirmed:
            self._news.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), seconds)
        return self.unconfirmed[:100]


class Person:
    def __init__(self, telegram, user_id, group, language):
        self.telegram, self.id, self.chat_id = telegram, user_id, group or user_id
        self.user = {"id": user_id, "is_bot": False, "first_name": "Nour", "language_code": language}

    @property
    def received(self):
        return self.telegram.sent.setdefault(self.chat_id, [])

    def send(self, text=None, **fields):
        """The update, which now waits at Telegram."""
        message = {"message_id": next(self.telegram.ids), "date": int(time.time()), "chat": _chat(self.chat_id)}
        return self.telegram.push(message={**message, "from": self.user, "text": text, **fields})

    def edit(self, update, text):
        self.telegram.push(edited_message={**update["message"], "text": text, "edit_date": int(time.time())})

    def press(self, label, under):
        query = {"id": str(next(self.telegram.ids)), "from": self.user, "chat_instance": "1"}
        return self.telegram.push(callback_query={**query, "data": under.buttons[label], "message": self.quote(under)})

    def react(self, emoji, to):
        reaction = {"chat": _chat(self.chat_id), "message_id": to.message_id, "user": self.user, "date": 1}
        emojis = [{"type": "emoji", "emoji": emoji}] if emoji else []
        self.telegram.push(message_reaction={**reaction, "old_reaction": [], "new_reaction": emojis})

    def quote(self, call):
        return {"message_id": call.message_id, "date": 1, "chat": _chat(self.chat_id), "from": ME}

    async def answer(self, number):
        """Counting from 1."""
        await until(lambda: len(self.received) >= number)
        return self.received[number - 1]

    async def say(self, text=None, **fields):
        self.send(text, **fields)
        return await self.answer(len(self.received) + 1)

    async def export(self):
        self.send("/export json")
        return await self.exported(len(self._documents()) + 1)

    async def exported(self, number, seconds=20):
        await until(lambda: len(self._documents()) >= number, seconds, every=0.02)
        return json.loads(self._documents()[-1])

    def _documents(self):
        return [call.fields["document"] for call in self.received if call.method == "sendDocument"]


def _read(value):
    """As Telegram does, it takes JSON's values as the text that a form would hold."""
    if isinstance(value, web.FileField):
        return value.file.read()
    return value if isinstance(value, str) else json.dumps(value)


def _chat(chat_id):
    return {"id": chat_id, "type": "private" if chat_id > 0 else "group"}
