from datetime import date

from ai.intents.entries import DeleteEntry, EntryRef, RecordEntry
from ai.intents.questions import Explain, Forecast, Query, Selection, ShowChart
from tests.chat import on_both_databases


async def test_a_total_or_a_budget_shows_the_entries_behind_it(chat):
    await chat.tell("lunch 70 on 3 feb", "lunch 120", "taxi 45", "food budget 500")
    for question in ("how much on food?", "how is my food budget?"):
        await chat.say(question)
        assert await chat.do(Explain()) == "Your spending on Food this month:\n\nToday\n1. lunch · 120 EGP · Food"


async def test_a_tags_chart_shows_only_that_tags_entries_behind_it(chat):
    await chat.do(RecordEntry(amount=900, note="hotel", tags=("dubai",), date=date(2026, 2, 20)))
    await chat.do(RecordEntry(amount=45, note="taxi"))
    await chat.do(ShowChart(tag="dubai"))
    behind = await chat.do(Explain())
    assert "hotel" in behind
    assert "taxi" not in behind


@on_both_databases
async def test_a_balance_shows_how_it_ran_on_every_page(chat):
    await chat.tell("open a cash account with 1000", "\n".join(f"tea {amount}" for amount in range(1, 12)))
    assert "1. tea · −11 · = 934\n2. tea · −10 · = 945" in await chat.do(Explain(account="cash"))
    assert (await chat.press("More")).endswith("11. tea · −1 · = 999\n12. Opening balance · +1,000 · = 1,000")
    assert "3 EGP" in await chat.do(DeleteEntry(target=EntryRef(numbers=[9])))


async def test_a_debt_is_read_from_the_side_of_whoever_owes(chat):
    await chat.tell("borrowed 500 from Omar", "paid Omar back 200", "who do I owe?")
    assert (await chat.do(Explain())).endswith("1. Debts (Cash) · −200 · = 300\n2. Debts (Cash) · +500 · = 500")


async def test_a_balance_below_zero_names_its_likely_cause(chat):
    await chat.say("lunch 120")
    assert "began at zero" in await chat.do(Explain(what="negative"))
    await chat.tell("set the cash balance to 400", "shoes 300", "shoes 300")
    assert "saved twice:\n300 EGP · shoes" in await chat.do(Explain(what="negative"))
    await chat.tell("delete it", "rent 900", "tea 5")
    assert "below zero with this:\n900 EGP · rent" in await chat.do(Explain(what="negative", account="cash"))


async def test_a_rise_names_the_categories_and_entries_that_made_it(chat):
    await chat.tell("lunch 100 on 3 feb", "taxi 80 on 4 feb", "lunch 150", "dentist 900", "taxi 20")
    assert (await chat.do(Explain(what="rise"))).splitlines() == [
        "You spent 1,070 EGP this month.",
        "You spent 180 EGP last month.",
        "",
        "What rose most:",
        "• Health: 900 EGP more",
        "• Food: 50 EGP more",
        "",
        "The largest of those:",
        "• dentist · 900 EGP · today",
        "• lunch · 150 EGP · today",
    ]


async def test_an_unfinished_month_is_set_against_as_many_days(chat):
    await chat.tell("lunch 100 on 3 feb", "lunch 800 on 25 feb", "lunch 150")
    assert "Food: 50 EGP more" in await chat.do(Explain(what="rise", where=Selection(categories=["food"])))


async def test_the_last_answer_is_said_more_plainly(chat):
    await chat.say("lunch 120")
    assert "you spent 120 EGP on lunch, and took it off “Cash”" in await chat.do(Explain(what="plainer"))
    await chat.do(Query(measure="net"))
    assert "not the balance of your accounts" in await chat.do(Explain(what="plainer"))
    await chat.say("I paid for the taxi")
    assert "one more thing" in await chat.do(Explain(what="plainer"))
    await chat.say("45")
    assert len(await chat.entries()) == 2


async def test_a_forecast_takes_off_what_is_due_and_the_usual_pace(chat):
    await chat.tell("open a bank account with 10000", "internet is 400 a month on the 20th")
    await chat.do(RecordEntry(amount=3000, category="housing", date=date(2026, 3, 2)))
    await chat.do(RecordEntry(amount=1000, category="food", date=date(2026, 3, 5)))
    assert (await chat.do(Forecast())).splitlines() == [
        "You should have about 3,600 EGP left by Tue 31 Mar.",
        "• In your accounts now: 6,000 EGP",
        "• Still due: 400 EGP",
        "• Your usual 100 EGP a day for 20 days: 2,000 EGP",
        "This is only an estimate.",
    ]
