"""python-telegram-bot over aiohttp, which carries many times more requests a second than its own httpx client."""

import asyncio
import json
import re
import ssl
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram.error import BadRequest, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.settings import SetupError

_READ_TIMEOUT, _UPLOAD_TIMEOUT = 30.0, 300.0
# As the servers in front of Telegram say them, in words of their own.
_REFUSED, _PASSING = (400, 413), (429, 500, 502, 503, 504)


class NotTelegramError(NetworkError):
    """Something else answers at the Bot API's address."""


class CertificateError(NetworkError):
    """Its text names the fault and the cures."""


class AiohttpRequest(BaseRequest):
    def __init__(self, url: str) -> None:
        self._session = _session_for(url)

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
        # The wait for an answer begins only once all is sent, which a stalled upload never is.
        total = _UPLOAD_TIMEOUT if request_data and request_data.contains_files else None
        timeout = aiohttp.ClientTimeout(total, sock_connect=10, sock_read=patience)
        # aiohttp's errors quote the address, which holds the token.
        try:
            async with self._session.request(method, url, timeout=timeout, **_body(request_data)) as response:
                status, content = response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except ssl.SSLCertVerificationError as error:
            cause = getattr(error, "certificate_error", error).verify_message
            advice = "check the clock and any proxy, or name your own authority's file in SSL_CERT_FILE"
            raise CertificateError(f"Telegram's certificate is not trusted ({cause}): {advice}") from None
        except (ProxyError, ProxyConnectionError, ProxyTimeoutError, asyncio.IncompleteReadError) as error:
            raise NetworkError(f"the proxy failed with {type(error).__name__}") from None
        except aiohttp.ClientHttpProxyError as error:
            raise NetworkError(f"the proxy said {error.status}") from None
        except (aiohttp.ClientResponseError, aiohttp.InvalidURL) as error:  # it is not even HTTP
            raise NotTelegramError(type(error).__name__) from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None
        if method == "POST":  # a GET fetches a file
            _check(status, content)
        return status, content


def _session_for(url: str) -> aiohttp.ClientSession:
    """aiohttp's `trust_env` knows neither SOCKS nor ALL_PROXY, and looks in a thread for each request."""
    address, proxies = urlsplit(url), getproxies()
    proxy = None if proxy_bypass(address.hostname or "") else proxies.get(address.scheme) or proxies.get("all")
    if not proxy or not proxy.startswith("socks"):
        return aiohttp.ClientSession(proxy=proxy)
    # Names are always left to the proxy: where Telegram is blocked, its name often is too.
    plain = re.sub("^socks(5h)?:", "socks5:", proxy).replace("socks4a:", "socks4:")
    try:
        return aiohttp.ClientSession(connector=ProxyConnector.from_url(plain, rdns=True))
    except ValueError:
        raise SetupError("The proxy's address is not valid: write it as socks5://HOST:PORT.") from None


def _check(status: int, content: bytes) -> None:
    """The library goes by the status alone: to it a proxy's 404 is a revoked token, and its 403 a user who left."""
    if status != 413 and _is_telegrams(status, content):  # it would also call a 413 passing
        return
    kind = BadRequest if status in _REFUSED else NetworkError if status in _PASSING else NotTelegramError
    raise kind(f"HTTP {status}")


def _is_telegrams(status: int, content: bytes) -> bool:
    try:
        answer = json.loads(content.decode(errors="replace"))
    except ValueError:
        return False
    return isinstance(answer, dict) and "ok" in answer and ("result" if status < 300 else "description") in answer


def _body(data: RequestData | None) -> dict[str, Any]:
    """JSON is quicker to write than a form, which only a file needs."""
    if data is None or not data.contains_files:
        return {"json": data and data.parameters}
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for field, (name, content, kind) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return {"data": form}
