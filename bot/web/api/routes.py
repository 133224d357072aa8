"""The API's addresses. A question is answered from the books at once; a change waits for its turn in the chat."""

import asyncio
import mimetypes
import re
import uuid
import zlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar, get_origin

from aiohttp import web
from pydantic import TypeAdapter, ValidationError

from ai.intents import Intent
from ai.intents.page import Id
from bot.turn.assistant import Assistant
from bot.turn.incoming import Incoming
from bot.turn.worker import Worker
from bot.web.api import asked, changes, overview, register
from bot.web.api.callers import Caller, identify
from bot.web.api.shapes import Json
from bot.web.door import Door
from commands.page.shown import sheet
from commands.turn import Errand, Turn
from commands.turn.voice import Voice
from locales import LANGUAGES, Language
from storage.books.errors import BooksError
from storage.calendar import Calendar
from storage.service import queue

A = TypeVar("A", bound=asked.Asked)

_REQUEST_KEY = re.compile(r"[!-~]{1,128}")
_ID: TypeAdapter[int] = TypeAdapter(Id)
_LONGEST_WAIT, _LONGEST_PAUSE = 25, 0.25  # seconds
_STATUSES = {
    "web.error.bad_request": 400,
    "web.error.bad_key": 400,
    "web.error.expired": 401,
    "web.error.private": 403,
    "web.error.other_page": 403,
    "web.error.no_books": 404,
    "entry.gone": 404,
    "account.gone": 404,
    "web.error.key_reused": 409,
    "web.error.too_fast": 429,
    "turn.failed": 500,
    "turn.given_up": 500,
    "web.error.still_waiting": 504,
}


@dataclass
class _Call:
    request: web.Request
    caller: Caller
    language: Language | None
    say: Voice  # the user's own, once their books are found


Handle = Callable[[_Call], Awaitable[web.Response]]


class Api:
    """`workers` run the turns of each channel that is served here."""

    def __init__(self, assistant: Assistant, door: Door, workers: Mapping[str, Worker]) -> None:
        self._assistant, self._database, self._door, self._workers = assistant, assistant.database, door, workers
        token = assistant.settings.telegram_bot_token
        self._bot_token = token.get_secret_value() if token and "telegram" in workers else None

    def routes(self) -> list[web.RouteDef]:
        view, change = partial(partial, self._view), partial(partial, self._change)
        table: list[tuple[str, str, Handle]] = [
            ("GET", "book", view(asked.Asked, register.book)),
            ("GET", "home", view(asked.Asked, overview.home)),
            ("GET", "net-worth", view(asked.Months, overview.net_worth)),
            ("GET", "report", view(asked.Report, register.report)),
            ("GET", "entries", view(asked.Page, register.entries)),
            ("GET", "entries/{id}", self._entry),
            ("GET", "export", self._download),
            ("POST", "export", self._send_to_chat),
            ("POST", "entries", change(asked.NewEntry, changes.record)),
            ("PATCH", "entries", change(asked.ChangeMany, changes.change_many)),
            ("POST", "entries/delete", change(asked.DeleteMany, changes.delete_many)),
            ("PATCH", "entries/{id}", change(asked.ChangeOne, changes.change_one)),
            ("DELETE", "entries/{id}", change(asked.Asked, changes.delete_one)),
            ("POST", "entries/{id}/split", change(asked.Split, changes.split)),
            ("POST", "undo", change(asked.TakeBack, changes.undo)),
        ]
        return [web.route(method, f"/api/{path}", partial(self._serve, handle)) for method, path, handle in table]

    async def _serve(self, handle: Handle, request: web.Request) -> web.Response:
        language = next((one for one in LANGUAGES if one == request.headers.get("Daftar-Language")), None)
        say, call = Voice(language or "en", Calendar(datetime.now(UTC).date())), None
        try:
            call = _Call(request, await self._admit(request), language, say)
            response = await handle(call)
        except ValidationError as invalid:
            fault = invalid.errors()[0]
            cause = ": ".join(filter(None, (".".join(map(str, fault["loc"]))[:80], fault["msg"])))
            response = _refusal("web.error.bad_request", say("web.error.bad_request", cause=cause))
        except BooksError as refusal:
            say = call.say if call else say
            response = _refusal(refusal.key, say(refusal.key, **refusal.values))
        response.headers["Cache-Control"] = "no-store"
        return response

    async def _admit(self, request: web.Request) -> Caller:
        if not self._door.is_own_page(request):
            raise BooksError("web.error.other_page")
        caller = await identify(request.headers.get("Authorization", ""), self._door, self._database, self._bot_token)
        if caller is None:
            raise BooksError("web.error.expired")
        if not await self._door.may_write(caller.sender):
            raise BooksError("web.error.private")
        if not await self._door.allows("request", caller.sender):
            raise BooksError("web.error.too_fast")
        return caller

    async def _errand(self, call: _Call) -> Errand:
        """Of the caller's own book. No request names a book."""
        errand = await self._assistant.look_in(call.caller.chat, call.caller.sender, call.language)
        if errand is None:
            raise BooksError("web.error.no_books")
        call.say = errand.say
        return errand

    async def _view(self, model: type[A], view: Callable[[A, Turn], Awaitable[Json]], call: _Call) -> web.Response:
        wanted, errand = _query(model, call.request), await self._errand(call)
        async with self._database.read() as connection:
            return web.json_response(await view(wanted, errand.turn(connection, "")))

    async def _entry(self, call: _Call) -> web.Response:
        (entry_id,) = _ids(call.request)
        return await self._view(asked.Asked, lambda nothing, turn: register.entry(entry_id, turn), call)

    async def _download(self, call: _Call) -> web.Response:
        file = await sheet(changes.export(_query(asked.Sheet, call.request)), await self._errand(call))
        headers = {"Content-Disposition": f'attachment; filename="{file.name}"'}
        return web.Response(body=file.content, content_type=mimetypes.guess_type(file.name)[0], headers=headers)

    async def _send_to_chat(self, call: _Call) -> web.Response:
        """For the Mini App, which cannot save a file by itself in every Telegram client."""
        if call.caller.channel != "telegram":
            raise web.HTTPMethodNotAllowed("POST", ["GET"])
        event = changes.export(_query(asked.Sheet, call.request))
        await self._workers[call.caller.channel].accept([_incoming(call, _key(call), event)])
        return web.json_response({"text": (await self._errand(call)).say("web.export_coming")}, status=202)

    async def _change(
        self, model: type[A], meant: Callable[[A, Sequence[int], Turn], Awaitable[Intent]], call: _Call
    ) -> web.Response:
        request, key = call.request, _key(call)
        body = await request.read()
        wanted = model.model_validate_json(body or b"{}")
        seal = zlib.crc32(f"{request.method} {request.path} ".encode() + body)
        async with self._database.glance() as connection:
            is_new = not await queue.is_known(connection, key)
        if is_new:
            errand = await self._errand(call)
            async with self._database.read() as connection:
                event = await meant(wanted, _ids(request), errand.turn(connection, ""))
            await self._workers[call.caller.channel].accept([_incoming(call, key, event, seal)])
        receipt = await self._receipt(key)
        if receipt.pop("seal") != seal:
            raise BooksError("web.error.key_reused")
        code = receipt.pop("refusal")
        return _refusal(code, receipt["text"]) if code else web.json_response(receipt)

    async def _receipt(self, key: str) -> dict[str, Any]:
        """Any worker may run the turn, so it is looked for in the database."""
        waited = 0.0
        while waited < _LONGEST_WAIT:
            async with self._database.glance() as connection:
                if receipt := await queue.find_receipt(connection, key):
                    return receipt
            await asyncio.sleep(pause := min(0.005 + waited / 4, _LONGEST_PAUSE))
            waited += pause
        raise BooksError("web.error.still_waiting")


def _incoming(call: _Call, key: str, event: Intent, seal: int | None = None) -> Incoming:
    place = {"chat": call.caller.chat, "sender": call.caller.sender, "name": call.caller.name}
    return Incoming(key=key, **place, at=datetime.now(UTC), event=event, seal=seal, answer_in=call.language)


def _key(call: _Call) -> str:
    given = call.request.headers.get("Idempotency-Key") or uuid.uuid4().hex
    if not _REQUEST_KEY.fullmatch(given):
        raise BooksError("web.error.bad_key")
    return f"api:{call.caller.sender}:{given}"


def _ids(request: web.Request) -> list[int]:
    return [_ID.validate_python(value) for value in request.match_info.values()]


def _query(model: type[A], request: web.Request) -> A:
    lists = {name for name, field in model.model_fields.items() if get_origin(field.annotation) is tuple}
    query = request.query
    return model.model_validate({name: query.getall(name) if name in lists else query[name] for name in query})


def _refusal(code: str, text: str) -> web.Response:
    error = {"error": code.removeprefix("web.error."), "text": text}
    return web.json_response(error, status=_STATUSES.get(code, 422))
