from ai.intents.entries import RecordEntry
from ai.intents.plans import SetBudget, SetPayday, ShowDigest
from tests.bot.reminding import reminders_at
from tests.chat import on_both_databases


@on_both_databases
async def test_a_weekly_digest_comes_when_the_users_week_has_ended(chat):
    await chat.do(SetBudget(category="food", amount=1000))
    await chat.do(RecordEntry(amount=100, category="food", date="2026-03-03"))
    await chat.do(RecordEntry(amount=250, category="food"))
    assert "Sat 14 Mar" in await chat.say("/digest weekly")
    assert await reminders_at(chat, "2026-03-13 12:00") == []

    (text,) = await reminders_at(chat, "2026-03-14 12:00")
    assert "You spent 250 EGP last week" in text
    assert "150 EGP more than the week before" in text
    assert "Food: 650 EGP left of 1,000 EGP" in text
    assert await reminders_at(chat, "2026-03-20 12:00") == []


async def test_a_monthly_digest_comes_on_payday_until_it_is_stopped(chat):
    await chat.do(SetPayday(day=25))
    await chat.say("/digest weekly")
    await chat.say("/digest monthly")
    assert await reminders_at(chat, "2026-03-24 12:00") == []
    (text,) = await reminders_at(chat, "2026-03-25 12:00")
    assert "Wed 25 Feb to yesterday" in text

    await chat.say("/digest off")
    assert await reminders_at(chat, "2026-04-25 12:00") == []


async def test_a_digest_points_out_a_subscription_until_its_button_makes_it_recurring(chat):
    for month in (1, 2, 3):
        await chat.do(RecordEntry(amount=120, note=f"Netflix {month}771", date=f"2026-0{month}-05"))
        await chat.do(RecordEntry(amount=100 + month, note="barber", date=f"2026-0{month}-06"))
        await chat.do(RecordEntry(amount=30, note="coffee", date=f"2026-03-0{month}"))
    digest = ShowDigest(of="month", so_far=True)
    assert (await chat.do(digest)).endswith("subscriptions:\n• Netflix: 120 EGP a month")
    assert "5 Apr" in await chat.press("Make Netflix recurring")
    assert "subscriptions" not in await chat.do(digest)
