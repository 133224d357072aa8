from datetime import date

import pytest

from ai.intents.entries import RecordEntry
from ai.intents.questions import Query
from storage.calendar import Period
from tests.chat import on_both_databases

MARCH, FEBRUARY = Period(date(2026, 3, 1), date(2026, 3, 31)), Period(date(2026, 2, 1), date(2026, 2, 28))


@pytest.fixture
async def spender(chat):
    for entry in (
        RecordEntry(amount=400, category="food", note="steak", date=date(2026, 2, 10)),
        RecordEntry(amount=30, category="food", note="teas"),
        RecordEntry(amount=80, category="transport", note="بالتاكسي"),
        RecordEntry(amount=12, currency="USD", category="food", note="pizza"),
        RecordEntry(kind="income", amount=1000, category="salary"),
        RecordEntry(kind="transfer", amount=55, account="cash", to_account="bank"),
    ):
        await chat.do(entry)
    return chat


@on_both_databases
async def test_each_measure(spender):
    answers = {
        Query(): "You spent 110 EGP and 12 USD this month.",
        Query(words="tea", category="food"): "You spent 30 EGP on “tea” this month.",
        Query(words="metro", category="transport"): "You spent 80 EGP on Transport this month.",
        Query(words="التاكسي", period=MARCH): "You spent 80 EGP on “التاكسي” this month.",
        Query(words="steak"): "You spent nothing on “steak” this month.\nSince the start: 400 EGP.",
        Query(measure="count", category="transport"): "1 entry on Transport this month, for 80 EGP.",
        Query(kind="income"): "You received 1,000 EGP this month.",
    }
    assert {query: await spender.do(query) for query in answers} == answers
    assert "That is 290 EGP less this month." in await spender.do(Query(period=FEBRUARY, against=MARCH))
    assert "That leaves 890 EGP" in await spender.do(Query(kind="all"))
    assert "10 EGP and 1.09 USD a day" in await spender.do(Query(measure="average"))
    assert "• Transport: 80 EGP\n• Food: 30 EGP" in await spender.do(Query(measure="breakdown"))


async def test_the_biggest_is_given_for_each_currency(spender):
    biggest = await spender.do(Query(measure="biggest"))
    assert ("80 EGP" in biggest, "12 USD" in biggest, "30 EGP" in biggest) == (True, True, False)


async def test_a_long_list_is_paged_by_button_and_by_word(chat):
    await chat.say("\n".join(f"tea {amount}" for amount in range(101, 124)))
    assert "10. 114 EGP" in await chat.say("/last")
    assert "11. 113 EGP" in await chat.press("More")
    assert "23. 101 EGP" in await chat.say("more")
    assert await chat.say("more") == "That is all of it."


async def test_loans_are_listed_in_words(chat):
    await chat.tell("lent Omar 500", "Omar paid me back 200", "I owe Lina 70", "Dina owes me 40")
    assert (await chat.say("/last")).splitlines()[1:] == [
        "1. 40 EGP owed by Dina · Debts · today",
        "2. 70 EGP owed to Lina · Debts · today",
        "3. 200 EGP received from Omar · Debts · today",
        "4. 500 EGP given to Omar · Debts · today",
    ]
    assert await chat.say("/last 1") == "The last one:\n40 EGP owed by Dina · Debts · today"


async def test_a_command_takes_the_month_or_the_category_after_it(chat):
    await chat.tell("taxi 40 on 3 feb", "lunch 15")
    for month in ("february", "2", "فبراير", "last month"):
        assert "Transport: 40" in await chat.say(f"/month {month}")
    assert "nothing in May 2025" in await chat.say("/report may")
    assert "which month “soon”" in await chat.say("/month soon")
    listed = await chat.say("/last food")
    assert "lunch" in listed
    assert "taxi" not in listed
