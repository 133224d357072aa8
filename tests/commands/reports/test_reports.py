import subprocess
import sys
from io import BytesIO

import pytest
from matplotlib.image import imread

from ai.intents.entries import RecordEntry
from ai.intents.plans import SetBudget, SetPayday
from ai.intents.questions import ShowChart
from storage.records import EXPENSE_CATEGORIES

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # as of a letter that the font lacks


async def spend(chat, amount, category="food", **fields):
    await chat.do(RecordEntry(amount=amount, category=category, **fields))


@pytest.mark.parametrize(("language", "starts_on_the_left"), [("en", True), ("ar", False)])
async def test_a_picture_is_laid_out_in_its_languages_direction(chat, language, starts_on_the_left):
    await chat.say(f"/language {language}")
    await chat.do(SetBudget(amount=1000))
    await spend(chat, 100)
    await chat.say("/report budgets")

    pixels = imread(BytesIO(chat.answers[-1].file.content))
    _, columns = ((pixels[..., 0] < 0.3) & (pixels[..., 1] > 0.55)).nonzero()  # of the green bar
    assert (columns.mean() < pixels.shape[1] / 2) == starts_on_the_left


async def test_the_caption_holds_the_figures_and_names_what_is_not_drawn(chat):
    for number, category in enumerate(EXPENSE_CATEGORIES[:10], 1):
        await spend(chat, 10 * number, category)
    await spend(chat, 7, currency="USD")

    lines = (await chat.say("/report")).splitlines()
    assert lines[:2] == ["📊 You spent 550 EGP this month:", "• Personal: 100 EGP"]
    assert lines[-2:] == ["• 2 more categories: 30 EGP", "Not drawn, as it is in another currency: 7 USD."]


async def test_the_trend_goes_by_the_users_own_months(chat):
    await chat.do(SetPayday(day=25))
    await spend(chat, 300, date="2026-02-24")
    await spend(chat, 500, date="2026-02-25")
    await spend(chat, 40, "transport")
    assert await chat.do(ShowChart(category="food")) == ("📈 Food by month\n• February: 300 EGP\n• March: 500 EGP")
    await spend(chat, 9000, "salary", kind="income")
    assert "March: spent 540 EGP, received 9,000 EGP" in await chat.say("/report trend")


async def test_any_name_is_drawn_as_text(chat):
    await chat.do(SetBudget(category=r"$\frac{$ 🐈 猫 " + "word " * 8, amount=100))
    await chat.say("/report budgets")
    assert chat.answers[-1].file.kind == "picture"


async def test_with_nothing_to_draw_it_says_so(chat):
    await spend(chat, 50, kind="refund")
    assert "nothing to draw" in await chat.say("/report")
    assert "nothing to draw" in await chat.say("/report trend")
    assert "no budget" in await chat.say("/report budgets")
    assert not any(answer.file for answer in chat.answers)


def test_matplotlib_is_not_loaded_before_the_first_picture():
    code = "import sys, commands.turn.registry as r; r.load_handlers(); sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
