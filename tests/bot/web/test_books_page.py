"""The books in a real browser: by touch and by keyboard, inside Telegram, and behind a proxy."""

import asyncio
import contextlib
import itertools
import json
import ssl
from datetime import UTC, datetime, timedelta
from unittest import mock
from urllib.parse import urlencode

import pytest
import trustme
from aiohttp.test_utils import unused_port
from playwright.async_api import expect
from pydantic import SecretStr

from bot.terminal.books import open_books
from bot.turn.assistant import Assistant
from storage.database import Database
from tests.bot.serving import serving, signed
from tests.bot.web.browsing import join, say
from tests.chat import Chat
from tests.commands.files.books import as_json
from tests.fakes.telegram import TOKEN, until

DESKTOP = {"width": 1200, "height": 800}
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
async def chat(assistant):
    """With a coffee on each of 150 earlier days, and two entries today."""
    chat = Chat(assistant, at=datetime.now(UTC) - timedelta(minutes=1), sender="telegram:42")
    coffee = {"kind": "expense", "amount": "10", "currency": "EGP", "category": "food", "account": "Cash"}
    days = [{"date": str(chat.now.date() - timedelta(back)), "note": f"coffee {back}"} for back in range(2, 152)]
    today = {"date": str(chat.now.date()), "note": MARKUP, "category": "shopping", "amount": "300"}
    await chat.upload("daftar.json", as_json(transactions=[coffee | one for one in (*days, today)]))
    await chat.say("spent 85 on taxi")
    return chat


async def test_entries_are_listed_searched_changed_split_and_undone(page, site, chat):
    rows, sheet = page.locator("#days .row"), page.locator("#sheet")
    await join(page, site.url, chat)
    await page.get_by_role("link", name="Entries").click()
    for count in (60, 120, 152):
        await expect(rows).to_have_count(count)
        await page.locator("#screen").evaluate("screen => screen.scrollTop = screen.scrollHeight")
    await expect(rows.nth(1)).to_contain_text(MARKUP)

    await page.get_by_role("searchbox").fill("taxi")
    await expect(rows).to_have_count(1)
    await rows.click()
    await expect(sheet.locator("blockquote")).to_have_text("spent 85 on taxi")
    await sheet.get_by_label("Amount").fill("1.234")
    await sheet.get_by_role("button", name="Save").click()
    await expect(sheet.get_by_role("alert")).to_contain_text("1.234")
    await sheet.get_by_label("Amount").fill("٩٠٫٥")
    await sheet.get_by_role("button", name="Save").click()
    await expect(rows).to_contain_text("90.50 EGP")
    await page.locator("#toast").get_by_role("button", name="Undo").click()
    await expect(rows).to_contain_text("85 EGP")

    await page.get_by_role("searchbox").fill("300")
    await rows.filter(has_text=MARKUP).click()
    await sheet.get_by_role("button", name="Split").click()
    await sheet.get_by_label("Amount").fill("100")
    await sheet.get_by_label("Category").select_option("gifts")
    await sheet.get_by_role("button", name="Split").click()
    await expect(page.locator("#toast")).to_contain_text("Split 300 EGP")
    assert {"expense 200.00 EGP shopping", "expense 100.00 EGP gifts"} <= set(await chat.entries())
    await expect(page.locator("#books img, #sheet img")).to_have_count(0)


async def test_a_bar_leads_to_its_entries_which_are_exported_and_refiled_together(page, site, chat):
    await page.set_viewport_size(DESKTOP)
    await join(page, site.url, chat)
    await page.evaluate("location.hash = 'reports?ever=1'")
    await page.get_by_role("link", name="Food").click()
    await expect(page.locator(".summary")).to_contain_text("Spent 1,500 EGP · 150 entries")
    await page.get_by_role("button", name="Export").click()
    async with page.expect_download() as download:
        await page.get_by_role("button", name="CSV").click()
    assert (await (await download.value).path()).read_text("utf-8-sig").count("\n") == 151

    for name in ("Select", "All listed", "Category"):
        await page.get_by_role("button", name=name, exact=True).click()
    await page.locator("#sheet select").select_option("gifts")
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".summary")).to_contain_text("90 entries")
    await say(page, "/undo")
    await expect(page.locator(".summary")).to_contain_text("150 entries")

    await say(page, "/month")
    await page.get_by_role("link", name="Open in the books").click()
    await expect(page.locator("#screen.reports")).to_contain_text("Transport")


async def test_an_entry_is_found_and_changed_by_keyboard_alone(page, site, chat):
    async def tab_to(selector):
        for _ in range(12):
            await page.keyboard.press("Tab")
            if await page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab does not reach {selector}")

    await join(page, site.url, chat)
    await page.reload()
    await tab_to("[href='#entries']")
    await page.keyboard.press("Enter")
    await expect(page.locator("#days")).to_be_visible()
    await tab_to("#days .row")
    await page.keyboard.press("Enter")
    await expect(page.locator("#sheet")).to_be_visible()
    await tab_to("[name=amount]")
    await page.keyboard.type("70\n")
    await expect(page.locator("#days .row:focus")).to_contain_text("70 EGP")
    await page.keyboard.press("Control+z")
    await expect(page.locator("#days .row:focus")).to_contain_text("85 EGP")


async def test_inside_telegram_it_has_telegrams_colours_and_the_users_language(page, settings, database, chat):
    await chat.say("صرفت 40 على قهوة")
    settings = settings.model_copy(update={"telegram_bot_token": SecretStr(TOKEN)})
    await page.add_init_script("window.told = []; TelegramWebviewProxy = { postEvent: (name) => told.push(name) }")
    theme = {"bg_color": "#17212b", "secondary_bg_color": "#232e3c", "text_color": "#f5f5f5"}
    launch = urlencode({"tgWebAppData": signed(42, TOKEN), "tgWebAppThemeParams": json.dumps(theme)})
    async with serving(settings, database, telegram=chat.worker) as site:
        await page.goto(f"{site.url}/app?open=entries%3Fcategories%3Dtransport#{launch}")
        await expect(page.locator("#days .row")).to_contain_text("المواصلات")
        await expect(page.locator("body")).to_have_css("background-color", "rgb(35, 46, 60)")
        await expect(page.locator("#tabs a:visible")).to_have_count(3)
        assert "web_app_ready" in await page.evaluate("told")
        assert "hash" not in page.url

        await page.reload()
        await page.locator("#days .row").click()
        await page.get_by_role("button", name="حذف").click()
        await expect(page.locator("#toast")).to_contain_text("85")
        assert "taxi" in await chat.say("/undo")
        policies = [(await site.http.get(path)).headers["Content-Security-Policy"] for path in ("/", "/app")]
        assert [one.rpartition(" ")[2] for one in policies] == ["'none'", "https://web.telegram.org"]


async def test_the_terminals_owner_reaches_their_books_with_no_code_to_copy(page, settings, database, assistant):
    await Chat(assistant, sender="terminal:local").say("spent 45 on coffee")
    own = Assistant(settings.model_copy(update={"listen": f"127.0.0.1:{unused_port()}"}), database)
    with mock.patch("webbrowser.open") as opened:
        server = asyncio.create_task(open_books(own))
        await until(lambda: opened.called)
    await page.goto(opened.call_args.args[0])
    await expect(page.locator("#screen.home")).to_contain_text("45 EGP")
    server.cancel()
    await asyncio.wait([server])


@contextlib.asynccontextmanager
async def tls_proxy(port, sites):
    """Each connection goes to the next of the sites."""
    context, turns, pipes = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), itertools.cycle(sites), []
    trustme.CA().issue_cert("localhost").configure_cert(context)

    async def pipe(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)

    async def pass_on(reader, writer):
        theirs = await asyncio.open_connection(*next(turns).assistant.settings.listen.split(":"))
        pipes.extend(map(asyncio.create_task, (pipe(reader, theirs[1]), pipe(theirs[0], writer))))

    with contextlib.closing(await asyncio.start_server(pass_on, "127.0.0.1", port, ssl=context)):
        yield
    for task in pipes:
        task.cancel()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_behind_a_tls_proxy_two_workers_serve_one_page(page, settings, database, chat):
    url = f"https://localhost:{(port := unused_port())}"
    async with (
        Database.open(settings.database_url) as other,
        serving(settings, database, web_url=url) as first,
        serving(settings, other, web_url=url) as second,
        tls_proxy(port, [first, second]),
    ):
        await page.set_viewport_size(DESKTOP)
        await join(page, url, chat)
        await page.get_by_role("link", name="Entries").click()
        await say(page, "spent 20 on bread")
        await page.locator("#days .row").filter(has_text="bread").click()
        await page.get_by_role("button", name="Delete").click()
        await expect(page.locator("#days .row").first).to_contain_text("taxi")
        await say(page, "/undo")
        await expect(page.locator("#days .row").first).to_contain_text("bread")

        headers = {"Authorization": f"Bearer {await page.evaluate('localStorage.session')}", "Idempotency-Key": "once"}
        posts = [one.http.post("/api/entries", json={"amount": "7"}, headers=headers) for one in 2 * (first, second)]
        assert len({await answer.text() for answer in await asyncio.gather(*posts)}) == 1
    assert (await chat.entries()).count("expense 7.00 EGP other") == 1
