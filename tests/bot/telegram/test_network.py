import ssl

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import TestServer
from yarl import URL

from bot.settings import SetupError
from tests.fakes.socks import socks_proxy
from tests.fakes.telegram import TOKEN


@pytest.mark.parametrize(("name", "scheme"), [("ALL_PROXY", "socks5"), ("http_proxy", "socks5h")])
async def test_telegram_is_reached_through_a_socks_proxy(telegram, start_bot, no_proxies, name, scheme):
    port = URL(telegram.url).port
    async with socks_proxy(port) as (address, asked):
        no_proxies.setenv(name, f"{scheme}://{address}")
        await start_bot(telegram_api_url=f"http://localhost:{port}")
        assert "80" in (await telegram.person().say("spent 80 on lunch")).text
    assert set(asked) == {"localhost"}


async def test_a_certificate_that_is_not_trusted_is_named_and_ends_the_start(start_bot, no_proxies):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    server = TestServer(web.Application())
    await server.start_server(ssl=context)
    with pytest.raises(
        SetupError, match=r"certificate is not trusted \(unable to get local issuer.*SSL_CERT_FILE"
    ) as bad:
        await (await start_bot(telegram_api_url=str(server.make_url(""))))
    await server.close()
    assert TOKEN not in str(bad.value)
