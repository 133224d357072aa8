from datetime import UTC, datetime

from ai.intents.entries import RecordEntry, Undo
from ai.intents.plans import RemoveBudget, SetBudget, SetPayday, ShowBudgets
from tests.chat import on_both_databases


def spend(amount, category="food", **fields):
    return RecordEntry(amount=amount, category=category, **fields)


@on_both_databases
async def test_a_budget_counts_its_own_category_currency_and_month_less_refunds(chat):
    await chat.do(SetBudget(category="food", amount=3000))
    for entry in (
        spend(1000),
        spend(100, kind="refund"),
        spend(70, "transport"),
        spend(5, currency="USD"),
        spend(400, date="2026-02-28"),
    ):
        await chat.do(entry)

    answer = await chat.do(ShowBudgets(category="food"))
    assert "spent 900 EGP (30%), so 2,100 EGP is left" in answer
    assert "100 EGP a day, for the 21 days left" in answer


async def test_the_last_day_of_the_month_may_spend_all_that_is_left(chat):
    chat.now = datetime(2026, 3, 31, 10, tzinfo=UTC)
    assert "last day: 500 EGP" in await chat.do(SetBudget(amount=500))


async def test_the_overall_budget_decides_what_is_safe_to_spend(chat):
    await chat.do(SetBudget(category="food", amount=420))
    await chat.do(SetBudget(category="transport", amount=210))
    assert "each day: 20 EGP on Food and 10 EGP on Transport" in await chat.say("/budgets")

    await chat.do(SetBudget(amount=2100))
    assert "100 EGP a day" in await chat.say("/budgets")


async def test_nothing_is_safe_to_spend_from_an_overspent_budget(chat):
    await chat.do(spend(130))
    answer = await chat.do(SetBudget(category="food", amount=100))
    assert "30 EGP over" in answer
    assert "Safe" not in answer


async def test_a_changed_or_removed_budget_comes_back_on_undo(chat):
    await chat.do(SetBudget(category="food", amount=2000))
    await chat.do(SetBudget(category="food", amount=2500))
    assert "2,500" in await chat.do(RemoveBudget())
    assert "no budget" in await chat.say("/budgets")

    await chat.do(Undo())
    await chat.do(Undo())
    assert "Food budget: 2,000 EGP" in await chat.say("/budgets")


async def test_removing_one_of_several_budgets_asks_which(chat):
    await chat.do(SetBudget(category="food", amount=2000))
    await chat.do(SetBudget(category="Pets", amount=300))
    assert await chat.do(RemoveBudget()) == "Which budget?"
    await chat.press("Food")
    assert "Pets budget: 300 EGP" in await chat.say("/budgets")


async def test_income_has_no_budget(chat):
    assert "is income" in await chat.do(SetBudget(category="salary", amount=100))
    assert "no budget" in await chat.say("/budgets")


async def test_the_month_can_start_on_payday(chat):
    await chat.do(spend(200, date="2026-02-26"))
    await chat.do(spend(900, date="2026-02-24"))
    assert "from Wed 25 Feb to Tue 24 Mar" in await chat.do(SetPayday(day=25))

    answer = await chat.do(SetBudget(amount=1600))
    assert "1,400 EGP is left" in answer
    assert "100 EGP a day, for the 14 days left" in answer


async def test_a_confirmation_has_a_word_from_80_and_from_100_per_cent(chat):
    await chat.do(SetBudget(category="food", amount=1000))
    assert "budget" not in await chat.do(spend("799.99"))
    assert "Food budget: 80% spent, 200 EGP left." in await chat.do(spend("0.01"))
    assert "budget" not in await chat.do(spend(10))
    assert "Food budget: 100% spent" in await chat.do(spend(190))
    assert "50 EGP over" in await chat.do(spend(50))
    assert "budget" not in await chat.do(spend(50, "transport"))
    assert "budget" not in await chat.do(spend(50, date="2026-02-01"))


async def test_what_is_due_this_month_is_not_safe_to_spend(chat):
    await chat.tell("rent 2100 every month on the 20th", "school fees 500 every month on the 5th")
    assert "2,100 EGP.\nSafe to spend: 100 EGP a day" in await chat.do(SetBudget(amount=4200))

    chat.wait(days=4)
    assert "Still to be paid" not in await chat.tell("paid the rent", "/budgets")


async def test_a_budget_is_raised_or_lowered_by_a_sum_but_not_to_nothing(chat):
    assert "1,000 EGP a month" in await chat.tell("food budget 800", "raise it by 200")
    assert "700" in await chat.say("نقص 300 من ميزانية الاكل")
    assert "how much a month?" in await chat.say("cut the food budget by 700")
    assert "500 EGP a month" in await chat.say("500")


async def test_a_budget_is_not_raised_by_another_currency(chat):
    assert "kept in EGP" in await chat.tell("food budget 3000", "raise the food budget by $5")
    assert "3,000 EGP" in await chat.say("/budgets")


async def test_a_warning_comes_when_only_a_whole_list_crosses_the_line(chat):
    assert "84% spent" in await chat.tell("food budget 1000", "lunch 780", "coffee 30 and dinner 30")


async def test_with_no_budget_the_months_own_figures_say_how_it_is_going(chat):
    await chat.do(RecordEntry(kind="income", amount=900, category="salary"))
    await chat.do(spend(200))
    answer = await chat.say("how am I doing?")
    assert "That leaves 700 EGP" in answer
    assert "no budget yet" in answer


async def test_a_change_that_names_no_budget_is_to_the_only_one_or_asks_which(chat):
    await chat.do(SetBudget(category="food", amount=400))
    assert "Food budget: 450" in await chat.do(SetBudget(change=50))

    await chat.do(SetBudget(category="bills", amount=300))
    assert "Which budget?" in await chat.do(SetBudget(change=50))


async def test_a_corrected_move_is_made_again_whole(chat):
    for text in ("food budget 400", "bills budget 300", "move 100 from food to bills"):
        await chat.say(text)
    answer = await chat.say("no, 40")
    assert "Food budget: 360" in answer
    assert "Bills budget: 340" in answer


async def test_several_budgets_are_removed_at_once(chat):
    for text in ("food budget 400", "bills budget 300", "delete the food and bills budgets"):
        await chat.say(text)
    assert "no budget yet" in await chat.say("/budgets")


async def test_another_category_for_one_of_two_budgets_keeps_the_other(chat):
    await chat.tell("food budget 400 and bills 300", "no, groceries")
    assert {one["category"] for one in (await chat.export())["budgets"]} == {"food", "groceries"}


async def test_spending_in_another_currency_is_shown_as_not_counted(chat):
    await chat.tell("food budget 3000", "lunch 100", "dinner 20 dollars", "taxi 7 dollars")
    assert "2,900 EGP is left.\nNot counted, as it is in another currency: 20 USD." in await chat.say("/budgets")
