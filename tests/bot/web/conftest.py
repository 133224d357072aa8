import shutil

import pytest
from playwright.async_api import async_playwright

from tests.bot.serving import serving


@pytest.fixture
async def site(settings, database):
    async with serving(settings, database) as site:
        yield site


@pytest.fixture
async def page():
    """At a phone's size. It fails on any error in a tab, a breach of its content security policy too."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    async with async_playwright() as playwright:
        browser, errors = await playwright.chromium.launch(executable_path=chromium), []
        phone = {"viewport": {"width": 360, "height": 700}, "locale": "en", "reduced_motion": "reduce"}
        context = await browser.new_context(**phone, ignore_https_errors=True)
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        yield await context.new_page()
        await browser.close()
    assert errors == []
