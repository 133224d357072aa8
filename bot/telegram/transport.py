"""python-telegram-bot over aiohttp, which carries many times more requests a second than its own httpx client."""

from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram.error import BadRequest, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

_READ_TIMEOUT = 30.0


class AiohttpRequest(BaseRequest):
    def __init__(self, url: str) -> None:
        address = urlsplit(url)
        # aiohttp's `trust_env` would look the proxy up in a thread for each request.
        proxy = None if proxy_bypass(address.hostname or "") else getproxies().get(address.scheme)
        self._session = aiohttp.ClientSession(proxy=proxy)

    @property
    def read_timeout(self) -> float:
        return _READ_TIMEOUT

    async def initialize(self) -> None:
        """The session is open from the start, as a `Bot` initializes its one request object twice."""

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        patience = read_timeout if isinstance(read_timeout, int | float) else _READ_TIMEOUT
        timeout = aiohttp.ClientTimeout(sock_connect=10, sock_read=patience)
        # aiohttp's errors quote the address, which holds the token.
        try:
            async with self._session.request(method, url, timeout=timeout, **_body(request_data)) as response:
                if response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:  # the library would call it passing
                    raise BadRequest(response.reason or "")
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None


def _body(data: RequestData | None) -> dict[str, Any]:
    """JSON is quicker to write than a form, which only a file needs."""
    if data is None or not data.contains_files:
        return {"json": data and data.parameters}
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for field, (name, content, kind) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return {"data": form}
