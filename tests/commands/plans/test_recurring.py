from datetime import date

import pytest

from ai.intents.entries import TeachWord, Undo
from ai.intents.instalments import BuyOnInstalments
from ai.intents.plans import AddRecurring, AddReminder, BookRecurring, StopRecurring
from tests.bot.reminding import reminders_at


def rent(**fields):
    return AddRecurring(**{"note": "rent", "amount": 3500, "category": "housing", **fields})


async def test_setting_up_books_nothing_and_says_which_day_it_took(chat):
    answer = await chat.do(rent())
    assert "rent · 3,500 EGP · on the 11th of each month\nNothing is booked yet. Next reminder: Sat 11 Apr." in answer
    assert await chat.entries() == []


async def test_it_falls_on_the_days_that_were_named(chat):
    for timing, expected in (
        ({"day": 11}, "reminder: today."),
        ({"day": 5}, "reminder: Sun 5 Apr."),
        ({"day": 5, "starts": "2026-06-01"}, "reminder: Fri 5 Jun."),
        ({"every": "day"}, "reminder: tomorrow."),
        ({"every": "week", "starts": "2026-03-13"}, "every Friday"),
        ({"every": "year", "starts": "2025-09-01"}, "reminder: Tue 1 Sep."),
        ({"every": "fortnight", "starts": "2026-03-06"}, "reminder: Fri 20 Mar."),
        (
            {"every": "quarter", "day": 5, "times": 3},
            "until Mon 5 Oct.\nNothing is booked yet. Next reminder: Sun 5 Apr.",
        ),
        ({"day": 1, "until": "2026-06-30"}, "3 payments, 10,500 EGP in all, until Mon 1 Jun."),
        ({"starts": "2026-01-15", "times": 6}, "4 of 6 left"),
    ):
        assert expected in await chat.do(rent(**timing))


async def test_what_cannot_be_kept_is_refused_with_its_cause(chat):
    for fields, cause in (
        ({"times": 10**9}, "too many"),
        ({"starts": "9999-12-31"}, "too far"),
        ({"until": "9999-12-31"}, "too far"),
        ({"until": "2026-03-20"}, "before its first day"),
        ({"starts": "2025-01-01", "times": 3}, "has passed"),
        ({"note": "x" * 61}, "too long"),
    ):
        assert cause in await chat.do(rent(**fields))
    assert "no recurring entry" in await chat.say("/recurring")


async def test_the_same_name_changes_it_and_keeps_what_is_not_said(chat):
    await chat.do(rent(day=1))
    assert "Changed: rent · 4,000 EGP · on the 1st" in await chat.do(rent(amount=4000))
    assert "4,000 EGP · on the 5th" in await chat.do(rent(amount=None, day=5))

    await chat.do(Undo())
    await chat.do(Undo())
    assert "rent · 3,500 EGP · on the 1st" in await chat.say("/recurring")


async def test_stopping_one_of_several_asks_which(chat):
    await chat.do(rent())
    await chat.do(AddRecurring(note="الراتب", kind="income", amount=9000, category="salary", day=25))
    assert "Which" in await chat.do(StopRecurring())
    await chat.press("rent")
    await chat.do(BookRecurring(name="راتبي"))
    assert await chat.entries() == ["income 9000.00 EGP salary"]


async def test_a_question_about_one_is_answered_with_that_one(chat):
    await chat.tell("rent 3500 every month on the 1st", "phone instalment 400 a month for 12 months on the 20th")
    assert "12 payments" in (answer := await chat.say("how many instalments are left?"))
    assert "rent" not in answer
    assert "phone" not in await chat.say("when is the rent due?")


async def test_a_payment_whose_reminder_was_ignored_is_listed_as_overdue_until_it_is_booked(chat):
    await chat.do(rent(day=12))
    await reminders_at(chat, "2026-03-12 12:00")
    chat.wait(days=5)
    assert "Due Thu 12 Mar, and not booked yet" in await chat.say("/recurring")

    await chat.press("Book rent")
    assert "Next: Sun 12 Apr." in await chat.say("/recurring")
    assert await chat.entries() == ["expense 3500.00 EGP housing"]


async def test_a_one_off_reminder_comes_once_and_leaves_its_namesake_alone(chat):
    await chat.do(rent(day=25))
    await chat.say("remind me on Friday about the rent")
    assert await reminders_at(chat, "2026-03-13 12:00") == ["🔔 You asked me to remind you: rent"]
    assert "how much" in await chat.say("done")
    assert await reminders_at(chat, "2026-03-14 12:00") == []
    assert "3,500" in await chat.say("/recurring")
    assert await chat.entries() == []


async def test_a_reminder_may_be_longer_than_a_name(chat):
    errand = "call the bank about the new card and ask them about the fees for it"
    assert errand in await chat.say(f"remind me tomorrow to {errand}")


@pytest.mark.parametrize("day", ["0001-01-01", "2026-04-01", "9999-12-31"])
async def test_a_payment_on_an_impossible_day_is_only_refused(chat, day):
    await chat.say("phone instalment 900 a month for 12 months")
    answer = await chat.do(BookRecurring(date=day))
    assert answer.startswith("That date")
    assert "Payment" not in answer
    assert await chat.entries() == []


async def test_it_is_booked_by_its_name_with_a_month_or_by_another_word_for_it(chat):
    await chat.do(rent(note="الإيجار", day=11))
    await chat.do(AddRecurring(note="المرتب", kind="income", amount=15000, day=11))
    await chat.tell("دفعت ايجار مارس", "القبض نزل")
    assert await chat.amounts() == [3500, 15000]


async def test_it_is_booked_under_a_category_that_was_taught_later(chat):
    await chat.do(AddRecurring(note="Adobe", amount=50, day=11))
    await chat.do(TeachWord(word="adobe", category="Work costs"))
    await chat.do(BookRecurring(name="Adobe"))
    assert await chat.entries() == ["expense 50.00 EGP Work costs"]


async def test_a_new_price_from_next_month_keeps_the_day(chat):
    await chat.do(AddRecurring(note="internet", amount=400, day=14))
    assert "Tue 14 Apr" in await chat.do(AddRecurring(note="internet", amount=450, starts=date(2026, 4, 1)))


async def test_either_of_two_namesakes_can_be_stopped(chat):
    await chat.do(AddRecurring(note="DeepL", amount=25, day=18))
    await chat.do(AddReminder(text="DeepL", date=date(2026, 3, 12)))
    await chat.do(StopRecurring(name="DeepL"))
    await chat.press(chat.answers[-1].buttons[1].label)
    assert [schedule["kind"] for schedule in (await chat.export())["schedules"]] == ["expense"]


async def test_instalments_count_among_the_monthly_payments(chat):
    await chat.do(AddRecurring(note="internet", amount=400, day=14))
    await chat.do(BuyOnInstalments(note="cooker", amount=9000, months=6, lender="valU"))
    assert "come to 1,900 EGP" in await chat.say("/recurring")
