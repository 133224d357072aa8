"""Each screen of the page, from the tap to its being drawn in Chromium, in a small book and a large one.

python -m benchmarks.page [postgresql]
"""

import asyncio
import shutil
import tempfile
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from statistics import median

from playwright.async_api import Page, async_playwright

from ai.intents.plans import SetBudget
from benchmarks.postgresql import chosen_database
from benchmarks.questions import SIZES, book
from bot.settings import Settings
from storage.database import Database
from tests.bot.serving import serving
from tests.bot.web.browsing import join
from tests.chat import Chat

_RUNS = 3
SCREENS = {
    "Home": "home",
    "Entries": "entries",
    "Entries, seven years back": f"entries?to={datetime.now(UTC).year - 7}-01-01",
    "a search that finds some": "entries?search=taxi",
    "a search that finds none": "entries?search=zorbo",
    "this month by category": "reports?by=category",
    "12 months by month": "reports?by=month",
    "all time by shop": "reports?by=payee&ever=1",
    "net worth": "reports?by=worth",
}
_TIMED = """async ([act, changed]) => {
    const began = performance.now(), done = new Promise((resolve) =>
        new MutationObserver(resolve).observe(document.querySelector(changed), { childList: true }));
    act.startsWith("#") ? document.querySelector(act).click() : (location.hash = act);
    await done;
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""


async def milliseconds(page: Page, act: str, changed: str = "#screen") -> tuple[float, float]:
    """From opening that screen, or clicking that element: by the clock, and of the server's CPU."""
    began = time.process_time()
    taken = await page.evaluate(_TIMED, [act, changed])
    cpu = 1000 * (time.process_time() - began)
    await page.wait_for_timeout(50)
    return taken, cpu


def report(name: str, runs: Sequence[tuple[float, float]]) -> None:
    clock, cpu = map(median, zip(*runs, strict=True))
    print(f"  {name}: {clock:.0f} ms, the server's CPU {cpu:.0f} ms", flush=True)


async def measure(page: Page) -> None:
    for name, screen in SCREENS.items():
        runs = []
        for _ in range(_RUNS):
            await milliseconds(page, "entries?from=2199-01-01")
            runs.append(await milliseconds(page, screen))
        report(name, runs)
    await milliseconds(page, "entries")
    opening, deleting = [], []
    for _ in range(_RUNS):
        opening.append(await milliseconds(page, "#days .row", "#sheet"))
        deleting.append(await milliseconds(page, "#sheet .danger"))
    report("one entry", opening)
    report("deleting it, and the list again", deleting)


async def main(url: str) -> None:
    async with (
        Database.open(url) as database,
        serving(Settings(database_url=url), database) as site,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for size in SIZES:
            user = Chat(site.assistant, at=datetime.now(UTC))
            await user.upload("daftar.json", book(size, user.now.date()))
            await user.do(SetBudget(amount=9000))
            page = await browser.new_page(viewport={"width": 360, "height": 740}, locale="en")
            await join(page, site.url, user)
            print(f"{size:,} entries")
            await measure(page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chosen_database(folder) as url:
        asyncio.run(main(url))
