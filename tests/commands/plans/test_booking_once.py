"""A payment is booked once, and never taken for another."""

import pytest

from ai.intents.debts import SplitBill
from ai.intents.entries import RecordEntry, Undo
from ai.intents.plans import AddRecurring, BookRecurring, JoinGamiya, ListRecurring
from tests.bot.reminding import reminders_at


async def test_an_instalment_is_not_taken_for_another_purchase_of_its_price(chat):
    await chat.do(AddRecurring(note="cooker", amount=900, category="shopping", day=12, times=6))
    await chat.do(RecordEntry(amount=900, category="shopping", note="jacket"))
    await chat.do(BookRecurring(name="cooker"))
    assert await chat.entries() == ["expense 900.00 EGP shopping"] * 2


async def test_a_first_share_paid_at_once_skips_no_month_and_keeps_the_pot_day(chat):
    await chat.do(JoinGamiya(amount=700, months=5, turn_month=6))
    planned = await chat.do(ListRecurring())
    assert "Payment 1 of 5.\nNext: Sat 11 Apr." in await chat.do(BookRecurring())
    listed = await chat.do(ListRecurring())
    assert "4 of 5" in listed
    assert ": Thu 11 Jun" in listed
    assert "already" in await chat.do(BookRecurring())

    await chat.do(Undo())
    assert await chat.do(ListRecurring()) == planned


async def test_a_first_share_paid_at_once_keeps_a_turn_that_was_told_by_its_number(chat):
    assert "in turn 4: Sat 11 Jul" in await chat.do(JoinGamiya(amount=700, months=5, turn=4))
    assert "in turn 4: Thu 11 Jun" in await chat.do(BookRecurring())


async def test_a_new_amount_keeps_the_rhythm(chat):
    await chat.do(AddRecurring(note="cleaner", amount=200, every="week", starts="2026-03-13"))
    assert "250 EGP · every Friday" in await chat.do(AddRecurring(note="cleaner", amount=250))


async def test_a_bank_message_is_not_added_to_its_imported_row(chat):
    await chat.say("open a bank account with 5000")
    await chat.upload("march.csv", b"Date,Description,Amount\n2026-03-10,ZOOBA CAIRO,-180.00\n2026-03-09,PAY,900.00\n")
    imported = await chat.entries()
    assert len(imported) == 2
    message = RecordEntry(amount=180, date="2026-03-09", note="Zooba", fingerprint="a1")
    assert "already" in await chat.do(message)
    assert await chat.entries() == imported

    await chat.press("Save it again", under=-2)
    await chat.do(RecordEntry(kind="refund", amount=180, note="Zooba", fingerprint="b2"))
    assert len(await chat.entries()) == 4


@pytest.mark.parametrize(
    "paid",
    [
        SplitBill(amount=2100, note="rent", people=("Jordan",)),
        RecordEntry(amount=2100, note="ACH DEBIT", fingerprint="of a bank's message"),
    ],
)
async def test_a_payment_that_was_split_or_told_by_the_bank_on_its_day_is_booked(chat, paid):
    await chat.do(AddRecurring(amount=2100, note="rent", category="housing", day=11))
    await chat.do(paid)
    await chat.do(BookRecurring(name="rent"))
    assert sum(entry.startswith("expense") for entry in await chat.entries()) == 1


async def test_a_banks_debit_that_fits_two_payments_books_neither(chat):
    for name in ("gym", "netflix"):
        await chat.do(AddRecurring(amount=200, note=name, category="personal", day=11))
    await chat.do(RecordEntry(amount=200, note="ZORBO", fingerprint="of a bank's message"))
    assert "Saved" in await chat.do(BookRecurring(name="gym"))


async def test_a_bare_got_paid_after_the_reminder_books_that_salary(chat):
    await chat.do(AddRecurring(kind="income", amount=14000, note="مرتبي", category="salary", day=12))
    await reminders_at(chat, "2026-03-12T12:00")
    await chat.say("قبضت")
    assert await chat.entries() == ["income 14000.00 EGP salary"]


async def test_a_childs_name_alone_is_not_her_nursery_fee(chat):
    await chat.do(AddRecurring(amount=3500, note="حضانة ليلى", category="education", day=11))
    await chat.say("دفعت لليلى 1200")
    assert "3,500" in await chat.do(BookRecurring(name="حضانة ليلى"))
