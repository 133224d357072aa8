import pytest

from ai.intents.plans import BookRecurring, CollectGamiya, JoinGamiya
from tests.bot.reminding import reminders_at


async def owed(chat):
    return [debt["balance"] for debt in (await chat.export())["debts"] if float(debt["balance"])]


async def test_a_whole_circle_is_neither_spending_nor_income_and_ends_even(chat):
    assert "3,000 EGP in turn 2: Fri 1 May" in await chat.do(JoinGamiya(amount=1000, months=3, turn_month=5, day=1))
    assert await owed(chat) == []

    await reminders_at(chat, "2026-04-01 12:00")
    await chat.press("Book it")
    assert await owed(chat) == ["1000.00"]

    assert "your turn: you get 3,000 EGP" in (await reminders_at(chat, "2026-05-01 12:00"))[0]
    await chat.press("Book it")
    await chat.press("I got the pot")
    assert await owed(chat) == ["-1000.00"]
    assert "already booked" in await chat.do(CollectGamiya())

    await reminders_at(chat, "2026-06-01 12:00")
    await chat.do(BookRecurring())
    assert await owed(chat) == []
    assert await chat.balances() == {"Cash": "0.00"}
    assert {entry.split()[0] for entry in await chat.entries()} == {"loan"}


async def test_it_asks_for_what_is_missing_and_for_a_turn_within_the_circle(chat):
    assert "How much" in await chat.do(JoinGamiya())
    assert "how many months" in await chat.do(JoinGamiya(amount=500))
    assert "from 1 to 4" in await chat.do(JoinGamiya(amount=500, months=4, turn=5))
    assert "from 1 to 4" in await chat.do(JoinGamiya(amount=500, months=4, turn_month=12))


async def test_a_circle_that_began_earlier_counts_its_past_months(chat):
    await chat.do(JoinGamiya(amount=1000, months=10, turn=2, starts="2026-01-01"))
    assert await owed(chat) == ["-7000.00"]
    assert await chat.balances() == {}


async def test_a_new_turn_changes_nothing_else(chat):
    await chat.do(JoinGamiya(amount=1000, months=10, turn=2, day=5))
    answer = await chat.do(JoinGamiya(turn_month=8))
    assert "1,000 EGP · on the 5th of each month" in answer
    assert "10,000 EGP in turn 5: Wed 5 Aug" in answer


async def test_a_second_circle_stands_beside_the_first(chat):
    await chat.do(JoinGamiya(amount=1000, months=10, turn=2))
    await chat.do(JoinGamiya(amount=300, months=6, turn=1))
    await chat.do(BookRecurring(name="Savings circle 2"))
    listed = await chat.say("/recurring")
    assert "Savings circle · 1,000 EGP" in listed
    assert "5 of 6 left" in listed
    assert await owed(chat) == ["300.00"]


@pytest.mark.parametrize(
    ("joining", "rest"),
    [
        ("I'm in a gam'iya, 800 a month on the 15th", "the gam'iya is 10 months, my turn is 4th"),
        ("دخلت جمعية 800 كل شهر يوم 15", "الجمعية 10 شهور ودوري الرابع"),
    ],
)
async def test_a_share_and_its_day_are_enough_until_the_rest_is_told(chat, joining, rest):
    assert rest in await chat.say(joining)
    assert "800" in await chat.say("/recurring")
    await chat.do(BookRecurring())
    assert await chat.entries() == ["loan 800.00 EGP"]
    assert "?" in (await chat.do(CollectGamiya())).replace("؟", "?")
    await chat.say("/cancel")

    assert "8,000" in await chat.say(rest)
    assert "2." not in await chat.say("/recurring")


async def test_a_circle_is_never_spoken_of_as_a_person(chat):
    paid = await chat.tell("I joined a gam'iya, 1000 a month for 10 months, my turn is 4th", "paid the gam'iya")
    assert "Payment 1 of 10" in paid
    assert "owe" not in paid
    assert "Savings circle: you have paid in 1,000 EGP" in await chat.say("/debts")


async def test_one_that_starts_this_month_counts_its_turns_from_it(chat):
    assert "Jul" in await chat.say("I joined a gam'iya, 900 a month, 8 people, starting this month, my turn is 5th")
