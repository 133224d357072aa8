"""The page in a real browser, at a phone's size."""

import json
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.serving import code_from, serving

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")


@pytest.fixture
async def page():
    """It fails on any error in the page, a breach of its content security policy too."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, errors = await browser.new_page(viewport={"width": 360, "height": 700}, locale="en"), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        yield page
        await browser.close()
    assert errors == []


async def say(page, text):
    await page.locator("#text").fill(text)
    await page.keyboard.press("Enter")


async def test_a_guest_chats_in_both_languages_with_buttons_files_and_charts(page, settings, database):
    replies = page.locator("#log .theirs")
    async with serving(settings, database) as site:
        await page.goto(site.url)
        await page.get_by_role("button", name="Spent 85 on lunch").click()
        await page.get_by_role("button", name="Undo").click()
        await expect(replies).to_have_count(2)

        statement = b"Date,Description,Amount\n2026-01-20,<img src=x> bakery,-30.50\n"
        await page.locator("#file").set_input_files({"name": "bank.csv", "mimeType": "text/csv", "buffer": statement})
        await expect(replies).to_have_count(3)
        await say(page, "/export json")
        async with page.expect_download() as download:
            await page.locator("a.file").click()
        exported = json.loads((await (await download.value).path()).read_text())
        assert [row["amount"] for row in exported["transactions"] if row["kind"] == "expense"] == ["30.50"]

        await say(page, "<img src=x>" + "w" * 200)
        await expect(replies).to_have_count(5)
        await say(page, "صرفت 40 على تاكسي")
        await expect(page.locator("html")).to_have_attribute("dir", "rtl")
        await expect(page.get_by_role("button", name="إرسال", exact=True)).to_be_visible()
        await expect(page.locator("#log img")).to_have_count(0)
        assert await page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")

        await say(page, "/report")
        await expect(page.get_by_role("img", name="رسم بياني")).not_to_have_js_property(
            "naturalWidth", 0, timeout=30_000
        )

        before = await page.locator("#log").inner_text()
        await page.reload()
        await expect(page.locator("#log")).to_have_text(before, use_inner_text=True)


async def test_what_is_typed_while_the_server_is_away_is_booked_once(page, settings, database, chat):
    async with serving(settings, database) as site:
        await page.goto(f"{site.url}/#code={await code_from(chat)}")
        await page.get_by_role("dialog").get_by_role("button", name="Link Telegram").click()
        await expect(page.get_by_role("status")).to_have_text("Joined to Telegram")
        await expect(page.locator("#log .theirs")).to_have_count(1)
    await expect(page.get_by_role("status")).to_have_text("Connecting…")
    await say(page, "spent 45 on coffee")

    async with serving(settings, database, listen=site.assistant.settings.listen):
        await expect(page.locator("#log .bubble")).to_have_count(3, timeout=15_000)
        await expect(page.locator(".waiting")).to_have_count(0)
        assert await chat.entries() == ["expense 45.00 EGP food"]
        await page.get_by_role("button", name="Sign out").click()
        await expect(page.locator("#welcome")).to_be_visible()


@pytest.mark.parametrize("switches", [0, 1])
async def test_a_guests_status_keeps_to_one_line_in_both_languages(page, settings, database, switches):
    async with serving(settings, database) as site:
        await page.goto(site.url)
        for _ in range(switches):
            await page.locator("#language").click()
        await expect(page.locator("#status")).to_contain_text("24")
        assert (await page.locator("#status").bounding_box())["height"] < 20
