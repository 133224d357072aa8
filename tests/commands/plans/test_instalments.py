from datetime import date

from ai.intents.accounts import OpenAccount
from ai.intents.entries import DeleteEntry, RecordEntry, Undo
from ai.intents.instalments import BuyOnInstalments, PayInstalment, ShowInstalments
from ai.intents.plans import AddRecurring, BookRecurring, Remind
from tests.chat import Chat, on_both_databases

PHONE = BuyOnInstalments(amount=1000, note="phone", category="shopping", lender="Tabby", months=3)


async def test_the_purchase_counts_once_and_the_last_instalment_takes_the_rest(chat):
    await chat.do(OpenAccount(type="bank", balance=5000))
    await chat.do(PHONE)
    answers = [await chat.do(PayInstalment(lender="تابي")) for _ in range(3)]
    assert "paid off" in answers[-1]
    paid = ["transfer 333.33 EGP", "transfer 333.33 EGP", "transfer 333.34 EGP"]
    assert await chat.entries() == ["expense 1000.00 EGP shopping", *paid]
    assert await chat.balances() == {"Bank": "4000.00", "Tabby": "0.00"}
    assert (await chat.export())["schedules"] == []


async def test_nothing_is_charged_to_a_lender_unless_it_is_named(chat):
    await chat.do(PHONE)
    await chat.do(RecordEntry(amount=50, account="card"))
    assert await chat.balances() == {"Tabby": "-1000.00", "Cash": "-50.00"}


async def test_a_down_payment_and_what_the_lender_adds_are_in_the_plan(chat):
    await chat.do(BuyOnInstalments(amount=12000, down=2000, monthly=1100, months=10, lender="valU", note="fridge"))
    assert await chat.entries() == ["transfer 2000.00 EGP", "expense 12000.00 EGP other", "expense 1000.00 EGP other"]
    assert "11,000 EGP left, in 10 of 10 instalments. Next: 1,100 EGP, Sat 11 Apr" in await chat.do(ShowInstalments())


async def test_two_plans_with_one_lender_are_paid_apart(chat):
    await chat.do(PHONE)
    await chat.do(BuyOnInstalments(amount=400, note="shoes", lender="Tabby", months=4))
    await chat.do(PayInstalment(note="shoes"))
    assert "300 EGP left" in await chat.do(ShowInstalments(note="shoes"))
    assert "Left in all: 1,300 EGP" in await chat.do(ShowInstalments(lender="Tabby"))


async def test_a_plan_goes_with_its_purchase_and_comes_back_with_it(chat):
    await chat.do(PHONE)
    await chat.do(DeleteEntry())
    assert "no instalment plans" in await chat.do(ShowInstalments())
    await chat.do(Undo())
    assert "1,000 EGP left" in await chat.do(ShowInstalments())


async def test_the_reminders_button_pays_the_instalment(chat):
    await chat.do(PHONE)
    (reminder,) = (await chat.export())["schedules"]
    chat.wait(days=31)
    assert "333.33 EGP" in await chat.do(Remind(id=reminder["id"]))
    await chat.press(chat.answers[-1].buttons[0].label)
    assert (await chat.balances())["Tabby"] == "-666.67"
    chat.wait(days=31)
    await chat.do(Remind(id=reminder["id"]))
    await chat.do(BookRecurring())
    assert (await chat.balances())["Tabby"] == "-333.34"


async def test_an_instalment_of_a_purchase_that_was_never_booked_is_spending(chat):
    await chat.do(PayInstalment(note="car", amount=1480))
    assert [entry.split()[:2] for entry in await chat.entries()] == [["expense", "1480.00"]]


async def test_a_lenders_notice_of_a_plan_is_saved_with_a_tap(chat):
    assert (await chat.say("Order confirmed! Pay EGP 800 in 4 interest-free payments with tabby")).startswith("🤔")
    await chat.press(chat.answers[-1].buttons[0].label)
    assert "800 EGP left, in 4 of 4" in await chat.do(ShowInstalments(lender="Tabby"))


async def test_an_instalment_that_the_bank_and_the_lender_both_tell_of_is_paid_once(chat):
    await chat.do(OpenAccount(type="bank", balance=5000, digits="1234"))
    await chat.do(BuyOnInstalments(amount=1200, lender="Tabby", months=4))
    await chat.say("Purchase of EGP 300.00 at TABBY with card ending 1234 on 11/03/2026")
    await chat.say("Tabby: We received your payment of EGP 300.00 for your order. Thank you")
    assert await chat.balances() == {"Bank": "4700.00", "Tabby": "-900.00"}


FEES = BuyOnInstalments(amount=36000, note="school fees", category="education", lender="School", months=3, paid=2)


async def test_instalments_paid_already_are_booked_a_month_apart(chat):
    await chat.do(OpenAccount(type="bank", balance=50000))
    assert "12,000 EGP left, in 1 of 3 instalments. Next: 12,000 EGP, Sat 11 Apr" in await chat.do(FEES)
    paid = [one["date"] for one in (await chat.export())["transactions"] if one["kind"] == "transfer"]
    assert paid == ["2026-02-11", "2026-03-11"]
    assert await chat.balances() == {"Bank": "26000.00", "School": "-12000.00"}
    await chat.do(Undo())
    assert await chat.balances() == {"Bank": "50000.00"}


async def test_the_next_instalment_falls_on_the_day_that_is_said(chat):
    assert "Next: 12,000 EGP, Sun 5 Apr" in await chat.do(FEES.model_copy(update={"due": date(2026, 4, 5)}))


async def test_a_first_instalment_told_by_its_count_and_its_sum_is_paid_once(chat):
    await chat.do(BuyOnInstalments(amount=1200, note="watch", lender="Tabby", months=4, down=300, paid=1))
    assert (await chat.balances())["Tabby"] == "-900.00"


async def test_no_more_are_paid_than_there_are(chat):
    assert "only 3 instalments" in await chat.do(FEES.model_copy(update={"paid": 4}))
    assert await chat.entries() == []


async def test_an_instalment_that_was_booked_as_spending_is_not_counted_twice(chat):
    await chat.do(RecordEntry(amount=12000, note="school instalment", category="education"))
    assert "15 Apr" in await chat.do(FEES.model_copy(update={"due": date(2026, 4, 15)}))
    assert await chat.entries() == ["expense 12000.00 EGP education"]


async def test_a_recurring_instalment_pays_off_the_card_that_it_names(chat):
    await chat.do(OpenAccount(type="bank", balance=5000))
    await chat.do(OpenAccount(type="card", name="Tamara", balance=-900))
    for note in ("Tamara", "Tamara membership"):
        await chat.do(AddRecurring(amount=300, note=note, day=11))
        await chat.do(BookRecurring(name=note))
    assert await chat.entries() == ["transfer 300.00 EGP", "expense 300.00 EGP other"]
    assert await chat.balances() == {"Bank": "4400.00", "Tamara": "-600.00"}


@on_both_databases
async def test_a_plan_runs_from_the_day_that_is_said_and_restores_so(chat, assistant):
    washer = BuyOnInstalments(note="washer", amount=18000, down=6000, months=12, lender="valU", due=date(2026, 4, 1))
    assert "Next: 1,000 EGP, Wed 1 Apr" in await chat.do(washer)
    assert [one["next_due"] for one in (await chat.export())["schedules"]] == ["2026-04-01"]
    other = Chat(assistant)
    await other.upload("daftar.json", chat.answers[-1].file.content)
    assert "Next: 1,000 EGP, Wed 1 Apr" in await other.do(ShowInstalments())


async def test_a_purchase_that_is_deleted_and_told_again_has_one_reminder(chat):
    washer = BuyOnInstalments(note="washer", amount=1200, months=12, lender="valU")
    await chat.do(washer)
    await chat.do(DeleteEntry())
    assert "washer" not in await chat.say("/recurring")
    await chat.do(washer)
    assert len((await chat.export())["schedules"]) == 1
