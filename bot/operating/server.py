"""What answers on DAFTAR_LISTEN: health, metrics, the web chat and, under `daftar run`, the webhook."""

import asyncio
import contextlib
import secrets
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterable
from ipaddress import ip_address
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.exposition import generate_latest
from sqlalchemy import select

from bot.log import log, log_failure
from bot.settings import SetupError
from bot.turn.assistant import Assistant
from bot.turn.worker import Worker
from bot.web.site import WebChat
from storage.database import OutageError

DEFAULT_LISTEN = "127.0.0.1:8080"

_HEALTH_TIMEOUT = 3
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 20)
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


async def serve(
    assistant: Assistant,
    routes: Iterable[web.AbstractRouteDef] = (),
    listening: asyncio.Event | None = None,
    telegram: Worker | None = None,
) -> None:
    """Beside the Telegram bot, until it is cancelled. A private bot's web chat opens only with a code."""
    chat = WebChat(assistant, lets_guests_in=assistant.settings.allowed_users == "*", telegram=telegram)
    async with _listening(_application(assistant, chat, routes), assistant.settings.listen or DEFAULT_LISTEN):
        if listening:
            listening.set()
        await chat.run()


async def serve_web_chat(assistant: Assistant, code: str | None = None) -> None:
    """With no Telegram, until it is cancelled. A browser is opened with the `code`, if there is one."""
    chat, listen = WebChat(assistant, lets_guests_in=True), assistant.settings.listen or DEFAULT_LISTEN
    async with _listening(_application(assistant, chat), listen):
        if code:
            link = f"http://localhost:{listen.rpartition(':')[2]}/#own={code}"
            print(f"Your books are at {link}", flush=True)
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        else:
            print(f"The web chat is at {assistant.settings.web_url or f'http://{listen}'}", flush=True)
        await chat.run()


def _application(assistant: Assistant, chat: WebChat, routes: Iterable[web.AbstractRouteDef] = ()) -> web.Application:
    app, monitor = web.Application(middlewares=[_owning_up]), _Monitor(assistant)
    app.add_routes([*routes, web.get("/healthz", monitor.health), web.get("/metrics", monitor.metrics)])
    chat.mount(app)
    return app


@web.middleware
async def _owning_up(request: web.Request, handler: Handler) -> web.StreamResponse:
    """aiohttp's own log is off, so a failure would otherwise leave no trace."""
    try:
        return await handler(request)
    except (web.HTTPException, ConnectionError):
        raise
    except OutageError:
        log.warning("the database is away or full; a request was turned down")
        raise web.HTTPServiceUnavailable from None
    except Exception as error:
        log_failure("a request", error)
        raise web.HTTPInternalServerError from None


@contextlib.asynccontextmanager
async def _listening(app: web.Application, listen: str) -> AsyncIterator[None]:
    host, _, port = listen.rpartition(":")
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host.strip("[]") or None, int(port)).start()
        except (OSError, OverflowError) as error:
            raise SetupError(f"Cannot listen on {listen} ({error}): change DAFTAR_LISTEN.") from None
        yield
    finally:
        await runner.cleanup()


class _Monitor:
    def __init__(self, assistant: Assistant) -> None:
        self._settings, self._database = assistant.settings, assistant.database
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._seconds = Histogram(
            "daftar_turn_seconds", "Time to answer a turn", ["route"], buckets=_SECONDS, registry=registry
        )
        self._intents = Counter("daftar_intents", "Intents carried out", ["intent"], registry=registry)
        self._tokens = Counter("daftar_model_tokens", "Tokens that turns used", registry=registry)
        assistant.observers.append(self._count)

    def _count(self, figures: dict[str, Any]) -> None:
        self._seconds.labels(figures["route"]).observe(figures["ms"] / 1000)
        self._tokens.inc(figures["tokens"])
        for intent in figures["intents"]:
            self._intents.labels(intent).inc()

    async def health(self, request: web.Request) -> web.Response:
        try:
            async with asyncio.timeout(_HEALTH_TIMEOUT), self._database.read() as connection:
                await connection.execute(select(1))
        except TimeoutError:
            raise web.HTTPServiceUnavailable from None
        return web.Response(text="ok")

    async def metrics(self, request: web.Request) -> web.Response:
        if not self._may_read_metrics(request):
            raise web.HTTPUnauthorized(headers={"WWW-Authenticate": "Bearer"})
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    def _may_read_metrics(self, request: web.Request) -> bool:
        """A public address means a proxy, through which the whole internet may seem to call from this machine."""
        if token := self._settings.metrics_token:
            given = request.headers.get("Authorization", "").encode(errors="replace")
            return secrets.compare_digest(given, f"Bearer {token.get_secret_value()}".encode())
        is_public = self._settings.webhook_url or self._settings.web_url
        is_proxied = is_public or any(header in request.headers for header in _PROXY_HEADERS)
        return not is_proxied and ip_address(request.remote or "::").is_loopback
