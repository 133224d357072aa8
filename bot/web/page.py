"""The page, with the catalogs' words for it in both languages."""

import json
from functools import cache
from pathlib import Path

from aiohttp import web

from locales import LANGUAGES
from locales.catalog import catalog

STATIC = Path(__file__).with_name("static")

_PREFIX = "page."
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors {}"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY.format("'none'"),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


async def show_page(request: web.Request) -> web.Response:
    return web.Response(text=_html(), content_type="text/html")


async def show_app(request: web.Request) -> web.Response:
    """Telegram's web client shows it in a frame. It never uses a browser's stored session, so framing gains nothing."""
    headers = {"Content-Security-Policy": _POLICY.format("https://web.telegram.org")}
    return web.Response(text=_html(), content_type="text/html", headers=headers)


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


@cache
def _html() -> str:
    words = {
        language: {
            str(m.id).removeprefix(_PREFIX): m.string for m in catalog(language) if str(m.id).startswith(_PREFIX)
        }
        for language in LANGUAGES
    }
    data = json.dumps(words, ensure_ascii=False).replace("<", r"\u003c")
    return Path(__file__).with_name("page.html").read_text(encoding="utf-8").replace("$words", data)
