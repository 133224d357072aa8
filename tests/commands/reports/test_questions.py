import itertools
import random
from datetime import date
from typing import get_args

import pytest

from ai.intents.debts import RecordDebt, SplitBill
from ai.intents.entries import DeleteEntry, EntryRef, RecordEntry
from ai.intents.questions import Grouping, Measure, Query, Selection, SetRate
from ai.intents.talk import More
from locales import LANGUAGES
from locales.catalog import template
from storage.calendar import Period
from tests.chat import Chat, on_both_databases

MARCH, FEBRUARY = Period(date(2026, 3, 1), date(2026, 3, 31)), Period(date(2026, 2, 1), date(2026, 2, 28))


def of(**where):
    return {"where": Selection(**where)}


@pytest.fixture
async def spender(chat):
    for entry in (
        RecordEntry(amount=400, category="food", note="steak", date=date(2026, 2, 10)),
        RecordEntry(amount=3000, category="housing", note="rent", date=date(2026, 3, 1)),
        RecordEntry(amount=150, category="housing", note="plumber", date=date(2026, 3, 2)),
        RecordEntry(amount=100, category="food", note="lunch", date=date(2026, 3, 2)),
        RecordEntry(amount=145, category="food", note="الغدا", date=date(2026, 3, 9)),
        RecordEntry(amount=80, category="transport", note="بالتاكسي", date=date(2026, 3, 10)),
        RecordEntry(amount=600, category="groceries", note="Carrefour"),
        RecordEntry(kind="refund", amount=75, category="groceries", note="Carrefour"),
        RecordEntry(kind="income", amount=9000, category="salary"),
        RecordEntry(kind="transfer", amount=55, account="cash", to_account="bank"),
        RecordDebt(direction="lent", person="Omar", amount=500),
        RecordDebt(direction="repaid_by_them", person="Omar", amount=200),
    ):
        await chat.do(entry)
    return chat


async def assert_answers(chat, answers):
    assert {query: await chat.do(query) for query in answers} == answers


@on_both_databases
async def test_an_answer_says_what_it_counted(spender):
    await assert_answers(
        spender,
        {
            Query(): "You spent 4,000 EGP this month.",
            Query(**of(words=["taxis"])): "You spent 80 EGP on “taxis” this month.",
            Query(**of(words=["كارفور"])): "You spent 525 EGP on “كارفور” this month.",
            Query(**of(words=["plumbr"])): "You spent 150 EGP on “plumbr” this month.",
            Query(**of(words=["steak"])): "You spent nothing on “steak” this month.\nSince the start: 400 EGP.",
            Query(**of(words=["metro"])): "No entry names “metro”, so this is its whole category.\n"
            "You spent 80 EGP on Transport this month.",
            Query(**of(words=["rent"], categories=["groceries"])): "You spent 3,525 EGP on Groceries and “rent” "
            "this month.\n• Groceries: 525 EGP\n• “rent”: 3,000 EGP",
            Query(**of(not_words=["rent"], not_categories=["groceries"])): "You spent 475 EGP apart from Groceries "
            "and “rent” this month.",
            Query(**of(above=80, below=150)): "You spent 245 EGP over 80 EGP each under 150 EGP each this month.",
            Query(**of(accounts=["bank"])): "You spent nothing from Bank this month.",
            Query(**of(ever=True)): "You spent 4,400 EGP since the start.",
            Query(**of(categories=["salary"])): "You received 9,000 EGP from Salary this month.",
            Query(**of(kinds=["refund"])): "You got back 75 EGP this month.",
            Query(**of(kinds=["loan"], people=["omar"])): "You lent or repaid 500 EGP with omar this month.\n"
            "You borrowed or were repaid 200 EGP with omar this month.",
        },
    )


@on_both_databases
async def test_each_measure_gives_its_figure(spender):
    lunches = of(words=["lunch"])
    last_lines = {
        Query(measure="count", **lunches): "2 entries on “lunch” this month, for 245 EGP in all.",
        Query(measure="mean", **lunches): "That is 122.50 EGP on average, over 2 entries.",
        Query(measure="mean", per="day"): "That is 363.64 EGP a day, over 11 days.",
        Query(measure="mean", per="week", **of(period=FEBRUARY)): "That is 100 EGP a week, over about 4 weeks.",
        Query(measure="mean", per="month"): "That is 2,200 EGP a month, over 2 months.",
        Query(measure="share", **lunches): "That is 6.1% of all that you spent, 4,000 EGP.",
        Query(measure="share_of_income", **of(words=["rent"])): "That is 33.3% of all that you received, 9,000 EGP.",
        Query(measure="share_of_income", **of(period=FEBRUARY)): "No income is saved for that time, so I can give no "
        "share of it.",
        Query(measure="net"): "You kept 55.6% of what came in.",
        Query(measure="largest", limit=2): "Total: 3,600 EGP",
        Query(measure="largest"): "3,000 EGP · rent · Housing · Sun 1 Mar",
        Query(measure="largest", **of(words=["steak"])): "400 EGP · steak · Food · Tue 10 Feb",
        Query(measure="smallest", **lunches): "100 EGP · lunch · Food · Mon 2 Mar",
        Query(measure="first"): "400 EGP · steak · Food · Tue 10 Feb",
        Query(measure="last", **of(words=["Carrefour"])): "600 EGP · Carrefour · Groceries · today",
    }
    assert {query: (await spender.do(query)).splitlines()[-1] for query in last_lines} == last_lines


@on_both_databases
async def test_each_grouping_gives_its_rows(spender):
    groups = {
        Query(by="category"): ["Housing: 3,150 EGP", "Groceries: 525 EGP", "Food: 245 EGP", "Transport: 80 EGP"],
        Query(by="payee", limit=2): ["rent: 3,000 EGP", "Carrefour: 525 EGP"],
        Query(by="account"): ["Cash: 4,000 EGP"],
        Query(by="person", **of(kinds=["loan"])): ["Omar: 500 EGP", "Omar: 200 EGP"],
        Query(by="day", measure="smallest"): ["Tue 10 Mar: 80 EGP"],
        Query(by="day", measure="count", order="most", limit=1): ["Mon 2 Mar: 2 entries, 250 EGP"],
        Query(by="weekday"): ["Sunday: 3,000 EGP", "Monday: 395 EGP", "Tuesday: 80 EGP", "Wednesday: 525 EGP"],
        Query(by="week"): ["Week of Sat 28 Feb: 3,250 EGP", "Week of Sat 7 Mar: 750 EGP"],
        Query(by="month", measure="net"): ["February 2026: -400 EGP", "March 2026: 5,000 EGP"],
        Query(by="category", measure="share", limit=1): ["Housing: 78.8% (3,150 EGP)"],
    }
    found = {query: (await spender.do(query)).splitlines() for query in groups}
    assert {query: [line[2:] for line in lines if line[0] == "•"] for query, lines in found.items()} == groups


async def test_a_comparison_gives_both_figures_and_the_difference(spender):
    await assert_answers(
        spender,
        {
            Query(**of(period=FEBRUARY, categories=["food"]), against=Selection(period=MARCH)): "You spent 245 EGP "
            "on Food this month.\nYou spent 400 EGP on Food last month.\nThat is 155 EGP less this month.",
            Query(**of(categories=["food"]), against=Selection(words=["taxi"])): "You spent 245 EGP on Food this "
            "month.\nYou spent 80 EGP on “taxi” this month.\nThe difference is 165 EGP.",
        },
    )


async def test_currencies_are_apart_unless_one_is_asked_for_and_has_a_rate(chat):
    await chat.tell("lunch 100", "pizza $12")
    assert await chat.do(Query()) == "You spent 100 EGP and 12 USD this month."
    assert "1. lunch · 100 EGP · today\n2. pizza · 12 USD" in await chat.do(Query(measure="largest"))
    assert "no rate of yours for USD" in await chat.do(Query(in_currency="EGP"))
    await chat.do(SetRate(currency="USD", rate=50))
    assert "You spent 700 EGP this month." in await chat.do(Query(in_currency="EGP"))
    assert "You spent 14 USD this month." in await chat.do(Query(in_currency="USD"))
    assert "lunch" not in await chat.do(Query(measure="largest", in_currency="EGP"))


async def test_a_list_is_grouped_by_day_in_short_rows(spender):
    assert (await spender.do(Query(measure="list", limit=7))).splitlines() == [
        "Your entries:",
        "",
        "Today",
        "1. Debts · 200 EGP received from Omar",
        "2. Debts · 500 EGP given to Omar",
        "3. Transfer · 55 EGP from Cash to Bank",
        "4. Salary · income 9,000 EGP",
        "5. Carrefour · refund 75 EGP · Groceries",
        "6. Carrefour · 600 EGP · Groceries",
        "",
        "Yesterday",
        "7. بالتاكسي · 80 EGP · Transport",
    ]


async def test_a_row_keeps_its_number_on_every_page_whatever_is_deleted_meanwhile(chat):
    await chat.say("\n".join(f"tea {amount}" for amount in range(101, 124)))
    assert "10. tea · 114 EGP" in await chat.say("/last")
    await chat.do(DeleteEntry(target=EntryRef(numbers=[2])))
    assert "11. tea · 113 EGP" in await chat.press("More", under=1)
    assert "23. tea · 101 EGP" in await chat.say("more")
    assert await chat.say("more") == "That is all of it."
    assert "121 EGP" in await chat.do(DeleteEntry(target=EntryRef(numbers=[3])))


async def test_a_question_counts_what_its_own_message_saved(chat):
    assert "You spent 70 EGP" in await chat.tell("taxi 40", "coffee 30\nhow much did I spend today?")


async def test_a_command_takes_the_month_or_the_category_after_it(chat):
    await chat.tell("taxi 40 on 3 feb", "lunch 15")
    for month in ("february", "2", "فبراير", "last month"):
        assert "Transport: 40" in await chat.say(f"/month {month}")
    assert "nothing in May 2025" in await chat.say("/report may")
    assert "which month “soon”" in await chat.say("/month soon")
    listed = await chat.say("/last food")
    assert "lunch" in listed
    assert "taxi" not in listed


@pytest.mark.parametrize(("greeting", "group"), [("hello", None), ("أهلا", "family")])
async def test_any_question_that_can_be_put_is_answered(assistant, greeting, group):
    chat, pick = Chat(assistant, group=group), random.Random(7)
    for entry in (
        RecordEntry(amount=400, category="food", note="steak #trip", date=date(2026, 2, 10), fee=3),
        RecordEntry(amount=12, currency="USD", payee="Zorbo"),
        RecordEntry(kind="refund", amount=75, category="shopping"),
        RecordEntry(kind="income", amount=9000, category="salary"),
        RecordEntry(kind="transfer", amount=55, account="cash", to_account="bank"),
        RecordDebt(direction="lent", person="Omar", amount=500),
        SplitBill(amount=300, people=["Ali"], payer="Ali"),
    ):
        await chat.do(entry)
    await chat.say(greeting)
    selections = [
        *(Selection(kinds=kinds) for kinds in ([], ["refund"], ["loan"], ["transfer"], ["income", "expense", "loan"])),
        Selection(period=FEBRUARY, words=["steak", "pizza"], not_tags=["x"], above=1),
        Selection(ever=True, people=["Omar"], not_accounts=["bank"], currency="EGP"),
    ]
    for measure, by in itertools.product(get_args(Measure), (None, *get_args(Grouping))):
        query = Query(
            where=pick.choice(selections),
            measure=measure,
            by=by,
            per=pick.choice([None, None, "day", "week", "month"]),
            order=pick.choice([None, None, "most", "least"]),
            limit=pick.choice([None, None, 1, 3]),
            against=pick.choice([None, None, pick.choice(selections)]),
            in_currency=pick.choice([None, None, "USD"]),
        )
        answer = await chat.do(query)
        assert answer not in [template(language, "turn.failed") for language in LANGUAGES], query
        assert "None" not in answer, query


async def test_a_total_in_one_currency_says_what_it_converted(chat):
    await chat.tell("lunch 100", "the dollar is 50")
    assert "rate" not in await chat.do(Query(in_currency="EGP"))
    await chat.say("taxi 2 dollars")
    assert "200 EGP this month.\nI counted USD at your latest rate." in await chat.do(Query(in_currency="EGP"))


async def test_the_next_one_after_the_largest_is_the_second_largest(chat):
    await chat.tell("rent 1800", "lunch 40", "taxi 95")
    await chat.do(Query(measure="largest"))
    answer = await chat.do(More())
    assert "2. taxi · 95 EGP" in answer
    assert "lunch" not in answer
