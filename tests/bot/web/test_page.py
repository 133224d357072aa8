"""The chat in a real browser."""

import json
from datetime import UTC, datetime

import pytest
from playwright.async_api import expect
from sqlalchemy import update

from storage.schema.web import visits
from tests.bot.serving import Client, serving
from tests.bot.web.browsing import join, say


async def test_a_guest_chats_in_both_languages_with_buttons_files_and_charts(page, settings, database):
    replies = page.locator("#log .theirs")
    async with serving(settings, database) as site:
        await page.goto(site.url)
        await page.get_by_role("button", name="Spent 85 on lunch").click()
        await page.get_by_role("button", name="Undo").click()
        await expect(replies).to_have_count(2)

        statement = b"Date,Description,Amount\n2026-01-20,<img src=x> bakery,-30.50\n"
        await page.locator("#file").set_input_files({"name": "bank.csv", "mimeType": "text/csv", "buffer": statement})
        await expect(page.locator("#pending")).to_contain_text("bank.csv")
        await say(page, "my bank")
        await expect(page.locator("#log .mine").last).to_have_text("bank.csvmy bank")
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
        assert await page.locator("#talk").evaluate("main => main.scrollWidth <= main.clientWidth")

        await say(page, "/report")
        await expect(page.get_by_role("img", name="رسم بياني")).not_to_have_js_property(
            "naturalWidth", 0, timeout=30_000
        )

        await expect(page.locator("#log img")).to_be_in_viewport(ratio=1)

        before = await page.locator("#log").inner_text()
        await page.reload()
        await expect(page.locator("#log")).to_have_text(before, use_inner_text=True)


async def test_what_is_typed_offline_outlasts_its_tab_and_is_booked_once(page, settings, database, chat):
    async with serving(settings, database) as site:
        await join(page, site.url, chat)
    await expect(page.get_by_role("status")).to_have_text("Connecting…")
    await say(page, "spent 45 on coffee")
    closed, page = page, await page.context.new_page()
    await closed.close()

    async with serving(settings, database, listen=site.assistant.settings.listen):
        await page.goto(site.url)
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


async def test_signing_out_offline_clears_every_tab_and_ends_the_session_later(page, settings, database, chat):
    await chat.say("spent 45 on coffee")
    async with serving(settings, database) as site:
        await join(page, site.url, chat)
        session, other = await page.evaluate("localStorage.session"), await page.context.new_page()
        await other.goto(f"{site.url}/#entries")
        await expect(other.locator("#days")).to_contain_text("coffee")
    await say(page, "a private thought")
    await page.get_by_role("button", name="Sign out").click()
    for tab in (page, other):
        await expect(tab.locator("#log > *, #screen > *")).to_have_count(0)
    kept = await page.evaluate("JSON.stringify(localStorage)")
    assert session not in kept
    assert "private" not in kept

    async with serving(settings, database, listen=site.assistant.settings.listen) as site:
        for tab in (page, other):
            await tab.evaluate("dispatchEvent(new Event('online'))")
            await expect(tab.locator("#status")).to_contain_text("Guest")
        await say(page, "spent 20 on taxi")
        await expect(other.locator("#log .mine")).to_have_text("spent 20 on taxi")
        assert (await Client(site.http, f"Bearer {session}")("GET", "book"))["status"] == 401


async def test_an_ended_session_says_what_was_not_sent_and_erasing_clears_the_screen(page, site, database):
    await page.goto(site.url)
    await say(page, "spent 45 on coffee")
    await expect(page.locator("#log .theirs")).to_have_count(1)
    await page.evaluate("document.getElementById('text').value = 'spent 20 on taxi'")
    await page.context.set_offline(True)
    async with database.write() as connection:
        await connection.execute(update(visits).values(expires_at=datetime.now(UTC)))
    await page.keyboard.press("Enter")
    await page.context.set_offline(False)
    await expect(page.locator("#log .error")).to_contain_text("your session had ended")
    await page.get_by_role("button", name="Try again").click()
    await expect(page.locator("#log .theirs")).to_contain_text("20 EGP")

    await say(page, "/erase")
    await page.get_by_role("button", name="Yes, erase everything").click()
    await expect(page.locator("#log .bubble")).to_have_count(1)


async def test_a_message_is_edited_and_replied_to_and_old_buttons_show_their_result(page, site, chat):
    replies = page.locator("#log .theirs")
    await join(page, site.url, chat)
    for count, text in enumerate(["spent 45 on coffee", "spent 20 on taxi", "spent 7 on bread", "/export"], 2):
        await say(page, text)
        await expect(replies).to_have_count(count)
    for name in ("CSV", "JSON"):
        await page.get_by_role("button", name=name).click()
        await expect(page.locator("a.file").last).to_contain_text(name.lower())

    await page.get_by_role("button", name="Edit").first.click()
    await expect(page.locator("#text")).to_have_value("spent 45 on coffee")
    await say(page, "spent 54 on coffee")
    await expect(replies.last).to_contain_text("54 EGP")
    await page.get_by_role("button", name="Reply").nth(2).click()
    await say(page, "make it 25")
    await expect(replies.last).to_contain_text("25 EGP")
    await page.get_by_role("button", name="Undo").nth(2).click()
    await expect(replies.last).to_contain_text("bread")
    await expect(replies.last).to_be_in_viewport()
    assert await chat.entries() == ["expense 54.00 EGP food", "expense 25.00 EGP transport"]
    await page.reload()
    await expect(page.locator("#log .mine").first).to_have_text("spent 54 on coffee")


async def test_arabic_stays_right_to_left_after_a_latin_name_or_a_command(page, site, chat):
    await chat.say("spent 45 on coffee")
    await join(page, site.url, chat)
    await page.locator("#language").click()
    await say(page, "/accounts")
    await expect(page.locator("#log .theirs").nth(1)).to_have_attribute("lang", "ar")
    await say(page, "Netflix اشتراك 200")
    await expect(page.locator("#log .mine").last).to_have_css("direction", "rtl")
    await expect(page.locator("html")).to_have_attribute("dir", "rtl")
