from ai.intents.entries import Undo
from ai.intents.plans import AddRecurring, BookRecurring, StopRecurring


def rent(**fields):
    return AddRecurring(**{"note": "rent", "amount": 3500, "category": "housing", **fields})


async def test_setting_up_books_nothing_and_says_which_day_it_took(chat):
    answer = await chat.do(rent())
    assert "rent · 3,500 EGP · monthly on day 11\nNext: Sat 11 Apr.\nYou named no day" in answer
    assert await chat.entries() == []


async def test_it_falls_on_the_days_that_were_named(chat):
    for timing, expected in (
        ({"day": 11}, "Next: today."),
        ({"day": 5}, "Next: Sun 5 Apr."),
        ({"day": 5, "starts": "2026-06-01"}, "Next: Fri 5 Jun."),
        ({"every": "day"}, "Next: tomorrow."),
        ({"every": "week", "starts": "2026-03-13"}, "every Friday\nNext: Fri 13 Mar."),
        ({"every": "year", "starts": "2025-09-01"}, "Next: Tue 1 Sep."),
        ({"day": 1, "until": "2026-06-30"}, "3 of 3, 10,500 EGP in all. The last: Mon 1 Jun."),
        ({"starts": "2026-01-15", "times": 6}, "Next: Sun 15 Mar.\nPayments to come: 4 of 6"),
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
    assert "Changed: rent · 4,000 EGP · monthly on day 1" in await chat.do(rent(amount=4000))
    assert "4,000 EGP · monthly on day 5" in await chat.do(rent(amount=None, day=5))

    await chat.do(Undo())
    await chat.do(Undo())
    assert "1. rent · 3,500 EGP · monthly on day 1" in await chat.say("/recurring")


async def test_stopping_one_of_several_asks_which(chat):
    await chat.do(rent())
    await chat.do(AddRecurring(note="الراتب", kind="income", amount=9000, category="salary", day=25))
    assert "Which" in await chat.do(StopRecurring())
    await chat.press("rent")
    await chat.do(BookRecurring(name="راتبي"))
    assert await chat.entries() == ["income 9000.00 EGP salary"]
