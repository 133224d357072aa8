"""What a person does in the page."""

from playwright.async_api import expect

from tests.bot.serving import code_from


async def say(page, text):
    await page.locator("#text").fill(text)
    await page.keyboard.press("Enter")


async def join(page, url, chat):
    await page.goto(f"{url}/#code={await code_from(chat)}")
    await page.get_by_role("dialog").get_by_role("button", name="Link Telegram").click()
    await expect(page.get_by_role("status")).to_have_text("Your own books")
    await expect(page.locator("#log .theirs")).to_have_count(1)
