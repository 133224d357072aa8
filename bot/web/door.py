"""Who may come into the web chat, from where, and how often."""

import contextlib
import re
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Literal
from urllib.parse import urlsplit

from aiohttp import web
from aiolimiter import AsyncLimiter

from bot.settings import Settings
from storage.database import Database
from storage.service import members
from storage.service.visits import Visit, find_visit

Deed = Literal["connect", "visit", "frame", "refusal", "upload", "guess", "request"]

# So many in so many seconds.
_RATES: dict[Deed, tuple[int, int]] = {
    "connect": (60, 60),
    "visit": (20, 3600),
    "frame": (30, 30),
    "refusal": (100, 60),
    "upload": (10, 600),
    "guess": (5, 600),
    "request": (300, 60),
}
_OPEN_SOCKETS = 20
_NO_DNS = re.compile(r"(localhost|[\d.]+|\[[\da-f:]+\])(:\d+)?")


class Door:
    def __init__(self, settings: Settings, database: Database, *, lets_guests_in: bool) -> None:
        self._settings, self._database, self.lets_guests_in = settings, database, lets_guests_in
        self._limiter = lru_cache(maxsize=10_000)(lambda deed, who: AsyncLimiter(*_RATES[deed]))
        public = [urlsplit(url) for url in (settings.web_url, settings.webhook_url) if url]
        self._origins = {f"{url.scheme}://{url.netloc}".lower() for url in public}

    def is_own_page(self, request: web.Request) -> bool:
        """Only browsers send an origin. A name must be in the settings, as anyone can point theirs at this address."""
        origin = request.headers.get("Origin")
        is_direct = origin == f"{request.scheme}://{request.host}" and _NO_DNS.fullmatch(request.host) is not None
        return origin is None or is_direct or origin in self._origins

    async def allows(self, deed: Deed, who: str) -> bool:
        """Counts the deed, unless it is one too many."""
        if self._settings.send_rate == 0:
            return True
        limiter = self._limiter(deed, who)
        if not limiter.has_capacity():
            return False
        await limiter.acquire()
        return True

    async def allows_socket(self, who: str, already_open: int) -> bool:
        has_room = already_open < _OPEN_SOCKETS or self._settings.send_rate == 0
        return has_room and await self.allows("connect", who)

    async def find(self, secret: str | None) -> Visit | None:
        async with self._database.glance() as connection:
            return await find_visit(connection, secret) if secret else None

    async def may_write(self, sender: str) -> bool:
        """On a private bot, only for as long as the joined user may use the bot itself."""
        if self.lets_guests_in or sender.removeprefix("telegram:") in self._settings.allowed_ids:
            return True
        async with self._database.glance() as connection:
            return await members.is_member(connection, sender)


def caller(request: web.Request) -> str:
    """Its address. A proxy on a private network is believed about the last hop, which it wrote itself."""
    address = ip_address(request.remote or "::")
    if address.is_private:
        with contextlib.suppress(ValueError):
            address = ip_address(",".join(request.headers.getall("X-Forwarded-For", ())).rpartition(",")[2].strip())
    if isinstance(address, IPv6Address):  # one subscriber has all the addresses of a network
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
