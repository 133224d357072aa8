from ai.intents.plans import AddToGoal, RemoveGoal, SetGoal, ShowGoals
from tests.chat import on_both_databases


@on_both_databases
async def test_money_is_put_aside_on_paper(chat):
    assert "5,000 EGP a month" in await chat.do(SetGoal(name="laptop", amount=20000, by="2026-06-30"))
    answer = await chat.do(AddToGoal(amount=5000))
    assert "▰▰▱▱▱▱▱▱▱▱ 25%" in answer
    assert "15,000 EGP to go" in answer
    assert "reached" in await chat.do(AddToGoal(name="the laptops", amount=15000))
    assert await chat.entries() == []


async def test_an_earlier_saving_can_be_undone_alone(chat):
    await chat.do(SetGoal(name="car", amount=1000))
    await chat.do(AddToGoal(amount=100))
    await chat.do(AddToGoal(amount=30))
    await chat.press("Undo", under=1)
    assert "30 EGP of 1,000 EGP" in await chat.do(ShowGoals())


async def test_only_what_was_put_aside_can_be_taken_back(chat):
    await chat.do(SetGoal(name="car", amount=1000))
    await chat.do(AddToGoal(amount=100))
    assert "only 100 EGP" in await chat.do(AddToGoal(amount=101, take_back=True))
    assert "60 EGP of" in await chat.do(AddToGoal(amount=40, take_back=True))


async def test_a_changed_goal_keeps_its_savings_and_so_its_currency(chat):
    await chat.do(SetGoal(name="trip", amount=1000, currency="USD"))
    await chat.do(AddToGoal(amount=100))
    assert "kept in USD" in await chat.do(AddToGoal(amount=100, currency="EGP"))
    assert "kept in USD" in await chat.do(SetGoal(name="trip", amount=9000, currency="EGP"))
    assert "100 USD of 2,000 USD" in await chat.do(SetGoal(name="Trip", amount=2000))


async def test_a_name_that_fits_no_goal_is_never_taken_for_another(chat):
    await chat.do(SetGoal(name="العربية", amount=1000))
    assert "no goal by that name" in await chat.do(RemoveGoal(name="الشقة"))
    assert "Removed" in await chat.do(RemoveGoal(name="عربيتي", answers=True))
    assert "no savings goal" in await chat.say("/goals")


async def test_a_deadline_cannot_be_in_the_past(chat):
    assert "has passed" in await chat.do(SetGoal(name="car", amount=1000, by="2026-03-10"))


async def test_a_goal_before_a_month_is_due_on_its_eve(chat):
    assert "6,000 EGP a month gets you there by Fri 31 Jul" in await chat.say("save 30000 for a trip before August")


async def test_money_put_aside_for_an_account_is_moved_there(chat):
    await chat.tell("open a cash account with 500", "open a bank account called tax pot with 0")
    await chat.do(AddToGoal(name="tax", amount=127))
    assert await chat.balances() == {"Cash": "373.00", "tax pot": "127.00"}
